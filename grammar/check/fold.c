/* One walk that finds each value's kinds, and replaces what is constant by its value. Symbols are
 * taken in order, so a caller meets what is already known of its callee. */
#include "grammar/check/check.h"
#include "grammar/check/graph.h"
#include "grammar/check/kinds.h"
#include "vm/base/number.h"
#include "vm/maths/maths.h"

#include <math.h>

enum {
    MOST_MATHS_OPERANDS = 3
};

typedef struct folder {
    mm_assembly *assembly;
    mm_symbol *symbol;
    size_t conditions; /* how many decide whether the present node runs */
    size_t unknowns;   /* how often a constant has been met that is not yet known */
} folder;

static mm_kinds fold(folder *f, mm_node *node);

static mm_kinds settle(mm_node *node, mm_value value) {
    node->place = mm_node_start(node);
    mm_node_make_value(node, value);
    return mm_kinds_of(value.kind);
}

/* A NaN or an infinity is no condition: it is left for the run to refuse. */
static bool is_decided(const mm_node *condition) {
    return condition->type == MM_NODE_VALUE && isfinite(condition->value.number);
}

static bool is_true(const mm_node *decided) {
    return decided->value.kind == MM_NUMBER ? decided->value.number != 0
                                            : decided->value.kind != MM_NONE;
}

/* What is asked of an operand of a def, whatever path it takes, is asked of its callers too. */
static void pass_on(const folder *f, const mm_node *operand, mm_demand demand) {
    if (demand.role == MM_ROLE_ANGLE && mm_node_is(operand, MM_OP_NEGATE)) {
        operand = operand->operands;
    }
    if (operand->type == MM_NODE_LOCAL && !operand->local->is_set && f->conditions == 0 &&
        demand.letter != 'v' && operand->local->demand.role == MM_ROLE_PLAIN) {
        operand->local->demand = demand;
    }
}

static void fold_operand(folder *f, mm_node *operand, mm_demand demand, const char *taker) {
    mm_check_kind(f->assembly, operand, fold(f, operand), demand.letter, taker);
    pass_on(f, operand, demand);
}

static void fold_number(folder *f, mm_node *operand, const char *taker) {
    fold_operand(f, operand, (mm_demand){'n', MM_ROLE_PLAIN}, taker);
}

/* Of a CALL or any operation, up to its BLOCK. */
static void fold_operands(folder *f, const mm_node *node, const char *taker) {
    bool has_warned = false;
    size_t i = 0;
    for (mm_node *operand = node->operands; operand && operand->type != MM_NODE_BLOCK;
         operand = operand->next, i++) {
        const mm_demand demand = node->type == MM_NODE_CALL ? node->symbol->locals[i].demand
                                                            : mm_operand_demand(node->op, i);
        fold_operand(f, operand, demand, taker);
        has_warned = has_warned || mm_check_role(f->assembly, operand, demand.role);
    }
}

/* Where only truth matters, `not not a` is `a`. */
static void simplify_condition(mm_node *node) {
    while (mm_node_is(node, MM_OP_NOT) && mm_node_is(node->operands, MM_OP_NOT)) {
        mm_node_become(node, node->operands->operands);
    }
    if (mm_node_is(node, MM_OP_SELECT)) {
        simplify_condition(node->operands->next);
        simplify_condition(node->operands->next->next);
    }
}

static void fold_condition(folder *f, mm_node *condition) {
    fold(f, condition);
    simplify_condition(condition);
}

/* A select or choose, whose first operand is folded. `chosen` is its only live arm, or NULL. */
static mm_kinds fold_arms(folder *f, mm_node *node, mm_node *chosen) {
    if (chosen) {
        const mm_kinds kinds = fold(f, chosen);
        mm_node_become(node, chosen);
        return kinds;
    }
    mm_kinds kinds = 0;
    f->conditions++;
    for (mm_node *arm = node->operands->next; arm; arm = arm->next) {
        kinds |= fold(f, arm);
    }
    f->conditions--;
    return kinds;
}

static mm_kinds fold_select(folder *f, mm_node *node) {
    mm_node *condition = node->operands;
    fold_condition(f, condition);
    if (!is_decided(condition)) {
        return fold_arms(f, node, NULL);
    }
    return fold_arms(f, node, is_true(condition) ? condition->next : condition->next->next);
}

static mm_kinds fold_choose(folder *f, mm_node *node) {
    mm_node *index = node->operands;
    fold_number(f, index, "choose");
    if (!mm_node_is_number(index) || !is_decided(index)) {
        return fold_arms(f, node, NULL);
    }
    const double division[] = {floor(index->value.number), node->immediate};
    const double position = mm_calculate(MM_OP_MODULO, division, 2);
    mm_node *chosen = index->next;
    for (uint32_t i = 0; i < position && chosen->next; i++) {
        chosen = chosen->next;
    }
    return fold_arms(f, node, chosen);
}

/* For an eval whose variable is given by its id. False while that is not known. */
static bool find_variable(folder *f, mm_node *node) {
    mm_assembly *assembly = f->assembly;
    mm_node *id = node->operands;
    const size_t unknowns = f->unknowns;
    fold(f, id);
    if (!mm_node_is_number(id)) {
        if (f->unknowns == unknowns && id->type != MM_NODE_BROKEN) {
            mm_error_at(assembly, mm_node_start(id),
                        "'eval' needs the name of a var, param or track here, or a constant id");
        }
        return false;
    }
    const double number = id->value.number;
    if (!(number >= 0 && number < (double)assembly->variables.count && number == floor(number))) {
        mm_error_at(assembly, id->place,
                    "no variable has this id; there are %zu, and their ids count from 0",
                    assembly->variables.count);
        return false;
    }
    node->immediate = (uint32_t)number;
    node->operands = id->next;
    mm_add_use(assembly, f->symbol, assembly->variables.items[node->immediate], node);
    assembly->has_late_uses = true;
    return true;
}

static mm_kinds calculate(mm_node *node) {
    const mm_node *first = node->operands;
    double numbers[MOST_MATHS_OPERANDS] = {0};
    size_t count = 0;
    for (const mm_node *operand = first; operand; operand = operand->next) {
        if (!mm_node_is_number(operand)) {
            return mm_kinds_of(MM_NUMBER);
        }
        numbers[count++] = operand->value.number;
    }
    return settle(node, mm_number_value(mm_calculate(node->op, numbers, count)));
}

static mm_kinds compare(mm_node *node) {
    const mm_node *a = node->operands;
    const mm_node *b = a->next;
    if (a->type != MM_NODE_VALUE || b->type != MM_NODE_VALUE) {
        return mm_kinds_of(MM_NUMBER);
    }
    const bool equal = a->value.kind == b->value.kind && a->value.number == b->value.number;
    return settle(node, mm_number_value(equal == (node->op == MM_OP_EQUAL)));
}

/* How many elements an operand has, if it is an array whose size is known; else 0. */
static double known_size(const folder *f, const mm_node *array) {
    if (array->type == MM_NODE_VALUE && array->value.kind == MM_ARRAY_HANDLE) {
        return mm_array_span_of(array->value).count;
    }
    const mm_symbol *count =
        mm_node_is(array, MM_OP_STATE) ? f->assembly->states.items[array->immediate]->count : NULL;
    return count && count->is_known && count->value.kind == MM_NUMBER ? count->value.number : 0;
}

/* An index outside the array is left for the run to refuse, if it may never get there. */
static mm_kinds fold_element(const folder *f, mm_node *node) {
    const mm_node *array = node->operands;
    const double size = known_size(f, array);
    if (!(size > 0) || !mm_node_is_number(array->next)) {
        return MM_ANY_KIND;
    }
    const double index = floor(array->next->value.number + 1e-9);
    const bool is_inside = index >= 0 && index < size;
    if (!is_inside && f->conditions == 0) {
        mm_error_at(f->assembly, array->next->place,
                    "the index %s is outside an array of size %s; the first element is number 0",
                    mm_number_short(array->next->value.number).text, mm_number_short(size).text);
    }
    if (!is_inside || array->type != MM_NODE_VALUE || node->op != MM_OP_ELEMENT) {
        return MM_ANY_KIND;
    }
    const mm_node *element =
        f->assembly->elements.items[mm_array_span_of(array->value).first + (size_t)index];
    return element->type == MM_NODE_VALUE ? settle(node, element->value) : MM_ANY_KIND;
}

static const char *taker_name(const mm_node *node) {
    switch (node->op) {
    case MM_OP_NEGATE:
        return "-";
    case MM_OP_FIELD:
    case MM_OP_SET_FIELD:
        return ".";
    case MM_OP_ELEMENT:
    case MM_OP_SET_ELEMENT:
        return "[]";
    default:
        return mm_opcode_describe(node->op)->name;
    }
}

static mm_kinds result_of(const folder *f, mm_node *node) {
    const mm_opcode_info *info = mm_opcode_describe(node->op);
    switch (node->op) {
    case MM_OP_EQUAL:
    case MM_OP_NOT_EQUAL:
        return compare(node);
    case MM_OP_NOT:
        return is_decided(node->operands) ? settle(node, mm_number_value(!is_true(node->operands)))
                                          : mm_kinds_of(MM_NUMBER);
    case MM_OP_ELEMENT:
    case MM_OP_SET_ELEMENT:
        return fold_element(f, node);
    case MM_OP_SIZE: {
        const double size = known_size(f, node->operands);
        return size > 0 ? settle(node, mm_number_value(size)) : mm_kinds_of(MM_NUMBER);
    }
    case MM_OP_STATE:
        return f->assembly->states.items[node->immediate]->kinds;
    case MM_OP_VARIABLE:
    case MM_OP_EVAL:
        return f->assembly->variables.items[node->immediate]->kinds;
    case MM_OP_FIELD:
        return node->immediate < MM_FIELD_OWN ? mm_kinds_of(MM_NUMBER) : MM_ANY_KIND;
    default:
        return info->effects & MM_EFFECT_MATHS ? calculate(node)
               : info->result                  ? mm_letter_kinds(info->result)
                                               : MM_ANY_KIND;
    }
}

static mm_kinds fold_operation(folder *f, mm_node *node) {
    if (node->op == MM_OP_SELECT) {
        return fold_select(f, node);
    }
    if (node->op == MM_OP_CHOOSE) {
        return fold_choose(f, node);
    }
    if (node->op == MM_OP_EVAL && node->immediate == MM_NO_INDEX && !find_variable(f, node)) {
        return MM_ANY_KIND;
    }
    if (node->op == MM_OP_SET_FIELD && node->immediate < MM_FIELD_OWN) {
        fold_operand(f, node->operands, mm_operand_demand(node->op, 0), taker_name(node));
        fold_number(f, node->operands->next, "set");
        return MM_ANY_KIND;
    }
    fold_operands(f, node, taker_name(node));
    mm_check_constants(f->assembly, node);
    return result_of(f, node);
}

static void fold_conditional(folder *f, mm_node *node) {
    f->conditions++;
    fold(f, node);
    f->conditions--;
}

static void fold_if(folder *f, mm_node *node) {
    const size_t outer = f->conditions;
    mm_node **link = &node->operands;
    while (*link && (*link)->next) { /* an `else` stands alone, and last */
        mm_node *condition = *link;
        mm_node *block = condition->next;
        fold_condition(f, condition);
        if (!is_decided(condition)) {
            f->conditions++;
            fold(f, block);
            link = &block->next;
        } else if (is_true(condition)) {
            block->next = NULL;
            *link = block;
        } else {
            *link = block->next;
        }
    }
    if (*link) {
        fold(f, *link);
    }
    f->conditions = outer;
}

static void fold_repeat(folder *f, mm_node *node) {
    mm_node *count = node->operands;
    fold_number(f, count, "repeat");
    if (mm_node_is_number(count) && is_decided(count) && count->value.number < 1) {
        node->type = MM_NODE_IF;
        node->operands = NULL;
    } else {
        fold_conditional(f, count->next);
    }
}

static mm_kinds fold_name(folder *f, mm_node *node) {
    if (node->type == MM_NODE_LOCAL) {
        const mm_node *value = node->local->value;
        if (node->local->is_set) {
            return MM_ANY_KIND;
        }
        return value && value->type == MM_NODE_VALUE ? settle(node, value->value)
                                                     : node->local->kinds;
    }
    f->unknowns += !node->symbol->is_known;
    return node->symbol->is_known ? settle(node, node->symbol->value) : node->symbol->kinds;
}

static mm_kinds fold(folder *f, mm_node *node) {
    switch (node->type) {
    case MM_NODE_VALUE:
        return mm_kinds_of(node->value.kind);
    case MM_NODE_LOCAL:
    case MM_NODE_GLOBAL:
        return fold_name(f, node);
    case MM_NODE_OPERATION:
        return fold_operation(f, node);
    case MM_NODE_CALL:
        fold_operands(f, node, node->symbol->name);
        return node->symbol->kinds;
    case MM_NODE_BLOCK:
        for (mm_node *statement = node->operands; statement; statement = statement->next) {
            fold(f, statement);
        }
        break;
    case MM_NODE_LET:
        node->local->kinds = fold(f, node->operands);
        break;
    case MM_NODE_IF:
        fold_if(f, node);
        break;
    case MM_NODE_REPEAT:
        fold_repeat(f, node);
        break;
    case MM_NODE_SET_LOCAL:
        fold(f, node->operands);
        break;
    case MM_NODE_BLOCK_OPERATION:
        fold_operands(f, node, taker_name(node));
        fold_conditional(f, mm_node_last(node->operands));
        break;
    case MM_NODE_SHOT:
    case MM_NODE_EACH:
        fold_conditional(f, node->operands->next);
        break;
    default:
        break;
    }
    return MM_ANY_KIND;
}

static void fold_symbol(folder *f, mm_symbol *symbol) {
    f->symbol = symbol;
    if (symbol->type == MM_NODE_CONST) {
        symbol->kinds = fold(f, symbol->settings);
        if (symbol->settings->type == MM_NODE_VALUE) {
            mm_symbol_give_value(symbol, symbol->settings->value);
        }
        return;
    }
    for (mm_node *setting = symbol->settings; setting; setting = setting->next) {
        fold_operand(f, setting,
                     (mm_demand){mm_symbol_is_constant(symbol) ? 'v' : 'n', MM_ROLE_PLAIN},
                     symbol->name);
    }
    if (symbol->type == MM_NODE_TERRAIN) {
        fold_number(f, symbol->code, symbol->name);
    } else if (symbol->type == MM_NODE_FUNC || (symbol->type == MM_NODE_VAR && symbol->code)) {
        symbol->kinds = fold(f, symbol->code);
    } else if (symbol->code) {
        fold(f, symbol->code);
    }
}

void mm_fold(mm_assembly *assembly) {
    folder f = {.assembly = assembly};
    for (size_t i = 0; i < assembly->order.count; i++) {
        fold_symbol(&f, assembly->order.items[i]);
    }
}

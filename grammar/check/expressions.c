/* Operators, and calls of instructions and functions, which the opcode table describes. */
#include "grammar/check/resolver.h"

void mm_resolve_values(mm_resolver *resolver, mm_node *first) {
    for (; first; first = first->next) {
        mm_resolve_value(resolver, first);
    }
}

static void resolve_operands(mm_resolver *resolver, mm_opcode op, mm_node *operand) {
    for (size_t i = 0; operand; operand = operand->next, i++) {
        if (operand->type == MM_NODE_STRING) {
            mm_resolve_string(resolver, operand, mm_opcode_letter(op, i));
        } else if (operand->type != MM_NODE_VALUE) {
            mm_resolve_value(resolver, operand);
        }
    }
}

/* Operands are still checked when their call is wrong, but a bare name may be a kind or a file. */
static void give_up(mm_resolver *resolver, mm_node *node) {
    for (mm_node *operand = node->operands; operand; operand = operand->next) {
        const bool is_kind = operand->type == MM_NODE_NAME && operand->word->symbols[MM_KINDS];
        if (operand->type != MM_NODE_AXIS && operand->type != MM_NODE_STRING && !is_kind) {
            mm_resolve_value(resolver, operand);
        }
    }
    node->type = MM_NODE_BROKEN;
}

/* Takes the last operand, which names a kind. */
static const mm_symbol *take_kind(mm_resolver *resolver, mm_node *node) {
    mm_node **link = &node->operands;
    while ((*link)->next) {
        link = &(*link)->next;
    }
    const mm_node *name = *link;
    *link = NULL;
    return mm_resolve_kind(resolver, name);
}

/* eval(v, when) keeps both operands until folding has made v a number. */
static void resolve_eval(mm_resolver *resolver, mm_node *node) {
    mm_node *variable = node->operands;
    const bool is_named = variable->type == MM_NODE_NAME;
    mm_finish_operation(resolver, node, MM_OP_EVAL, MM_NO_INDEX);
    mm_resolve_values(resolver, variable);
    if (is_named && mm_node_is(variable, MM_OP_VARIABLE)) {
        node->immediate = variable->immediate;
        node->operands = variable->next;
    }
}

static void resolve_builtin(mm_resolver *resolver, mm_node *node, mm_opcode first_shape) {
    const bool has_axis = node->operands && node->operands->type == MM_NODE_AXIS;
    const size_t count = mm_node_count(node->operands);
    const mm_opcode op = mm_find_shape(resolver, first_shape, has_axis, count);
    if (op == MM_NO_OPCODE) {
        mm_report_shapes(resolver, node, first_shape);
        give_up(resolver, node);
        return;
    }
    if (!node->operands) {
        mm_finish_operation(resolver, node, op, 0);
        return;
    }
    if (op == MM_OP_SIZE && mm_resolve_state_size(resolver, node)) {
        return;
    }
    if (op == MM_OP_EVAL) {
        resolve_eval(resolver, node);
        return;
    }
    uint32_t immediate = op == MM_OP_CHOOSE ? (uint32_t)count - 1 : 0;
    if (has_axis) {
        immediate = node->operands->word->builtin->field;
        node->operands = node->operands->next;
    } else if (mm_opcode_describe(op)->immediate == MM_IMMEDIATE_KIND) {
        const mm_symbol *kind = take_kind(resolver, node);
        immediate = kind ? kind->index : 0;
    }
    resolve_operands(resolver, op, node->operands);
    mm_finish_operation(resolver, node, op, immediate);
}

const char *mm_resolve_call(mm_resolver *resolver, mm_node *node, mm_namespace space) {
    mm_symbol *callee = mm_find_symbol(resolver->assembly, node->word, node->place, space);
    mm_keep_meaning(resolver->assembly, node->place, (mm_meaning){.symbol = callee});
    const mm_builtin *builtin = node->word->builtin;
    if (!callee && builtin->opcodes[space] != MM_NO_OPCODE) {
        resolve_builtin(resolver, node, builtin->opcodes[space]);
        return builtin->spelling;
    }
    const char *meant = callee ? NULL : mm_report_unknown(resolver, node, space);
    if (!callee || !mm_check_operand_count(resolver, node->place, callee, node->operands)) {
        give_up(resolver, node);
        return meant;
    }
    mm_resolve_values(resolver, node->operands);
    node->type = MM_NODE_CALL;
    node->symbol = callee;
    mm_record_use(resolver, callee, node);
    return NULL;
}

/* Logic or a comparison, which is 1 or 0 already. */
static bool gives_truth(const mm_node *node) {
    return node->type == MM_NODE_AND || node->type == MM_NODE_OR ||
           (node->type == MM_NODE_OPERATION && node->op >= MM_OP_LESS && node->op <= MM_OP_NOT);
}

static mm_node *negation_of(mm_assembly *assembly, mm_node *operand) {
    mm_node *negation = mm_node_new(assembly, MM_NODE_OPERATION, mm_node_start(operand));
    negation->op = MM_OP_NOT;
    negation->operands = operand;
    return negation;
}

/* `a and b` is select(a, not not b, 0), and `a or b` is select(a, 1, not not b). */
static void resolve_logic(mm_resolver *resolver, mm_node *node) {
    mm_assembly *assembly = resolver->assembly;
    mm_node *left = node->operands;
    mm_node *right = left->next;
    const bool is_truth = gives_truth(right);
    mm_resolve_values(resolver, left);
    right = is_truth ? right : negation_of(assembly, negation_of(assembly, right));

    const bool is_or = node->type == MM_NODE_OR;
    mm_node *settled = mm_node_new(assembly, MM_NODE_VALUE, node->place);
    settled->value = mm_number_value(is_or);
    left->next = is_or ? settled : right;
    left->next->next = is_or ? right : settled;
    mm_node_make_operation(node, MM_OP_SELECT, 0);
}

void mm_resolve_value(mm_resolver *resolver, mm_node *node) {
    switch (node->type) {
    case MM_NODE_STRING:
        mm_resolve_string(resolver, node, 'v');
        break;
    case MM_NODE_NAME:
        mm_resolve_name(resolver, node);
        break;
    case MM_NODE_MEMBER:
        mm_resolve_member(resolver, node);
        break;
    case MM_NODE_APPLY:
        mm_resolve_call(resolver, node, MM_FUNCTIONS);
        break;
    case MM_NODE_AND:
    case MM_NODE_OR:
        resolve_logic(resolver, node);
        break;
    case MM_NODE_OPERATION:
        mm_resolve_values(resolver, node->operands);
        mm_finish_operation(resolver, node, node->op, 0);
        break;
    default:
        break;
    }
}

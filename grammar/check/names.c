/* Names that stand for values, fields and kinds; and strings. */
#include "grammar/check/assets.h"
#include "grammar/check/resolver.h"
#include "grammar/check/stand_ins.h"

#include <string.h>

static mm_symbol *find_symbol(const mm_resolver *resolver, const mm_node *name,
                              mm_namespace space) {
    return mm_find_symbol(resolver->assembly, name->word, name->place, space);
}

static void check_field_is_set(mm_resolver *resolver, const mm_node *node) {
    if (node->word->slot >= resolver->fields_set) {
        mm_error_at(resolver->assembly, node->place,
                    "'%s' has no value yet: an actor's fields are set in the order of the text",
                    node->word->text);
    }
}

static void resolve_own_field(mm_resolver *resolver, mm_node *node) {
    mm_keep_meaning(resolver->assembly, node->place, (mm_meaning){.field = node->word});
    check_field_is_set(resolver, node);
    node->operands = mm_node_new(resolver->assembly, MM_NODE_OPERATION, node->place);
    node->operands->op = MM_OP_SELF;
    mm_finish_operation(resolver, node, MM_OP_FIELD, node->word->field);
}

static void resolve_global(mm_resolver *resolver, mm_node *node, mm_symbol *symbol) {
    mm_keep_meaning(resolver->assembly, node->place, (mm_meaning){.symbol = symbol});
    mm_record_use(resolver, symbol, node);
    if (mm_symbol_is_variable(symbol)) {
        mm_finish_operation(resolver, node, MM_OP_VARIABLE, symbol->index);
    } else if (symbol->type == MM_NODE_STATE) {
        mm_finish_operation(resolver, node, MM_OP_STATE, symbol->index);
    } else {
        node->type = MM_NODE_GLOBAL;
        node->symbol = symbol;
    }
}

static bool has_axes(mm_opcode op) {
    return op != MM_NO_OPCODE && mm_opcode_describe(op)->immediate == MM_IMMEDIATE_AXIS;
}

static void resolve_builtin(mm_resolver *resolver, mm_node *node) {
    const mm_builtin *builtin = node->word->builtin;
    const mm_opcode op = builtin->opcodes[MM_VALUES];
    if (builtin->constant) {
        mm_node_make_value(node, *builtin->constant);
    } else if (op == MM_NO_OPCODE) {
        mm_report_unknown(resolver, node, MM_VALUES);
        node->type = MM_NODE_BROKEN;
    } else if (has_axes(op)) {
        mm_error_at(resolver->assembly, node->place,
                    "there are no vectors; write one number at a time: %s.x, %s.y or %s.z",
                    builtin->spelling, builtin->spelling, builtin->spelling);
        node->type = MM_NODE_BROKEN;
    } else {
        mm_finish_operation(resolver, node, op, 0);
    }
}

void mm_resolve_name(mm_resolver *resolver, mm_node *node) {
    mm_symbol *symbol = find_symbol(resolver, node, MM_VALUES);
    if (node->word->local) {
        node->type = MM_NODE_LOCAL;
        node->local = node->word->local;
        node->local->is_read = true;
        mm_keep_meaning(resolver->assembly, node->place, (mm_meaning){.local = node->local});
    } else if (mm_is_own_field(resolver, node->word)) {
        resolve_own_field(resolver, node);
    } else if (symbol) {
        resolve_global(resolver, node, symbol);
    } else {
        resolve_builtin(resolver, node);
    }
}

/* Whether it is a NAME that no local or field hides. */
static bool is_global_name(const mm_resolver *resolver, const mm_node *node) {
    return node->type == MM_NODE_NAME && !node->word->local &&
           !mm_is_own_field(resolver, node->word);
}

bool mm_resolve_state_size(mm_resolver *resolver, mm_node *node) {
    const mm_node *name = node->operands;
    const mm_symbol *array =
        is_global_name(resolver, name) ? find_symbol(resolver, name, MM_VALUES) : NULL;
    if (!array || !array->count) {
        return false;
    }
    mm_keep_meaning(resolver->assembly, name->place, (mm_meaning){.symbol = array});
    mm_record_use(resolver, array->count, node);
    node->type = MM_NODE_GLOBAL;
    node->operands = NULL;
    node->symbol = array->count;
    return true;
}

/* `here`, `ahead`, `right` or `up`, unless the program has hidden it; else MM_NO_OPCODE. */
static mm_opcode vector_named(const mm_resolver *resolver, const mm_node *node) {
    if (!is_global_name(resolver, node) || find_symbol(resolver, node, MM_VALUES)) {
        return MM_NO_OPCODE;
    }
    const mm_opcode op = node->word->builtin->opcodes[MM_VALUES];
    return has_axes(op) ? op : MM_NO_OPCODE;
}

static void resolve_axis_of(mm_resolver *resolver, mm_node *node, mm_opcode op) {
    const mm_field axis = node->word->builtin->field;
    if (axis > MM_FIELD_Z) {
        mm_error_at(resolver->assembly, node->place, "'%s' has only .x, .y and .z",
                    mm_opcode_describe(op)->name);
        node->type = MM_NODE_BROKEN;
        return;
    }
    node->place = node->operands->place;
    node->operands = NULL;
    mm_finish_operation(resolver, node, op, axis);
}

void mm_resolve_member(mm_resolver *resolver, mm_node *node) {
    const mm_opcode vector = vector_named(resolver, node->operands);
    if (vector != MM_NO_OPCODE) {
        resolve_axis_of(resolver, node, vector);
        return;
    }
    mm_resolve_value(resolver, node->operands);
    const mm_word *word = node->word;
    const mm_symbol *actor =
        mm_node_is(node->operands, MM_OP_SELF) ? resolver->symbol->actor : NULL;
    if (actor ? word->owner == actor : word->field != MM_NO_INDEX) {
        mm_keep_meaning(resolver->assembly, node->place, (mm_meaning){.field = word});
        if (actor) {
            check_field_is_set(resolver, node);
        }
        mm_finish_operation(resolver, node, MM_OP_FIELD, word->field);
    } else if (word->builtin->field != MM_FIELD_OWN) {
        mm_finish_operation(resolver, node, MM_OP_FIELD, word->builtin->field);
    } else {
        if (node->operands->type != MM_NODE_BROKEN) {
            mm_report_unknown_field(resolver, node, actor);
        }
        node->type = MM_NODE_BROKEN;
    }
}

const mm_symbol *mm_resolve_kind(mm_resolver *resolver, const mm_node *name) {
    if (name->type != MM_NODE_NAME) {
        mm_error_at(resolver->assembly, mm_node_start(name),
                    "a kind of actor goes here, by its bare name, as in: count(mouse)");
        return NULL;
    }
    const mm_symbol *kind = find_symbol(resolver, name, MM_KINDS);
    mm_keep_meaning(resolver->assembly, name->place, (mm_meaning){.symbol = kind});
    if (!kind) {
        mm_report_unknown(resolver, name, MM_KINDS);
    }
    return kind;
}

/* The text that a string stands for; NULL after an error. */
static const char *unescape(mm_assembly *assembly, const mm_node *node) {
    mm_buffer *text = mm_phrase_start(assembly);
    for (const char *at = node->text; *at != '\0'; at++) {
        const bool is_escaped = *at == '\\';
        at += is_escaped;
        if (is_escaped && *at != 'n' && *at != '\\' && *at != '"') {
            mm_error_at(assembly, node->place,
                        "in a string, a backslash comes only before \", n or another backslash; "
                        "for the backslash itself write: \\\\");
            return NULL;
        }
        mm_buffer_append(text, is_escaped && *at == 'n' ? "\n" : at, 1);
    }
    return mm_phrase_text(assembly);
}

void mm_resolve_string(mm_resolver *resolver, mm_node *node, char letter) {
    mm_assembly *assembly = resolver->assembly;
    mm_value value = mm_none_value();
    if (letter == 't' || letter == 'm') {
        const mm_kind kind = letter == 't' ? MM_TEXTURE : MM_MESH;
        value = assembly->is_for_editor ? mm_stand_in_for_file(assembly, kind, node)
                                        : mm_load_literal_asset(assembly, kind, node);
    } else {
        const char *text = unescape(assembly, node);
        value = text ? mm_string_value(assembly, text) : value;
    }
    if (value.kind == MM_NONE) {
        node->type = MM_NODE_BROKEN;
    } else {
        mm_node_make_value(node, value);
    }
}

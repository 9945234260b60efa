/* `set`, and the `let`s that look as if they were meant to be one. */
#include "grammar/check/resolver.h"

enum {
    LONGEST_QUOTE = 60
};

static void report_unchangeable(const mm_resolver *resolver, const mm_node *target,
                                const char *name) {
    mm_assembly *assembly = resolver->assembly;
    const mm_place place = target->place;
    const bool is_array =
        mm_node_is(target, MM_OP_STATE) ||
        (target->type == MM_NODE_GLOBAL && target->symbol->type == MM_NODE_CONST_ARRAY);
    if (target->type == MM_NODE_LOCAL) {
        mm_error_at(
            assembly, place,
            "'%s' is given by its block, and cannot be set; name a new value with: let %s = ...",
            name, name);
    } else if (is_array) {
        mm_error_at(assembly, place,
                    "an array is set one element at a time, and only if it is state; write: set "
                    "%s[I] = VALUE",
                    name);
    } else if (target->type == MM_NODE_OPERATION &&
               mm_opcode_describe(target->op)->immediate == MM_IMMEDIATE_AXIS) {
        mm_error_at(assembly, place, "the current matrix cannot be set; use translate or rotate");
    } else if (mm_node_is(target, MM_OP_FIELD)) {
        mm_error_at(assembly, place, "an actor's age cannot be set; keep a timer in a field");
    } else if (target->type != MM_NODE_BROKEN) {
        mm_error_at(assembly, place,
                    "only state and locals can be set; to change '%s', declare: state %s = 0", name,
                    name);
    }
}

static void set_element(mm_resolver *resolver, mm_node *node, const mm_node *target,
                        mm_node *value) {
    const mm_node *array = target->operands;
    if (array->type == MM_NODE_GLOBAL && array->symbol->type == MM_NODE_CONST_ARRAY) {
        mm_error_at(
            resolver->assembly, array->place,
            "a const array cannot be set; declare one that can with: state %s[COUNT] = VALUE",
            array->symbol->name);
        node->type = MM_NODE_BROKEN;
        return;
    }
    node->operands = target->operands;
    node->operands->next->next = value;
    mm_finish_operation(resolver, node, MM_OP_SET_ELEMENT, 0);
}

/* The target is resolved as if it were read, and then that operation is turned round. */
void mm_resolve_set(mm_resolver *resolver, mm_node *node) {
    mm_node *target = node->operands;
    mm_node *value = target->next;
    const char *name = target->word ? target->word->text : "";
    mm_resolve_value(resolver, target);
    mm_resolve_value(resolver, value);
    if (target->type == MM_NODE_LOCAL && !target->local->is_counter) {
        node->type = MM_NODE_SET_LOCAL;
        node->operands = value;
        node->local = target->local;
        node->local->is_set = true;
    } else if (mm_node_is(target, MM_OP_ELEMENT)) {
        set_element(resolver, node, target, value);
    } else if (mm_node_is(target, MM_OP_STATE) &&
               !resolver->assembly->states.items[target->immediate]->count) {
        node->operands = value;
        mm_finish_operation(resolver, node, MM_OP_SET_STATE, target->immediate);
    } else if (mm_node_is(target, MM_OP_FIELD) && target->immediate != MM_FIELD_AGE) {
        node->operands = target->operands;
        node->operands->next = value;
        mm_finish_operation(resolver, node, MM_OP_SET_FIELD, target->immediate);
    } else {
        report_unchangeable(resolver, target, name);
        node->type = MM_NODE_BROKEN;
    }
}

/* ---- A `let` in place of a `set` ---- */

static void suggest_set(mm_assembly *assembly, const mm_local *let, const mm_local *outer,
                        const char *fate) {
    const char *text = mm_text_at(assembly, let->place);
    size_t size = strcspn(text, "#;\n");
    while (text[size - 1] == ' ' || text[size - 1] == '\t') {
        size--;
    }
    const bool is_whole = size <= LONGEST_QUOTE && text[size - 1] != ',';
    mm_warning_at(assembly, let->place,
                  "this '%s' %s, and the one of line %u keeps its value; to change that one write: "
                  "set %.*s%s",
                  let->word->text, fate, outer->place.line,
                  (int)(is_whole ? size : strlen(let->word->text)), text, is_whole ? "" : " = ...");
}

static bool reads(const mm_node *node, const mm_local *local) {
    if (node->type != MM_NODE_OPERATION && node->type != MM_NODE_CALL) {
        return node->type == MM_NODE_LOCAL && node->local == local;
    }
    const mm_node *operand = node->operands;
    while (operand && !reads(operand, local)) {
        operand = operand->next;
    }
    return operand != NULL;
}

/* `let sum = sum + i` */
void mm_check_let_in_loop(const mm_resolver *resolver, const mm_local *let) {
    const mm_local *outer = let->shadowed;
    if (outer && !outer->is_counter && outer->loop_depth < let->loop_depth &&
        reads(let->value, outer)) {
        suggest_set(resolver->assembly, let, outer, "is a new one in each round");
    }
}

void mm_check_let_was_read(const mm_resolver *resolver, const mm_local *let) {
    const mm_word *word = let->word;
    if (let->is_read || !word || word->last_local != let || mm_has_errors(resolver->assembly)) {
        return;
    }
    const mm_symbol *global = word->symbols[MM_VALUES];
    if (word->local && !word->local->is_counter) {
        suggest_set(resolver->assembly, let, word->local, "ends with its block, unread");
    } else if (!word->local &&
               (mm_is_own_field(resolver, word) || (global && global->type == MM_NODE_STATE))) {
        mm_warning_at(resolver->assembly, let->place,
                      "this 'let' names a new '%s', which is never read; to change the state, in a "
                      "tick, write: set %s = ...",
                      word->text, word->text);
    }
}

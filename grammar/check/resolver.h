/* What the parts of mm_resolve() share. Each rewrites a node in place; after an error, as BROKEN.
 */
#ifndef MM_CHECK_RESOLVER_H
#define MM_CHECK_RESOLVER_H

#include "grammar/tree/assembly.h"

typedef struct mm_open_push {
    mm_place place;
    bool is_excused; /* an error has already named it */
} mm_open_push;

typedef struct mm_resolver {
    mm_assembly *assembly;
    mm_symbol *symbol;   /* whose code this is */
    mm_local *newest;    /* of the locals in scope */
    uint32_t fields_set; /* how many of its actor's fields have their values by now */
    uint32_t line;       /* where the present statement starts */
    size_t loop_depth;
    bool is_in_mesh_block;
    bool is_in_move_bone;
    MM_ARRAY(mm_open_push) pushes;
    size_t outer_pushes; /* how many of those are outside the present block */
    mm_place misaligned; /* the first push whose pop stood further left; line 0 if none */
    mm_place early_pop;  /* likewise, the first pop that stood right of its push */
} mm_resolver;

/* Whether it is a field of the actor whose handler this is. */
static inline bool mm_is_own_field(const mm_resolver *resolver, const mm_word *word) {
    return word->owner && word->owner == resolver->symbol->actor;
}

/* ---- names.c ---- */

void mm_resolve_name(mm_resolver *resolver, mm_node *node);

/* Makes size(NAME) the constant count of a state array, which can be read anywhere. False, changing
 * nothing, if its operand is anything else. */
bool mm_resolve_state_size(mm_resolver *resolver, mm_node *node);

void mm_resolve_member(mm_resolver *resolver, mm_node *node);
void mm_resolve_string(mm_resolver *resolver, mm_node *node, char letter);

/* The kind of actor that a NAME names; NULL after an error. */
const mm_symbol *mm_resolve_kind(mm_resolver *resolver, const mm_node *name);

/* ---- expressions.c ---- */

void mm_resolve_value(mm_resolver *resolver, mm_node *node);
void mm_resolve_values(mm_resolver *resolver, mm_node *first);

/* An INSTRUCTION or APPLY. Gives the built-in word that it is, or was likely meant to be. */
const char *mm_resolve_call(mm_resolver *resolver, mm_node *node, mm_namespace space);

/* ---- operands.c: how many a call takes, and the errors for another number ---- */

/* The first row, from `op` on, that is written with that many operands, the axis among them. */
mm_opcode mm_find_shape(const mm_resolver *resolver, mm_opcode op, bool has_axis, size_t count);

void mm_report_shapes(mm_resolver *resolver, const mm_node *node, mm_opcode first_shape);
bool mm_check_operand_count(mm_resolver *resolver, mm_place place, const mm_symbol *callee,
                            const mm_node *operands);

/* ---- places.c ---- */

/* Makes it an OPERATION whose operands are resolved, and checks that it may run here. */
void mm_finish_operation(mm_resolver *resolver, mm_node *node, mm_opcode op, uint32_t immediate);

/* Records that a node of the present code names a symbol. */
void mm_record_use(const mm_resolver *resolver, mm_symbol *used, const mm_node *node);

/* ---- assignments.c ---- */

void mm_resolve_set(mm_resolver *resolver, mm_node *node);

/* Each warns of a `let` that was taken for an assignment: when it has just come into scope, and
 * when its scope has just ended. */
void mm_check_let_in_loop(const mm_resolver *resolver, const mm_local *let);
void mm_check_let_was_read(const mm_resolver *resolver, const mm_local *let);

/* ---- unknown.c ---- */

bool mm_means_anything(const mm_resolver *resolver, const mm_word *word, mm_namespace space);

/* Reports a name that means nothing there. Gives the word that was likely meant, or NULL. */
const char *mm_report_unknown(mm_resolver *resolver, const mm_node *name, mm_namespace space);
void mm_report_unknown_field(mm_resolver *resolver, const mm_node *member, const mm_symbol *actor);

/* ---- balance.c ---- */

void mm_balance_push(mm_resolver *resolver, mm_place place);
void mm_balance_pop(mm_resolver *resolver, mm_place place);

/* At the end of a block. `is_last` if it is all of the symbol's code. */
void mm_balance_block(mm_resolver *resolver, const mm_node *block, bool is_last);

#endif

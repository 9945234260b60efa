/* What names stand for: the top level's declarations, and the locals of code. */
#ifndef MM_TREE_SYMBOLS_H
#define MM_TREE_SYMBOLS_H

#include "grammar/tree/tree.h"

/* The kinds that a value may have, with a bit for each. */
typedef unsigned mm_kinds;

enum {
    MM_ANY_KIND = (1 << MM_KIND_COUNT) - 1,
    MM_PLACE_COUNT = 5, /* the bits of mm_places */
    /* One more: drawing, but outside any `mesh` block. A face cannot be made there. */
    MM_OUTSIDE_MESH_BLOCK = MM_PLACE_COUNT
};

static inline mm_kinds mm_kinds_of(mm_kind kind) {
    return 1U << kind;
}

/* What a number is used as, where some numbers are likely slips. */
typedef enum mm_role {
    MM_ROLE_PLAIN,
    MM_ROLE_ANGLE,
    MM_ROLE_COLOR,
    MM_ROLE_LIGHT /* a colour that may be brighter than 1 */
} mm_role;

/* What is asked of an operand. */
typedef struct mm_demand {
    char letter; /* as in the opcode table */
    mm_role role;
} mm_demand;

/* A let, the round or actor of a loop, or an operand of a def or func. */
typedef struct mm_local {
    mm_word *word; /* NULL if it has no name */
    mm_place place;
    struct mm_local *shadowed; /* what its word meant before */
    struct mm_local *earlier;  /* the one that came into scope before it */
    const struct mm_symbol *owner;
    const mm_node *value; /* of a let */
    mm_kinds kinds;
    mm_demand demand; /* what its code always asks of it */
    uint32_t slot;    /* on the stack of values */
    bool is_read;
    bool is_counter; /* a block gives it its value, so it cannot be set */
    bool is_set;
    size_t loop_depth; /* of the loops around it */
} mm_local;

/* One symbol's code names another. */
typedef struct mm_use {
    struct mm_symbol *user;
    struct mm_symbol *used;
    const mm_node *node;
    struct mm_use *next_by_user;
    struct mm_use *next_of_used;
    bool is_in_mesh_block; /* each time that it does */
} mm_use;

/* A declaration. The top level's instructions and every handler are symbols too, of type ON. */
typedef struct mm_symbol {
    mm_node_type type;
    const char *name; /* in the program's arena */
    mm_place place;
    uint32_t id;              /* in the list of all symbols */
    uint32_t index;           /* as a variable, state or kind of actor */
    struct mm_symbol *hidden; /* the one in std/ that has the same name */

    mm_node *parameters; /* for an actor, all of its fields */
    uint32_t parameter_count;
    mm_local *locals;  /* of its parameters */
    mm_node *code;     /* a BLOCK or a value; NULL if it has none */
    mm_node *settings; /* values that must be known when assembling */
    mm_rows *rows;
    const mm_node *file_name; /* of a texture or mesh that comes from one */
    const mm_node *clip;      /* the NAME of its mesh, and then its STRINGs */
    struct mm_symbol *count;  /* of a state array's elements; NULL for other state */
    struct mm_symbol *actor;  /* whose handler it is */
    mm_handler event;

    mm_use *uses;
    mm_use *users;
    const mm_node *barred_by[MM_PLACE_COUNT + 1]; /* why a def or func cannot run in each place */

    bool is_known; /* a constant or asset has its value */
    mm_value value;
    mm_kinds kinds;       /* of its value or result */
    uint32_t first_state; /* of `state`, among the program's; an array has one for each element */
    double start_time;    /* of a shot */
    uint32_t function;    /* of its code, or MM_NO_INDEX while nothing needs that */
} mm_symbol;

static inline bool mm_symbol_is_variable(const mm_symbol *symbol) {
    return symbol->type == MM_NODE_VAR || symbol->type == MM_NODE_PARAM ||
           symbol->type == MM_NODE_TRACK;
}

/* Whether its settings may be any values, and not only numbers. */
static inline bool mm_symbol_is_constant(const mm_symbol *symbol) {
    return symbol->type == MM_NODE_CONST || symbol->type == MM_NODE_CONST_ARRAY;
}

static inline bool mm_symbol_is_callable(const mm_symbol *symbol) {
    return symbol->type == MM_NODE_DEF || symbol->type == MM_NODE_FUNC;
}

static inline bool mm_symbol_is_top_level(const mm_symbol *symbol) {
    return symbol->id == 0;
}

/* The handle of a state array, once the states are numbered. */
static inline mm_value mm_state_array_value(const mm_symbol *state) {
    return mm_array_value(
        (mm_array_span){state->first_state, (uint32_t)state->count->value.number, true});
}

/* Of a shot whose seconds are known. */
static inline double mm_shot_end(const mm_symbol *shot) {
    return shot->start_time + shot->settings->value.number;
}

static inline void mm_symbol_give_value(mm_symbol *symbol, mm_value value) {
    symbol->is_known = true;
    symbol->value = value;
}

#endif

/* The syntax tree. The parser builds it, and the checks rewrite it in place, until it holds only
 * what code generation knows. */
#ifndef MM_TREE_TREE_H
#define MM_TREE_TREE_H

#include "grammar/tree/words.h"

/* Each comment lists what the node holds, and then its operands. */
typedef enum mm_node_type {
    MM_NODE_BROKEN, /* stands for whatever has had its error */

    /* Only until names are resolved. */
    MM_NODE_STRING,      /* text, as written between the quotes */
    MM_NODE_AXIS,        /* word */
    MM_NODE_NAME,        /* word */
    MM_NODE_APPLY,       /* word; the operands of a function */
    MM_NODE_INSTRUCTION, /* word; its operands */
    MM_NODE_MEMBER,      /* word; what stands before the dot */
    MM_NODE_AND,         /* two values */
    MM_NODE_OR,          /* two values */
    MM_NODE_SET,         /* a NAME, MEMBER or ELEMENT operation, and a value */
    MM_NODE_SPAWN,       /* the NAME of a kind, and its operands */

    /* Code. */
    MM_NODE_VALUE,     /* value; it has no operands, nor room for them */
    MM_NODE_LOCAL,     /* local */
    MM_NODE_GLOBAL,    /* symbol: a constant or asset whose value is not yet known */
    MM_NODE_OPERATION, /* op and immediate; its operands */
    MM_NODE_CALL,      /* symbol: a def or func; its operands */
    MM_NODE_BLOCK,     /* statements. Its place is that of the line that ends it */
    MM_NODE_LET,       /* word, then local; a value */
    MM_NODE_IF,        /* a condition and a BLOCK for each arm, and perhaps a last BLOCK */
    MM_NODE_REPEAT,    /* word or NULL, then local; a count and a BLOCK */
    MM_NODE_EACH, /* word, then local; the NAME of a kind, then an EACH operation, and a BLOCK */
    MM_NODE_SET_LOCAL, /* local; a value */
    /* `surface`, `curve`, `mesh`, `reach` or `moveBone`: op, then its locals too; its operands, the
     * PARAMETERs after `as` until they are resolved, and a BLOCK */
    MM_NODE_BLOCK_OPERATION,
    MM_NODE_SHOT, /* word or NULL, then local; its seconds, then a GLOBAL for them, and a BLOCK */

    /* Declarations, each with its word. That is NULL if its line had a syntax error. */
    MM_NODE_CONST,       /* a value */
    MM_NODE_CONST_ARRAY, /* its elements */
    MM_NODE_CLIP,        /* the NAME of a mesh, and STRINGs */
    MM_NODE_VAR,         /* a value, or nothing */
    MM_NODE_PARAM,       /* three values */
    MM_NODE_TRACK,    /* ROWS, the spacing if it has one, and the cells that are no plain numbers */
    MM_NODE_DURATION, /* no word; a value */
    MM_NODE_INCLUDE,  /* no word; a STRING */
    MM_NODE_TEXTURE,  /* a STRING */
    MM_NODE_MESH_FILE, /* a STRING, and perhaps the STRING "culled" */
    MM_NODE_MESH,      /* a BLOCK */
    MM_NODE_TERRAIN,   /* the NAME of a function, and two values */
    MM_NODE_FUNC,      /* PARAMETERs and a value */
    MM_NODE_DEF,       /* PARAMETERs and a BLOCK */
    MM_NODE_ACTOR,     /* PARAMETERs and a BLOCK of STATE, BODY and ON */
    MM_NODE_STATE,     /* a value, and for an array, its count */
    MM_NODE_BODY,      /* no word; its operands */
    MM_NODE_ON,        /* a BLOCK; the word is the event */

    /* Parts of declarations. */
    MM_NODE_PARAMETER, /* word */
    MM_NODE_ROWS       /* rows */
} mm_node_type;

/* The keys of a track. Plain numbers go straight into these arrays, and never become nodes. */
typedef struct mm_rows {
    mm_curve curve;
    bool loops;
    bool is_even; /* `every`: it has no times */
    size_t key_count;
    double *times; /* these two are in the program's arena */
    double *values;
    const mm_place *places; /* of each key, if it has times */
    double **targets;       /* where the value of each other cell goes */
} mm_rows;

typedef struct mm_node {
    mm_node_type type;
    mm_opcode op;
    mm_place place;
    union {
        uint32_t depth; /* while parsing: the levels of operands under it */
        uint32_t immediate;
    };
    struct mm_node *next;
    union {
        mm_value value;
        struct {
            struct mm_node *operands;
            union {
                const char *text;
                mm_word *word;
                struct mm_local *local;
                struct mm_symbol *symbol;
                mm_rows *rows;
            };
        };
    };
} mm_node;

typedef struct mm_list {
    mm_node *first;
    mm_node *last;
} mm_list;

static inline mm_list mm_list_add(mm_list list, mm_node *node) {
    if (list.last) {
        list.last->next = node;
    }
    return (mm_list){list.first ? list.first : node, node};
}

static inline size_t mm_node_count(const mm_node *first) {
    size_t count = 0;
    for (; first; first = first->next) {
        count++;
    }
    return count;
}

static inline mm_node *mm_node_last(mm_node *first) {
    while (first && first->next) {
        first = first->next;
    }
    return first;
}

static inline bool mm_node_is(const mm_node *node, mm_opcode op) {
    return node->type == MM_NODE_OPERATION && node->op == op;
}

static inline bool mm_node_is_number(const mm_node *node) {
    return node->type == MM_NODE_VALUE && node->value.kind == MM_NUMBER;
}

static inline void mm_node_make_value(mm_node *node, mm_value value) {
    node->type = MM_NODE_VALUE;
    node->value = value;
}

static inline void mm_node_make_operation(mm_node *node, mm_opcode op, uint32_t immediate) {
    node->type = MM_NODE_OPERATION;
    node->op = op;
    node->immediate = immediate;
}

/* Makes `node` what `other` is, keeping its position in its list. */
static inline void mm_node_become(mm_node *node, const mm_node *other) {
    mm_node *next = node->next;
    *node = *other;
    node->next = next;
}

static inline bool mm_place_is_before(mm_place a, mm_place b) {
    return a.source != b.source ? a.source < b.source
           : a.line != b.line   ? a.line < b.line
                                : a.column < b.column;
}

/* Where an expression's text starts. The place of an operator's node is that of its sign. */
static inline mm_place mm_node_start(const mm_node *node) {
    while (node->type != MM_NODE_VALUE && node->operands &&
           mm_place_is_before(node->operands->place, node->place)) {
        node = node->operands;
    }
    return node->place;
}

#endif

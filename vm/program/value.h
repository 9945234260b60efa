/* Values: numbers, and handles with their kind beside them. */
#ifndef MM_PROGRAM_VALUE_H
#define MM_PROGRAM_VALUE_H

#include <stdbool.h>
#include <stdint.h>

/* These numbers are stored in .mmb files. */
typedef enum mm_kind {
    MM_NUMBER,
    MM_NONE,
    MM_STRING,  /* an index into the program's strings, which are distinct */
    MM_TEXTURE, /* into its textures */
    MM_MESH,    /* into its meshes */
    MM_TERRAIN, /* into its meshes too, at one that has heights */
    MM_ACTOR,   /* an id, from 1. A handle outlives its actor, and then acts as none */
    MM_KIND_COUNT
} mm_kind;

typedef struct mm_value {
    double number; /* a handle's index or id; 0 for none */
    mm_kind kind;
} mm_value;

static inline mm_value mm_number_value(double number) {
    return (mm_value){number, MM_NUMBER};
}

static inline mm_value mm_none_value(void) {
    return (mm_value){0, MM_NONE};
}

static inline mm_value mm_handle_value(mm_kind kind, uint64_t index) {
    return (mm_value){(double)index, kind};
}

static inline uint64_t mm_handle_index(mm_value handle) {
    return (uint64_t)(int64_t)handle.number;
}

/* For messages: "a number", "none", "an actor". */
const char *mm_kind_name(mm_kind kind);

#endif

/* Values: numbers, and handles with their kind beside them. */
#ifndef MM_PROGRAM_VALUE_H
#define MM_PROGRAM_VALUE_H

#include <stdbool.h>
#include <stdint.h>

/* These numbers are stored in .mmb files. */
typedef enum mm_kind {
    MM_NUMBER,
    MM_NONE,
    MM_STRING,       /* an index into the program's strings, which are distinct */
    MM_TEXTURE,      /* into its textures */
    MM_MESH,         /* into its meshes */
    MM_TERRAIN,      /* into its meshes too, at one that has heights */
    MM_ACTOR,        /* an id, from 1. A handle outlives its actor, and then acts as none */
    MM_ARRAY_HANDLE, /* an mm_array_span, packed */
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

enum {
    MM_MOST_ELEMENTS = (1 << 20) - 1
};

/* An array is some neighbours among a program's constants, or among its states. Each element of a
 * state array is a state of its own, named "NAME[]". */
typedef struct mm_array_span {
    uint32_t first;
    uint32_t count; /* from 1 to MM_MOST_ELEMENTS */
    bool is_state;
} mm_array_span;

/* From the lowest bit of its number: `is_state`, 20 bits of `count`, and `first`. */
static inline mm_value mm_array_value(mm_array_span span) {
    return mm_handle_value(MM_ARRAY_HANDLE,
                           (uint64_t)span.first << 21 | (uint64_t)span.count << 1 | span.is_state);
}

static inline mm_array_span mm_array_span_of(mm_value handle) {
    const uint64_t bits = mm_handle_index(handle);
    return (mm_array_span){(uint32_t)(bits >> 21), (uint32_t)(bits >> 1) & MM_MOST_ELEMENTS,
                           bits & 1};
}

/* For messages: "a number", "none", "an actor". */
const char *mm_kind_name(mm_kind kind);

#endif

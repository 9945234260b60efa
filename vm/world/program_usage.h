/* What a program's code asks of a world, so that a world does no work that nothing will use. */
#ifndef MM_WORLD_PROGRAM_USAGE_H
#define MM_WORLD_PROGRAM_USAGE_H

#include "vm/program/program.h"
#include "vm/world/keys.h"

typedef struct mm_kind_usage {
    uint32_t body_pc;    /* where its body is declared, or MM_NO_INDEX */
    bool body_is_steady; /* it depends on nothing but the actor's own fields */
    bool body_reads_fields;
    bool is_sought; /* by `nearest` */
} mm_kind_usage;

typedef struct mm_program_usage {
    mm_kind_usage *kinds;
    mm_key *keys; /* the one that each string names, or MM_KEY_COUNT */
    bool has_bodies;
    bool sets_velocities;
    bool accelerates;
    bool actors_tick;
    bool looks_back; /* at the last tick's frame: it picks, or goes to joints */
} mm_program_usage;

/* False when memory runs out. It is to be freed either way. */
bool mm_find_program_usage(mm_program_usage *usage, const mm_program *program);
void mm_program_usage_free(mm_program_usage *usage);

#endif

/* The values that the debugger shows at a step: locals, the actor's fields, state and arrays. */
#ifndef MM_RENDER_STUDIO_VALUES_H
#define MM_RENDER_STUDIO_VALUES_H

#include "vm/world/inspect.h"

enum {
    MM_MOST_ELEMENTS_SHOWN = 1000 /* of each array */
};

typedef enum mm_value_group {
    MM_VALUES_LOCAL,
    MM_VALUES_ACTOR,
    MM_VALUES_STATE,
    MM_VALUES_CONSTANT /* arrays only */
} mm_value_group;

typedef struct mm_named_value {
    mm_value_group group;
    const char *name; /* the program's. A state array's ends in [] */
    uint32_t element; /* of that array, or MM_NO_INDEX */
    mm_value value;
    bool has_changed; /* in this step */
} mm_named_value;

/* By group, in the order above. A zeroed one is empty; free(items) releases it. */
typedef MM_ARRAY(mm_named_value) mm_named_values;

/* Replaces `values` with those that an actor has now. `step` is an observer's, or NULL between
 * runs; there are locals only if it is that actor's. What its instruction names as the one to set
 * is marked. False when memory runs out. A program that was loaded from a .mmb has no names for its
 * locals and constants, which are left out. */
bool mm_values_read(mm_named_values *values, const mm_world *world, uint64_t actor,
                    const mm_step *step);

/* Of those that are in `before` too, marks exactly the ones that have another value there. */
void mm_values_compare(mm_named_values *values, const mm_named_values *before);

/* An actor's index in the world, or the count of actors if it is not there. */
size_t mm_actor_index(const mm_world *world, uint64_t id);

#endif

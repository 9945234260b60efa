/* From the order in which lanes ran to program order. */
#ifndef MM_FRAME_ORDER_H
#define MM_FRAME_ORDER_H

#include "vm/frame/recorder.h"

/* Where an item is kept. */
typedef struct mm_item_index {
    uint32_t run;
    uint8_t item;
    uint8_t lane;
} mm_item_index;

/* The origins of a list of runs, which lie `stride` bytes apart. */
typedef struct mm_origins {
    const mm_origin *first;
    size_t stride;
    size_t count;
} mm_origins;

/* Writes an index for each item, in program order. `passes` counts this frame's passes over its
 * batches, from 0. */
void mm_find_order(mm_origins origins, unsigned *passes, mm_item_index *indexes);

/* The same for a finished frame. The origins may be those of only some of its runs, in their order,
 * and then the rest cost nothing. */
void mm_frame_find_order(const mm_frame *frame, mm_origins origins, mm_item_index *indexes);

/* The actor that a lane drew for, or 0. */
uint64_t mm_batch_actor(const mm_batch *batch, size_t lane);

#endif

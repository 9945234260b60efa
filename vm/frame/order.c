/* A counting sort. The first pass counts the items of each lane, those of the batches that left it
 * included. The second turns each count into the place of that lane's next item. */
#include "vm/frame/order.h"

#include <string.h>

static const mm_origin *origin_at(mm_origins origins, size_t run) {
    return (const mm_origin *)((const char *)origins.first + run * origins.stride);
}

static void count_item(mm_batch *batch, size_t lane, unsigned pass) {
    for (; batch; lane = batch->parent_lanes[lane], batch = batch->parent) {
        if (batch->pass != pass) {
            batch->pass = pass;
            memset(batch->positions, 0, batch->count * sizeof *batch->positions);
        }
        batch->positions[lane]++;
    }
}

/* A batch takes its stretches when it is first met: its parent waited while it ran. */
static size_t *next_place(mm_batch *batch, size_t lane, unsigned pass, size_t *top_level) {
    if (!batch) {
        return top_level;
    }
    if (batch->pass != pass) {
        batch->pass = pass;
        for (size_t i = 0; i < batch->count; i++) {
            size_t *outer = next_place(batch->parent, batch->parent_lanes[i], pass, top_level);
            const size_t items = batch->positions[i];
            batch->positions[i] = *outer;
            *outer += items;
        }
    }
    return &batch->positions[lane];
}

void mm_find_order(mm_origins origins, unsigned *passes, mm_item_index *indexes) {
    const unsigned counting = ++*passes;
    for (size_t run = 0; run < origins.count; run++) {
        const mm_origin *origin = origin_at(origins, run);
        MM_EACH_LANE (lane, origin->lanes) {
            count_item(origin->batch, lane, counting);
        }
    }
    const unsigned placing = ++*passes;
    size_t top_level = 0;
    for (size_t run = 0; run < origins.count; run++) {
        const mm_origin *origin = origin_at(origins, run);
        uint8_t item = 0;
        MM_EACH_LANE (lane, origin->lanes) {
            size_t *place = next_place(origin->batch, lane, placing, &top_level);
            indexes[(*place)++] = (mm_item_index){(uint32_t)run, item++, (uint8_t)lane};
        }
    }
}

uint64_t mm_batch_actor(const mm_batch *batch, size_t lane) {
    for (; batch; lane = batch->parent_lanes[lane], batch = batch->parent) {
        if (batch->actors) {
            return batch->actors[lane];
        }
    }
    return 0;
}

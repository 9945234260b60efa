#include "render/scene/batches.h"

enum {
    LARGEST_BLOCK = 2000 /* in instances */
};

mm_instance_batch *mm_batch_list_add(mm_batch_list *list, const mm_batch_key_info *info,
                                     unsigned variant) {
    const mm_instance_batch batch = {
        .info = info,
        .variant = variant,
        .stride = info->key.traits & MM_EXTENDED_TRAITS ? sizeof(mm_instance) : MM_PLAIN_INSTANCE,
        .offset = SIZE_MAX,
        .serial = (uint32_t)list->count,
        .next_of_key = MM_NO_INDEX,
        .sorted_indices = MM_NO_INDEX};
    return mm_array_push(list, batch) ? &list->items[list->count - 1] : NULL;
}

static bool grow(mm_instance_batch *batch, mm_arena *arena) {
    const size_t wanted = 3 * batch->count + 1;
    const size_t capacity = (wanted < LARGEST_BLOCK ? wanted : LARGEST_BLOCK) * batch->stride;
    mm_instance_block *block = mm_arena_take(arena, sizeof *block + capacity);
    if (!block) {
        return false;
    }
    *block = (mm_instance_block){.capacity = capacity};
    *(batch->last ? &batch->last->next : &batch->first) = block;
    batch->last = block;
    return true;
}

bool mm_instance_batch_add(mm_instance_batch *batch, mm_arena *arena, const void *instances,
                           size_t count, size_t spacing) {
    const unsigned char *from = instances;
    const size_t stride = batch->stride;
    while (count > 0) {
        if ((!batch->last || batch->last->size == batch->last->capacity) && !grow(batch, arena)) {
            return false;
        }
        mm_instance_block *block = batch->last;
        unsigned char *to = block->bytes + block->size;
        const unsigned char *end = block->bytes + block->capacity;
        size_t copied = 0;
        for (; copied < count && to < end; copied++, to += stride, from += spacing) {
            if (stride ==
                MM_PLAIN_INSTANCE) { /* a size that is known makes for a few moves, and no call */
                memcpy(to, from, MM_PLAIN_INSTANCE);
            } else {
                memcpy(to, from, sizeof(mm_instance));
            }
        }
        block->size += copied * stride;
        batch->count += copied;
        count -= copied;
    }
    return true;
}

bool mm_batch_walk_step(mm_batch_walk *walk) {
    if (!walk->block || walk->at == walk->block->size) {
        walk->block = walk->block ? walk->block->next : walk->batch->first;
        walk->at = 0;
        if (!walk->block) {
            return false;
        }
    }
    walk->count = 0;
    const mm_local_box *boxes[4];
    for (size_t i = 0; i < 4; i++) {
        if (walk->at < walk->block->size) {
            walk->at += walk->batch->stride;
            walk->count++;
        }
        walk->matrices[i] = (const void *)(walk->block->bytes + walk->at - walk->batch->stride);
        boxes[i] = mm_instance_box(walk->matrices[i], walk->batch->info);
    }
    walk->boxes = mm_boxes_around(boxes, walk->matrices);
    return true;
}

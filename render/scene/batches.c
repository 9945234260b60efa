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

mm_instance_batch *mm_batch_list_find(mm_batch_list *solids, mm_batch_key_info *info,
                                      unsigned variant) {
    for (uint32_t i = info->first_batch; i != MM_NO_INDEX; i = solids->items[i].next_of_key) {
        if (solids->items[i].variant == variant) {
            return &solids->items[i];
        }
    }
    mm_instance_batch *batch = mm_batch_list_add(solids, info, variant);
    if (batch) {
        batch->next_of_key = info->first_batch;
        info->first_batch = batch->serial;
    }
    return batch;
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

void *mm_instance_batch_extend(mm_instance_batch *batch, mm_arena *arena, size_t *count) {
    if ((!batch->last || batch->last->size == batch->last->capacity) && !grow(batch, arena)) {
        return NULL;
    }
    mm_instance_block *block = batch->last;
    const size_t start = block->size;
    if (*count * batch->stride > block->capacity - start) {
        *count = (block->capacity - start) / batch->stride;
    }
    block->size += *count * batch->stride;
    batch->count += *count;
    return block->bytes + start;
}

bool mm_instance_batch_add(mm_instance_batch *batch, mm_arena *arena, const void *instances,
                           size_t count, size_t spacing) {
    const unsigned char *from = instances;
    const size_t stride = batch->stride;
    for (size_t taken = count; count > 0; count -= taken, taken = count) {
        unsigned char *to = mm_instance_batch_extend(batch, arena, &taken);
        if (!to) {
            return false;
        }
        /* A size that is known makes for a few moves, and no call. */
        for (size_t i = 0; i < taken; i++, to += stride, from += spacing) {
            if (stride == MM_PLAIN_INSTANCE) {
                memcpy(to, from, MM_PLAIN_INSTANCE);
            } else {
                memcpy(to, from, sizeof(mm_instance));
            }
        }
    }
    return true;
}

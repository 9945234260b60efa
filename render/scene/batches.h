/* Instances, in the very bytes that OpenGL is given, and the batches that hold them. An instance is
 * one part of one piece of one shape, and a batch is one draw call. */
#ifndef MM_RENDER_SCENE_BATCHES_H
#define MM_RENDER_SCENE_BATCHES_H

#include "render/scene/batch_keys.h"

/* As instance.glsl takes it. */
typedef struct mm_instance_paint {
    uint16_t color[4];
    uint8_t metallic;
    uint8_t roughness;
    uint8_t glow[2]; /* glow / (1 + glow), which has no upper limit to meet; the high byte first */
    float repeat;
} mm_instance_paint;

typedef struct mm_instance {
    mm_affine matrix; /* to a position measured from the eye */
    mm_instance_paint paint;

    /* A batch stores the rest only if its key has any of MM_EXTENDED_TRAITS. */
    float pose; /* where its skinning starts among the draw list's `poses` */
    float projection[2][4];
    mm_local_box posed_box;
} mm_instance;

enum {
    MM_EXTENDED_TRAITS = MM_TRAIT_PROJECTED | MM_TRAIT_POSED,
    MM_PLAIN_INSTANCE = offsetof(mm_instance, pose) /* its size without them */
};

static inline const mm_local_box *mm_instance_box(const void *instance,
                                                  const mm_batch_key_info *info) {
    return info->key.traits & MM_TRAIT_POSED ? &((const mm_instance *)instance)->posed_box
                                             : &info->box;
}

/* How instances of one key may yet differ, and so need separate batches. */
typedef enum mm_variant {
    MM_VARIANT_DETAIL = 3, /* these two bits are an mm_detail */
    MM_VARIANT_MIRRORED = 1 << 2,
    MM_VARIANT_TWO_SIDED = 1 << 3,
    MM_VARIANT_DISTANT = 1 << 4, /* a plain box of a few pixels: see box.vert */
    MM_VARIANT_UNSEEN = 1 << 5   /* it is out of view, and kept for its shadow */
} mm_variant;

/* A batch grows by blocks, so that no instance is ever moved. */
typedef struct mm_instance_block {
    struct mm_instance_block *next;
    size_t size; /* in bytes, as is the capacity */
    size_t capacity;
    _Alignas(MM_ARENA_ALIGNMENT) unsigned char bytes[];
} mm_instance_block;

typedef struct mm_instance_batch {
    const mm_batch_key_info *info;
    unsigned variant;
    size_t stride; /* the bytes of each instance */
    size_t count;
    mm_instance_block *first; /* NULL in a batch that draws another's instances again */
    mm_instance_block *last;
    size_t offset;           /* in OpenGL's buffer; SIZE_MAX if nothing draws it */
    float largest;           /* of its instances' radii */
    float coverage;          /* roughly, how many times they would fill the picture */
    uint32_t serial;         /* its place in its list when it was made */
    uint32_t next_of_key;    /* in that list; or MM_NO_INDEX */
    uint32_t sorted_indices; /* where its triangles start in the draw list's, or MM_NO_INDEX */
} mm_instance_batch;

typedef MM_ARRAY(mm_instance_batch) mm_batch_list;

/* Appends an empty batch. NULL when memory runs out. */
mm_instance_batch *mm_batch_list_add(mm_batch_list *list, const mm_batch_key_info *info,
                                     unsigned variant);

/* The batch of that key and variant among a draw list's solids, appended if it is new. NULL when
 * memory runs out. */
mm_instance_batch *mm_batch_list_find(mm_batch_list *solids, mm_batch_key_info *info,
                                      unsigned variant);

/* Adds from 1 to `*count` instances, for the caller to fill in, and sets `*count` to how many. NULL
 * when memory runs out. */
void *mm_instance_batch_extend(mm_instance_batch *batch, mm_arena *arena, size_t *count);

/* Copies in `count` instances, which lie `spacing` bytes apart. False when memory runs out. */
bool mm_instance_batch_add(mm_instance_batch *batch, mm_arena *arena, const void *instances,
                           size_t count, size_t spacing);

/* A walk over a batch's instances, four at a time. Start it zeroed, but for the batch. */
typedef struct mm_batch_walk {
    const mm_instance_batch *batch;
    const mm_instance_block *block;
    size_t at;
    size_t count; /* of this step, from 1 to 4; the last is repeated to make up the four */
    const mm_affine *matrices[4]; /* each starts its instance */
    mm_boxes boxes;
} mm_batch_walk;

/* False at the end. It is inline so that what a caller does not read is not worked out. */
MM_INLINE bool mm_batch_walk_step(mm_batch_walk *walk) {
    if (!walk->block || walk->at == walk->block->size) {
        walk->block = walk->block ? walk->block->next : walk->batch->first;
        walk->at = 0;
        if (!walk->block) {
            return false;
        }
    }
    const size_t stride = walk->batch->stride;
    const size_t left = walk->block->size - walk->at;
    walk->count = left >= 4 * stride ? 4 : left / stride;
    const mm_local_box *boxes[4];
    for (size_t i = 0; i < 4; i++) {
        const size_t step = i < walk->count ? i : walk->count - 1;
        walk->matrices[i] = (const void *)(walk->block->bytes + walk->at + step * stride);
        boxes[i] = mm_instance_box(walk->matrices[i], walk->batch->info);
    }
    walk->at += walk->count * stride;
    walk->boxes = mm_boxes_around(boxes, walk->matrices);
    return true;
}

#endif

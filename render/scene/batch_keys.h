/* What items must share to be drawn in one call. Each kind is given a number once, and keeps it. */
#ifndef MM_RENDER_SCENE_BATCH_KEYS_H
#define MM_RENDER_SCENE_BATCH_KEYS_H

#include "vm/geometry/geometry.h"

typedef enum mm_trait {
    MM_TRAIT_PROJECTED = 1 << 0,
    MM_TRAIT_SHINY = 1 << 1,
    MM_TRAIT_SOLID = 1 << 2,      /* some of it may be opaque */
    MM_TRAIT_SEE_THROUGH = 1 << 3 /* some of it may not be */
} mm_trait;

typedef struct mm_batch_key {
    mm_mesh_key mesh;
    uint32_t part;
    uint32_t texture;
    uint32_t traits;
} mm_batch_key;

typedef struct mm_batch_key_info {
    mm_batch_key key;
    float centre[3]; /* its bounds */
    float half[3];
    bool is_round;
    bool is_terrain;
    bool is_open; /* its back may show */
} mm_batch_key_info;

/* A zeroed list is empty. */
typedef struct mm_batch_keys {
    MM_ARRAY(mm_batch_key_info) list;
    mm_names numbers;
    mm_arena keys;
} mm_batch_keys;

/* Its index in the list; MM_NO_INDEX when memory runs out. */
uint32_t mm_batch_keys_find(mm_batch_keys *batch_keys, mm_geometry *geometry,
                            const mm_batch_key *key);
void mm_batch_keys_free(mm_batch_keys *batch_keys);

#endif

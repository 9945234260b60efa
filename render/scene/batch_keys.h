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

typedef struct mm_material_key {
    mm_mesh_key mesh;
    uint32_t part;
    uint32_t texture;
    uint32_t traits;
} mm_material_key;

typedef struct mm_material {
    mm_material_key key;
    float centre[3]; /* its bounds */
    float half[3];
    bool is_round;
    bool is_terrain;
    bool is_open; /* its back may show */
} mm_material;

/* A zeroed list is empty. */
typedef struct mm_materials {
    MM_ARRAY(mm_material) list;
    mm_names numbers;
    mm_arena keys;
} mm_materials;

/* Its index in the list; MM_NO_INDEX when memory runs out. */
uint32_t mm_materials_find(mm_materials *materials, mm_geometry *geometry,
                           const mm_material_key *key);
void mm_materials_free(mm_materials *materials);

#endif

#include "render/scene/batch_keys.h"

#include "vm/geometry/culling.h"

uint32_t mm_materials_find(mm_materials *materials, mm_geometry *geometry,
                           const mm_material_key *key) {
    const uint32_t known = mm_names_find(&materials->numbers, key, sizeof *key);
    if (known != MM_NO_INDEX) {
        return known;
    }
    const mm_mesh *mesh = mm_geometry_mesh(geometry, key->mesh, MM_DETAIL_FULL);
    const mm_material_key *kept = mm_arena_copy(&materials->keys, key, sizeof *key);
    if (!mesh || !kept) {
        return MM_NO_INDEX;
    }
    const mm_mesh_kind kind = key->mesh.kind;
    const mm_sides sides = mm_sides_of(kind, mesh, key->part, key->traits & MM_TRAIT_SEE_THROUGH);
    mm_material material = {.key = *key,
                            .is_round = mm_mesh_kind_is_round(kind),
                            .is_terrain = mesh->terrain.cells > 0,
                            .is_open = sides.is_open};
    for (int axis = 0; axis < 3; axis++) {
        material.centre[axis] = sides.high[axis] / 2 + sides.low[axis] / 2;
        material.half[axis] = sides.high[axis] / 2 - sides.low[axis] / 2;
    }

    const uint32_t number = (uint32_t)materials->list.count;
    const bool added = mm_array_push(&materials->list, material) &&
                       mm_names_put(&materials->numbers, kept, sizeof *kept, number);
    return added ? number : MM_NO_INDEX;
}

void mm_materials_free(mm_materials *materials) {
    free(materials->list.items);
    mm_names_free(&materials->numbers);
    mm_arena_free(&materials->keys);
    *materials = (mm_materials){0};
}

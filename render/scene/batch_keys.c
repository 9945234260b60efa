#include "render/scene/batch_keys.h"

#include "vm/geometry/culling.h"

uint32_t mm_batch_keys_find(mm_batch_keys *batch_keys, mm_geometry *geometry,
                            const mm_batch_key *key) {
    const uint32_t known = mm_names_find(&batch_keys->numbers, key, sizeof *key);
    if (known != MM_NO_INDEX) {
        return known;
    }
    const mm_mesh *mesh = mm_geometry_mesh(geometry, key->mesh, MM_DETAIL_FULL);
    const mm_batch_key *kept = mm_arena_copy(&batch_keys->keys, key, sizeof *key);
    if (!mesh || !kept) {
        return MM_NO_INDEX;
    }
    const mm_mesh_kind kind = key->mesh.kind;
    const mm_culling culling =
        mm_culling_of(kind, mesh, key->part, key->traits & MM_TRAIT_SEE_THROUGH);
    mm_batch_key_info batch_key = {.key = *key,
                                   .is_round = mm_mesh_kind_is_round(kind),
                                   .is_terrain = mesh->terrain.cells > 0,
                                   .is_open = culling.is_open};
    for (int axis = 0; axis < 3; axis++) {
        batch_key.centre[axis] = culling.high[axis] / 2 + culling.low[axis] / 2;
        batch_key.half[axis] = culling.high[axis] / 2 - culling.low[axis] / 2;
    }

    const uint32_t number = (uint32_t)batch_keys->list.count;
    const bool added = mm_array_push(&batch_keys->list, batch_key) &&
                       mm_names_put(&batch_keys->numbers, kept, sizeof *kept, number);
    return added ? number : MM_NO_INDEX;
}

void mm_batch_keys_free(mm_batch_keys *batch_keys) {
    free(batch_keys->list.items);
    mm_names_free(&batch_keys->numbers);
    mm_arena_free(&batch_keys->keys);
    *batch_keys = (mm_batch_keys){0};
}

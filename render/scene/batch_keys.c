#include "render/scene/batch_keys.h"

#include "vm/geometry/culling.h"
#include "vm/geometry/mesh.h"

static const float MATTE = 0.9F; /* lighting.glsl fades out a non-metal's gloss by this roughness */
static const float POINT_SIZE = 1e-6F; /* a box of no size is never in view */

static uint32_t traits_of(const mm_draw *draw, const mm_surface *surface) {
    const bool lit = !mm_draw_is_unlit(draw, surface);
    const bool shiny = lit && (surface->metallic > 0 || surface->roughness < MATTE ||
                               mm_surface_has_map(surface, MM_MAP_METALLIC_ROUGHNESS));
    const bool solid =
        !surface->see_through || (draw->op != MM_OP_DRAW_SPRITE && surface->color[3] >= 1);
    const bool tiled = surface->projected || fabsf(surface->repeat - 0.5F) > 0.5F;
    return (surface->projected ? MM_TRAIT_PROJECTED : 0U) | (shiny ? MM_TRAIT_SHINY : 0U) |
           (solid ? MM_TRAIT_SOLID : 0U) | (surface->see_through ? MM_TRAIT_SEE_THROUGH : 0U) |
           (tiled ? MM_TRAIT_TILED : 0U) | (lit ? 0U : MM_TRAIT_UNLIT) |
           (draw->skinning ? MM_TRAIT_POSED : 0U) |
           (surface->material != &mm_plain_material ? MM_TRAIT_MATERIAL : 0U);
}

static void find_middle(const mm_mesh *mesh, const mm_mesh_part *part, float middle[3]) {
    for (int axis = 0; axis < 3; axis++) {
        float low = mesh->high[axis];
        float high = mesh->low[axis];
        for (size_t i = 0; i < part->index_count; i++) {
            const uint32_t index = mesh->indices.items[part->first_index + i];
            low = fminf(low, mesh->vertices.items[index].position[axis]);
            high = fmaxf(high, mesh->vertices.items[index].position[axis]);
        }
        middle[axis] = low / 2 + high / 2;
    }
}

static mm_batch_key_info describe(const mm_batch_key *key, const mm_mesh *mesh,
                                  const mm_surface *surface) {
    const mm_mesh_kind kind = key->mesh.kind;
    const mm_culling culling = mm_culling_of(kind, mesh, key->part, surface->see_through);
    const bool is_terrain = mesh->terrain.cells > 0;
    mm_batch_key_info info = {.key = *key,
                              .model = kind == MM_PROGRAM_MESH ? mesh : NULL,
                              .moving = MM_NO_INDEX,
                              .material = surface->material,
                              .alpha_cutoff = surface->alpha_cutoff,
                              .primitive = surface->primitive,
                              .sides = surface->single_sided                 ? MM_SIDES_FRONT
                                       : is_terrain && !surface->see_through ? MM_SIDES_TERRAIN
                                       : culling.is_open                     ? MM_SIDES_BOTH
                                                                             : MM_SIDES_CLOSED,
                              .is_round = mm_mesh_kind_is_round(kind),
                              .is_plain_box = kind == MM_UNIT_BOX && key->texture == MM_NO_INDEX &&
                                              !surface->see_through,
                              .casts = kind != MM_UNIT_SPRITE && surface->primitive == MM_TRIANGLES,
                              .first_batch = MM_NO_INDEX};
    for (int axis = 0; axis < 3; axis++) {
        info.middle[axis] = info.box.centre[axis] = culling.high[axis] / 2 + culling.low[axis] / 2;
        info.box.half[axis] = culling.high[axis] / 2 - culling.low[axis] / 2 +
                              (surface->primitive == MM_POINTS ? POINT_SIZE : 0);
    }
    if (info.model && surface->see_through && culling.is_open && !is_terrain) {
        find_middle(mesh, &mesh->parts.items[key->part], info.middle);
    }
    return info;
}

static mm_batch_key_info *add(mm_batch_keys *keys, mm_geometry *geometry, const mm_batch_key *key,
                              const mm_surface *surface) {
    const mm_mesh *mesh = mm_geometry_mesh(geometry, key->mesh, MM_DETAIL_FULL);
    mm_batch_key_info *info = mm_arena_take(&keys->arena, sizeof *info);
    if (!mesh || !info) {
        return NULL;
    }
    *info = describe(key, mesh, surface);
    const uint32_t number = (uint32_t)keys->list.count;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers */
    const bool listed = mm_array_push(&keys->list, info);
    return listed && mm_names_put(&keys->numbers, &info->key, sizeof *key, number) ? info : NULL;
}

static mm_batch_key key_of(const mm_draw *draw, mm_mesh_key mesh, size_t part,
                           const mm_surface *surface) {
    return (mm_batch_key){mesh, (uint32_t)part, surface->texture, traits_of(draw, surface),
                          surface->maps};
}

mm_batch_key_info mm_batch_key_of_moving(const mm_draw *draw, mm_mesh_key mesh, size_t part,
                                         const mm_surface *surface, uint32_t number) {
    const mm_batch_key key = key_of(draw, mesh, part, surface);
    mm_batch_key_info info = describe(&key, &draw->mesh->mesh, surface);
    info.moving = number;
    return info;
}

mm_batch_key_info *mm_batch_keys_find(mm_batch_keys *keys, mm_geometry *geometry,
                                      const mm_draw *draw, mm_mesh_key mesh, size_t part,
                                      const mm_surface *surface) {
    const mm_batch_key key = key_of(draw, mesh, part, surface);
    if (!keys->last_found || memcmp(&keys->last_found->key, &key, sizeof key) != 0) {
        const uint32_t known = mm_names_find(&keys->numbers, &key, sizeof key);
        keys->last_found =
            known != MM_NO_INDEX ? keys->list.items[known] : add(keys, geometry, &key, surface);
    }
    return keys->last_found;
}

void mm_batch_keys_free(mm_batch_keys *keys) {
    free((void *)keys->list.items);
    mm_names_free(&keys->numbers);
    mm_arena_free(&keys->arena);
    *keys = (mm_batch_keys){0};
}

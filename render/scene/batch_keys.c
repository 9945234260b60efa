#include "render/scene/batch_keys.h"

static const float MATTE = 0.9F; /* lighting.glsl fades out a non-metal's gloss by this roughness */
static const float POINT_SIZE = 1e-6F; /* a box of no size is never in view */

static uint32_t traits_of(const mm_part *part, bool is_posed) {
    const mm_surface *surface = &part->surface;
    const bool shiny = !surface->unlit && (surface->metallic > 0 || surface->roughness < MATTE ||
                                           mm_surface_has_map(surface, MM_MAP_METALLIC_ROUGHNESS));
    const bool solid =
        !surface->see_through || (part->mesh.kind != MM_UNIT_SPRITE && surface->color[3] >= 1);
    const bool tiled = surface->projected || fabsf(surface->repeat - 0.5F) > 0.5F;
    return (surface->projected ? MM_TRAIT_PROJECTED : 0U) | (shiny ? MM_TRAIT_SHINY : 0U) |
           (solid ? MM_TRAIT_SOLID : 0U) | (surface->see_through ? MM_TRAIT_SEE_THROUGH : 0U) |
           (tiled ? MM_TRAIT_TILED : 0U) | (surface->unlit ? MM_TRAIT_UNLIT : 0U) |
           (is_posed ? MM_TRAIT_POSED : 0U);
}

static mm_batch_key key_of(const mm_shape *shape, const mm_part *part) {
    return (mm_batch_key){part->mesh,
                          part->number,
                          part->surface.texture,
                          traits_of(part, mm_shape_pose(shape) != NULL),
                          part->surface.maps,
                          part->surface.material};
}

/* `bounds` are the low corner of the mesh's box, and then the high one. */
static void find_middle(const mm_mesh *mesh, size_t part, const float bounds[6], float middle[3]) {
    size_t first = 0;
    size_t count = 0;
    const mm_vertex *vertices = mm_mesh_vertices(mesh);
    const uint32_t *indices = mm_mesh_indices(mesh, &count);
    mm_mesh_part_indices(mesh, part, &first, &count);
    for (int axis = 0; axis < 3; axis++) {
        float low = bounds[3 + axis];
        float high = bounds[axis];
        for (size_t i = first; i < first + count; i++) {
            low = fminf(low, vertices[indices[i]].position[axis]);
            high = fmaxf(high, vertices[indices[i]].position[axis]);
        }
        middle[axis] = low / 2 + high / 2;
    }
}

/* The backs of planes and models are drawn, since a model may have holes or be wound either way.
 * But a closed model that is see-through hides them, so that it looks as a built-in shape would. */
static mm_batch_key_info describe(const mm_batch_key *key, const mm_mesh *mesh,
                                  const mm_surface *surface) {
    const mm_mesh_kind kind = key->mesh.kind;
    const bool is_model = kind == MM_PROGRAM_MESH || kind == MM_FRAME_MESH;
    const bool is_terrain = mm_mesh_is_terrain(mesh);
    float bounds[6];
    mm_mesh_bounds(mesh, bounds, bounds + 3);
    const bool is_closed =
        is_model ? surface->see_through && mm_mesh_part_is_closed(mesh, key->part, bounds)
                 : kind != MM_UNIT_PLANE;
    mm_batch_key_info info = {.key = *key,
                              .model = is_model ? mesh : NULL,
                              .moving = MM_NO_INDEX,
                              .alpha_cutoff = surface->alpha_cutoff,
                              .primitive = surface->primitive,
                              .sides = surface->single_sided                 ? MM_SIDES_FRONT
                                       : is_terrain && !surface->see_through ? MM_SIDES_TERRAIN
                                       : is_closed                           ? MM_SIDES_CLOSED
                                                                             : MM_SIDES_BOTH,
                              .is_round = mm_mesh_kind_is_round(kind),
                              .is_terrain = is_terrain,
                              .is_plain_box = kind == MM_UNIT_BOX && key->texture == MM_NO_INDEX &&
                                              !surface->see_through,
                              .casts = kind != MM_UNIT_SPRITE && surface->primitive == MM_TRIANGLES,
                              .first_batch = MM_NO_INDEX};
    for (int axis = 0; axis < 3; axis++) {
        info.middle[axis] = info.box.centre[axis] = bounds[3 + axis] / 2 + bounds[axis] / 2;
        info.box.half[axis] = bounds[3 + axis] / 2 - bounds[axis] / 2 +
                              (surface->primitive == MM_POINTS ? POINT_SIZE : 0);
    }
    if (is_model && surface->see_through && !is_closed && !is_terrain) {
        find_middle(mesh, key->part, bounds, info.middle);
    }
    return info;
}

static mm_batch_key_info *add(mm_batch_keys *keys, mm_shape *shape, const mm_batch_key *key,
                              const mm_surface *surface) {
    const mm_mesh *mesh = mm_shape_mesh(shape, key->mesh, MM_DETAIL_FULL);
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

mm_batch_key_info mm_batch_key_of_moving(mm_shape *shape, const mm_part *part, uint32_t number) {
    const mm_batch_key key = key_of(shape, part);
    mm_batch_key_info info =
        describe(&key, mm_shape_mesh(shape, part->mesh, MM_DETAIL_FULL), &part->surface);
    info.moving = number;
    return info;
}

mm_batch_key_info *mm_batch_keys_find(mm_batch_keys *keys, mm_shape *shape, const mm_part *part) {
    const mm_batch_key key = key_of(shape, part);
    if (!keys->last_found || memcmp(&keys->last_found->key, &key, sizeof key) != 0) {
        const uint32_t known = mm_names_find(&keys->numbers, &key, sizeof key);
        keys->last_found =
            known != MM_NO_INDEX ? keys->list.items[known] : add(keys, shape, &key, &part->surface);
    }
    return keys->last_found;
}

void mm_batch_keys_free(mm_batch_keys *keys) {
    free((void *)keys->list.items);
    mm_names_free(&keys->numbers);
    mm_arena_free(&keys->arena);
    *keys = (mm_batch_keys){0};
}

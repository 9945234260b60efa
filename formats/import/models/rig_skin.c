/* How each vertex of a finished mesh follows the bones and morph targets. Its `source` says which
 * vertex of which placed primitive it came from. */
#include "formats/import/models/rig.h"

#include <math.h>

typedef struct skin_maker {
    mm_model *model;
    mm_rig *rig;
    const mm_mesh *mesh;
    const uint32_t *first_morphs;
    uint32_t *node_bindings; /* 1 + the first binding of each rigid node, and of each skin; or 0 */
    uint32_t *skin_bindings;
    mm_affine *rest; /* each bone's matrix */
} skin_maker;

/* `index` becomes the vertex's place in its primitive. */
static const mm_placed_primitive *find_source(const skin_maker *maker, size_t vertex,
                                              uint32_t *index) {
    const mm_placed_primitive *placed = maker->model->placed.items;
    const uint32_t source = maker->mesh->sources.items[vertex];
    for (size_t left = maker->model->placed.count; left > 1; left -= left / 2) {
        placed += placed[left / 2].first_source <= source ? left / 2 : 0;
    }
    *index = source - placed->first_source;
    return placed;
}

static bool add_binding(const skin_maker *maker, uint32_t bone, const mm_affine *matrix) {
    const mm_asset *asset = &maker->model->asset;
    const mm_bone_binding binding = {.bone = bone,
                                     .inverse_bind = matrix ? *matrix : mm_affine_identity()};
    if (maker->rig->bindings.count == MM_MOST_BINDINGS) {
        return mm_asset_fail(asset,
                             "it has more than %d joints and moving parts, which is too many for a "
                             "program that uses 'useRig'",
                             MM_MOST_BINDINGS);
    }
    if (!mm_affine_is_finite(&binding.inverse_bind)) {
        return mm_asset_fail(asset, "an inverse bind matrix is not finite");
    }
    return mm_array_push(&maker->rig->bindings, binding) || mm_asset_no_memory(asset);
}

static bool add_bindings(const skin_maker *maker, const mm_placed_primitive *placed) {
    const mm_model_node *node = &maker->model->scene.nodes[placed->node];
    const bool is_skinned = mm_primitive_is_skinned(placed->primitive, node);
    uint32_t *first =
        is_skinned ? &maker->skin_bindings[node->skin] : &maker->node_bindings[placed->node];
    if (*first > 0) {
        return true;
    }
    *first = (uint32_t)maker->rig->bindings.count + 1;
    const mm_skin *skin = is_skinned ? &maker->model->scene.skins[node->skin] : NULL;
    bool added = true;
    for (size_t i = 0; added && i < (skin ? skin->count : node->instance_count); i++) {
        added =
            skin ? add_binding(maker, skin->joints[i], &skin->inverse_binds[i])
                 : add_binding(maker, placed->node, node->instances ? &node->instances[i] : NULL);
    }
    return added;
}

/* Keeps the four heaviest. The joints were checked when the vertex was put in its rest pose. */
static bool bind_to_joints(const skin_maker *maker, const mm_placed_primitive *placed,
                           uint32_t index, mm_rig_vertex *vertex) {
    const uint32_t first = maker->skin_bindings[maker->model->scene.nodes[placed->node].skin] - 1;
    mm_influence found[4 * MM_MOST_JOINT_SETS];
    const size_t count = mm_primitive_influences(placed->primitive, index, found);
    double total = 0;
    for (size_t i = 0; i < count && i < MM_BONES_PER_VERTEX; i++) {
        total += found[i].weight;
    }
    for (size_t i = 0; i < MM_BONES_PER_VERTEX; i++) {
        vertex->bindings[i] = (uint16_t)(first + (uint32_t)found[i < count ? i : 0].joint);
        vertex->weights[i] = i < count ? (float)(found[i].weight / total) : 0;
    }
    return count <= MM_BONES_PER_VERTEX ||
           mm_model_omit(maker->model, "a vertex's bones past its four heaviest, once it is posed");
}

/* A normal that was made for the rest pose goes back by the transpose of the vertex's matrix. */
static mm_vector unposed_normal(const skin_maker *maker, const mm_rig_vertex *vertex,
                                mm_vector normal) {
    mm_vector sum = {0, 0, 0};
    for (size_t i = 0; i < MM_BONES_PER_VERTEX; i++) {
        const mm_bone_binding *binding = &maker->rig->bindings.items[vertex->bindings[i]];
        mm_affine matrix;
        mm_affine_product(&matrix, &maker->rest[binding->bone], &binding->inverse_bind);
        const mm_vector back = {mm_vector_dot(mm_affine_column(&matrix, 0), normal),
                                mm_vector_dot(mm_affine_column(&matrix, 1), normal),
                                mm_vector_dot(mm_affine_column(&matrix, 2), normal)};
        sum = mm_vector_add(sum, mm_vector_scale(back, vertex->weights[i]));
    }
    return mm_vector_normalise(&sum) ? sum : normal;
}

static bool bind_vertex(const skin_maker *maker, size_t number, mm_rig_vertex *vertex) {
    uint32_t index;
    const mm_placed_primitive *placed = find_source(maker, number, &index);
    const mm_model_primitive *primitive = placed->primitive;
    *vertex = (mm_rig_vertex){.weights = {1}};
    if (!mm_primitive_is_skinned(primitive, &maker->model->scene.nodes[placed->node])) {
        vertex->bindings[0] = (uint16_t)(maker->node_bindings[placed->node] - 1 + placed->copy);
    } else if (!bind_to_joints(maker, placed, index, vertex)) {
        return false;
    }
    const mm_vector position = mm_attribute_vector(&primitive->positions, index);
    mm_vector normal = mm_attribute_vector(&primitive->normals, index);
    if (!mm_vector_normalise(&normal)) {
        normal =
            unposed_normal(maker, vertex, mm_vertex_normal(&maker->mesh->vertices.items[number]));
    }
    const mm_vertex bound = mm_vertex_make(position, normal, 0, 0);
    memcpy(vertex->position, bound.position, sizeof bound.position);
    memcpy(vertex->normal, bound.normal, sizeof bound.normal);
    return true;
}

/* ---- Morph targets ---- */

/* False if the target leaves the vertex as it is. What is not finite counts as 0. */
static bool read_delta(const mm_morph_target *target, uint32_t index, mm_morph_delta *delta) {
    const mm_vertex moves = mm_vertex_make(mm_attribute_vector(&target->positions, index),
                                           mm_attribute_vector(&target->normals, index), 0, 0);
    bool moves_it = false;
    for (size_t axis = 0; axis < 3; axis++) {
        delta->position[axis] = isfinite(moves.position[axis]) ? moves.position[axis] : 0;
        delta->normal[axis] = isfinite(moves.normal[axis]) ? moves.normal[axis] : 0;
        moves_it = moves_it || delta->position[axis] != 0 || delta->normal[axis] != 0;
    }
    return moves_it;
}

/* Counts each target's deltas, and writes them too if `lists` is not NULL. */
static void find_deltas(const skin_maker *maker, mm_morph_delta *const *lists) {
    for (uint32_t vertex = 0; vertex < maker->mesh->vertices.count; vertex++) {
        uint32_t index;
        const mm_placed_primitive *placed = find_source(maker, vertex, &index);
        for (size_t i = 0; i < placed->primitive->target_count; i++) {
            const size_t morph = maker->first_morphs[placed->node] + i;
            mm_morph_delta delta = {.vertex = vertex};
            if (read_delta(&placed->primitive->targets[i], index, &delta)) {
                const size_t place = maker->rig->morphs.items[morph].delta_count++;
                if (lists) {
                    lists[morph][place] = delta;
                }
            }
        }
    }
}

static bool add_deltas(const skin_maker *maker) {
    mm_rig *rig = maker->rig;
    mm_morph_delta **lists =
        mm_model_room(maker->model, rig->morphs.count, sizeof(mm_morph_delta *));
    if (!lists) {
        return false;
    }
    find_deltas(maker, NULL);
    for (size_t i = 0; i < rig->morphs.count; i++) {
        mm_morph *morph = &rig->morphs.items[i];
        morph->deltas = lists[i] =
            mm_rig_room(&maker->model->asset, rig, morph->delta_count, sizeof **lists);
        morph->delta_count = 0;
        if (!lists[i]) {
            return false;
        }
    }
    find_deltas(maker, lists);
    return true;
}

bool mm_rig_add_skin(mm_model *model, mm_rig *rig, const uint32_t *first_morphs,
                     const mm_mesh *mesh) {
    const mm_model_scene *scene = &model->scene;
    const size_t count = mesh->vertices.count;
    skin_maker maker = {.model = model, .rig = rig, .mesh = mesh, .first_morphs = first_morphs};
    maker.node_bindings =
        mm_model_room(model, scene->node_count + scene->skin_count, sizeof(uint32_t));
    maker.rest =
        maker.node_bindings ? mm_model_room(model, scene->node_count, sizeof(mm_affine)) : NULL;
    if (!maker.rest) {
        return false;
    }
    maker.skin_bindings = maker.node_bindings + scene->node_count;
    for (size_t i = 0; i < scene->node_count; i++) {
        maker.rest[i] = scene->nodes[i].world;
    }
    bool added = (mm_asset_budget_take(model->asset.importer->budget,
                                       (uint64_t)count * sizeof(mm_rig_vertex)) ||
                  mm_asset_pass_limit(&model->asset, MM_LIMIT_ASSETS)) &&
                 (mm_array_reserve(&rig->vertices, count) || mm_asset_no_memory(&model->asset));
    for (size_t i = 0; added && i < model->placed.count; i++) {
        added = add_bindings(&maker, &model->placed.items[i]);
    }
    for (; added && rig->vertices.count < count; rig->vertices.count++) {
        added = bind_vertex(&maker, rig->vertices.count, &rig->vertices.items[rig->vertices.count]);
    }
    return added && add_deltas(&maker);
}

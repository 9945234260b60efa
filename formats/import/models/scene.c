/* A tree of nodes, flattened into one mesh. */
#include "formats/import/models/model.h"

mm_model_node mm_model_plain_node(void) {
    return (mm_model_node){.name = "",
                           .parent = MM_NO_INDEX,
                           .matrix = mm_affine_identity(),
                           .transform = {.rotation = {.w = 1}, .scale = {1, 1, 1}},
                           .skin = MM_NO_INDEX,
                           .instance_count = 1};
}

static void place_node(mm_model_node *nodes, uint32_t index) {
    mm_model_node *node = &nodes[index];
    const mm_affine moved = mm_transform_matrix(&node->transform);
    node->world = mm_affine_multiply(&node->matrix, &moved);
    if (node->parent != MM_NO_INDEX) {
        node->world = mm_affine_multiply(&nodes[node->parent].world, &node->world);
        node->is_shown = node->is_shown || nodes[node->parent].is_shown;
    }
}

/* Climbs from each node to one that is placed, and places those between on the way back. A tree can
 * be deeper than the C stack, so this does not recurse. */
static bool place_nodes(mm_model *model) {
    mm_model_node *nodes = model->scene.nodes;
    const size_t count = model->scene.node_count;
    bool *placed = mm_model_room(model, count, sizeof *placed);
    uint32_t *path = placed ? mm_model_room(model, count, sizeof *path) : NULL;
    for (uint32_t start = 0; path && start < count; start++) {
        size_t depth = 0;
        for (uint32_t at = start; at != MM_NO_INDEX && !placed[at]; at = nodes[at].parent) {
            if (depth == count) {
                return mm_asset_fail(&model->asset,
                                     "its nodes form a cycle: node %u is inside itself",
                                     (unsigned)at);
            }
            path[depth++] = at;
        }
        while (depth-- > 0) {
            place_node(nodes, path[depth]);
            placed[path[depth]] = true;
        }
    }
    return path != NULL;
}

/* A few nodes can show one large mesh a great many times, so the whole is weighed first. This also
 * finds the most vertices that any primitive has. */
static bool admit_scene(const mm_model *model, uint32_t *most_vertices) {
    double bytes = 0;
    const double most = (double)mm_asset_budget_left(model->asset.importer->budget);
    for (size_t i = 0; bytes <= most && i < model->scene.node_count; i++) {
        const mm_model_node *node = &model->scene.nodes[i];
        for (size_t n = 0; node->is_shown && n < node->primitive_count; n++) {
            const uint64_t indices = mm_primitive_index_count(&node->primitives[n]);
            const uint32_t vertices = node->primitives[n].positions.count;
            const uint64_t used = vertices < indices ? vertices : indices;
            bytes +=
                (double)mm_mesh_bytes(used > 0 ? used : 1, indices) * (double)node->instance_count;
            *most_vertices = vertices > *most_vertices ? vertices : *most_vertices;
        }
    }
    return bytes <= most || mm_asset_pass_limit(&model->asset, MM_LIMIT_ASSETS);
}

/* For each skin, the matrices that take a vertex from the bind pose to where each joint stands. */
static mm_affine **pose_skins(mm_model *model) {
    const mm_model_scene *scene = &model->scene;
    mm_affine **poses = mm_model_room(model, scene->skin_count, sizeof(mm_affine *));
    for (size_t i = 0; poses && i < scene->skin_count; i++) {
        const mm_skin *skin = &scene->skins[i];
        poses[i] = mm_model_room(model, skin->count, sizeof(mm_affine));
        if (!poses[i]) {
            return NULL;
        }
        for (size_t joint = 0; joint < skin->count; joint++) {
            poses[i][joint] = mm_affine_multiply(&scene->nodes[skin->joints[joint]].world,
                                                 &skin->inverse_binds[joint]);
        }
    }
    return poses;
}

/* Numbers the primitive's vertices, so that the rig can find out where each of the mesh's came
 * from. */
static bool remember_place(mm_model *model, const mm_model_primitive *primitive, size_t copy,
                           mm_placement *placement) {
    placement->first_source = (uint32_t)model->source_count + 1;
    model->source_count += primitive->positions.count;
    if (model->source_count >= UINT32_MAX) {
        return mm_asset_pass_limit(&model->asset, MM_LIMIT_ASSETS);
    }
    const mm_placed_primitive placed = {primitive, (uint32_t)(placement->node - model->scene.nodes),
                                        (uint32_t)copy, placement->first_source};
    return mm_array_push(&model->placed, placed) || mm_asset_no_memory(&model->asset);
}

static bool add_node(mm_model *model, const mm_model_node *node, mm_affine *const *poses,
                     uint32_t *welded) {
    mm_placement placement = {.node = node, .matrix = node->world};
    if (node->skin != MM_NO_INDEX) {
        placement.joints = poses[node->skin];
        placement.joint_count = model->scene.skins[node->skin].count;
    }
    for (size_t i = 0; i < node->primitive_count; i++) {
        for (size_t copy = 0; copy < node->instance_count; copy++) {
            if (node->instances) {
                placement.matrix = mm_affine_multiply(&node->world, &node->instances[copy]);
            }
            if ((model->asset.importer->poses_meshes &&
                 !remember_place(model, &node->primitives[i], copy, &placement)) ||
                !mm_model_add_primitive(model, &node->primitives[i], &placement, welded)) {
                return false;
            }
        }
    }
    return true;
}

bool mm_model_add_scene(mm_model *model) {
    uint32_t most_vertices = 0;
    if (model->wants_only_motion) {
        return place_nodes(model);
    }
    if (!place_nodes(model) || !admit_scene(model, &most_vertices)) {
        return false;
    }
    mm_affine *const *poses = pose_skins(model);
    uint32_t *welded = poses ? mm_model_room(model, most_vertices, sizeof *welded) : NULL;
    if (!welded) {
        return false;
    }
    memset(welded, 0xff, most_vertices * sizeof *welded);
    for (size_t i = 0; i < model->scene.node_count; i++) {
        const mm_model_node *node = &model->scene.nodes[i];
        if (node->is_shown && !add_node(model, node, poses, welded)) {
            return false;
        }
    }
    return true;
}

/* A glTF's nodes, skins and animations, as the model's scene. */
#include "formats/import/models/gltf.h"

#include <float.h>
#include <math.h>

static bool fail_at_node(const mm_gltf_reader *gltf, size_t node, const char *cause) {
    return mm_asset_fail(&gltf->model->asset, "the file is damaged: node %zu %s", node, cause);
}

static bool has_node(const mm_gltf_reader *gltf, uint32_t node) {
    return mm_gltf_has(gltf, "node", node, gltf->document->nodes.count);
}

/* glTF lists a matrix column by column. */
static mm_affine matrix_of(const float columns[16]) {
    mm_affine matrix;
    for (size_t i = 0; i < 12; i++) {
        matrix.row[i % 3][i / 3] = columns[4 * (i / 3) + i % 3];
    }
    return matrix;
}

/* Each list may be NULL. */
static mm_transform transform_of(const float *move, const float *turn, const float *scale) {
    mm_transform transform = mm_model_plain_node().transform;
    if (move) {
        transform.translation = (mm_vector){move[0], move[1], move[2]};
    }
    if (turn) {
        const mm_quaternion given = {{turn[0], turn[1], turn[2]}, turn[3]};
        const double square = mm_quaternion_dot(given, given);
        /* One that is only rounded, such as 0.707, stays as it is, as in other viewers. */
        if (square > 0) {
            transform.rotation = fabs(square - 1) < 0.01 ? given : mm_quaternion_normalised(given);
        }
    }
    if (scale) {
        transform.scale = (mm_vector){scale[0], scale[1], scale[2]};
    }
    return transform;
}

/* ---- Nodes ---- */

/* False unless there are none, or `count` that floats can hold. */
static bool narrow(mm_gltf_numbers from, float *numbers, size_t count) {
    for (size_t i = 0; from.count == count && i < count; i++) {
        if (!(fabs(from.items[i]) <= FLT_MAX)) {
            return false;
        }
        numbers[i] = (float)from.items[i];
    }
    return from.count == 0 || from.count == count;
}

static bool read_place(const mm_gltf_node *from, mm_model_node *node) {
    float columns[16] = {[0] = 1, [5] = 1, [10] = 1};
    float move[3] = {0};
    float turn[4] = {0};
    float scale[3] = {1, 1, 1};
    if (!narrow(from->matrix, columns, 16) || !narrow(from->translation, move, 3) ||
        !narrow(from->rotation, turn, 4) || !narrow(from->scale, scale, 3)) {
        return false;
    }
    node->matrix = matrix_of(columns);
    node->transform = transform_of(move, turn, scale);
    return true;
}

/* EXT_mesh_gpu_instancing. */
static bool read_instances(mm_gltf_reader *gltf, size_t index, mm_model_node *node) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const mm_gltf_attributes named = gltf->document->nodes.items[index].instancing;
    mm_attribute lists[3];
    size_t found = 0;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t width = i == 1 ? 4 : 3;
        if (!mm_gltf_read_floats(gltf, mm_gltf_find_attribute(named, names[i]), width, width,
                                 &lists[i])) {
            return false;
        }
        if (lists[i].values && found++ > 0 && lists[i].count != node->instance_count) {
            return fail_at_node(gltf, index, "has lists of instances that differ in length");
        }
        node->instance_count = lists[i].values ? lists[i].count : node->instance_count;
    }
    if (found < named.count &&
        !mm_model_omit(gltf->model, "the other attributes of its instances")) {
        return false;
    }
    mm_affine *instances = mm_model_room(gltf->model, node->instance_count, sizeof *instances);
    for (size_t copy = 0; instances && copy < node->instance_count; copy++) {
        const float *items[3];
        for (size_t i = 0; i < 3; i++) {
            items[i] = lists[i].values ? lists[i].values + copy * lists[i].width : NULL;
        }
        const mm_transform transform = transform_of(items[0], items[1], items[2]);
        instances[copy] = mm_transform_matrix(&transform);
    }
    node->instances = instances;
    return instances != NULL;
}

/* `meshes` has the primitives of each mesh that has been read. */
static bool read_node_mesh(mm_gltf_reader *gltf, size_t index, const mm_model_primitive **meshes) {
    const mm_gltf_document *document = gltf->document;
    const mm_gltf_node *from = &document->nodes.items[index];
    mm_model_node *node = &gltf->model->scene.nodes[index];
    if (!mm_gltf_has(gltf, "mesh", from->mesh, document->meshes.count) ||
        (from->skin != MM_GLTF_NONE &&
         !mm_gltf_has(gltf, "skin", from->skin, document->skins.count))) {
        return false;
    }
    const mm_gltf_mesh *mesh = &document->meshes.items[from->mesh];
    if (!meshes[from->mesh]) {
        meshes[from->mesh] = mm_gltf_read_mesh(gltf, mesh);
    }
    const mm_gltf_numbers given = from->weights.count > 0 ? from->weights : mesh->weights;
    double *weights =
        meshes[from->mesh] ? mm_model_room(gltf->model, given.count, sizeof *weights) : NULL;
    if (!weights) {
        return false;
    }
    for (size_t i = 0; i < given.count; i++) {
        weights[i] = given.items[i];
    }
    node->primitives = meshes[from->mesh];
    node->primitive_count = mesh->primitives.count;
    node->skin = from->skin;
    node->morph_weights = weights;
    node->morph_weight_count = given.count;
    return from->instancing.count == 0 || read_instances(gltf, index, node);
}

static bool read_node(mm_gltf_reader *gltf, uint32_t index, const mm_model_primitive **meshes) {
    const mm_gltf_node *from = &gltf->document->nodes.items[index];
    mm_model_node *nodes = gltf->model->scene.nodes;
    for (size_t i = 0; i < from->children.count; i++) {
        const uint32_t child = from->children.items[i];
        if (!has_node(gltf, child)) {
            return false;
        }
        if (nodes[child].parent != MM_NO_INDEX && nodes[child].parent != index) {
            return fail_at_node(gltf, child, "has two parents, or is part of a cycle");
        }
        nodes[child].parent = index;
    }
    if (!read_place(from, &nodes[index])) {
        return fail_at_node(gltf, index, "has an unsound matrix, translation, rotation or scale");
    }
    nodes[index].name = mm_model_copy_text(gltf->model, mm_span_of_text(from->name));
    return nodes[index].name && (from->mesh == MM_GLTF_NONE || read_node_mesh(gltf, index, meshes));
}

static bool read_nodes(mm_gltf_reader *gltf) {
    mm_model_scene *scene = &gltf->model->scene;
    const size_t count = gltf->document->nodes.count;
    const mm_model_primitive **meshes =
        mm_model_room(gltf->model, gltf->document->meshes.count, sizeof(mm_model_primitive *));
    scene->nodes = meshes ? mm_model_room(gltf->model, count, sizeof *scene->nodes) : NULL;
    if (!scene->nodes) {
        return false;
    }
    for (; scene->node_count < count; scene->node_count++) {
        scene->nodes[scene->node_count] = mm_model_plain_node();
        scene->nodes[scene->node_count].is_shown = gltf->document->scenes.count == 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!read_node(gltf, i, meshes)) {
            return false;
        }
    }
    return true;
}

/* The scene that the file names, or else its first. With none at all, every node is shown. */
static bool choose_scene(mm_gltf_reader *gltf) {
    const mm_gltf_document *document = gltf->document;
    const uint32_t chosen = document->scene != MM_GLTF_NONE ? document->scene : 0;
    if (document->scenes.count == 0) {
        return true;
    }
    if (!mm_gltf_has(gltf, "scene", chosen, document->scenes.count)) {
        return false;
    }
    const mm_gltf_indices roots = document->scenes.items[chosen];
    for (size_t i = 0; i < roots.count; i++) {
        if (!has_node(gltf, roots.items[i])) {
            return false;
        }
        gltf->model->scene.nodes[roots.items[i]].is_shown = true;
    }
    return document->scenes.count == 1 || mm_model_omit(gltf->model, "its other scenes");
}

/* ---- Skins ---- */

static bool read_skin(mm_gltf_reader *gltf, const mm_gltf_skin *from, mm_skin *skin) {
    const size_t count = from->joints.count;
    mm_attribute given;
    if (!mm_gltf_read_floats(gltf, from->inverse_binds, 16, 16, &given)) {
        return false;
    }
    if (given.values && given.count < count) {
        return mm_asset_fail(
            &gltf->model->asset,
            "the file is damaged: a skin has more joints than inverse bind matrices");
    }
    uint32_t *joints = mm_model_room(gltf->model, count, sizeof *joints);
    mm_affine *binds = joints ? mm_model_room(gltf->model, count, sizeof *binds) : NULL;
    for (size_t i = 0; binds && i < count; i++) {
        joints[i] = from->joints.items[i];
        binds[i] = given.values ? matrix_of(given.values + 16 * i) : mm_affine_identity();
        if (!has_node(gltf, joints[i])) {
            return false;
        }
    }
    *skin = (mm_skin){joints, binds, count};
    return binds != NULL;
}

/* ---- Animations ---- */

static bool read_channel(mm_gltf_reader *gltf, const mm_gltf_channel *from, mm_model_clip *clip) {
    static const struct {
        const char *name;
        uint32_t width;
    } paths[] = {{"translation", 3}, {"rotation", 4}, {"scale", 3}, {"weights", 1}};
    mm_clip_channel channel = {.node = from->node};
    while (channel.path < MM_COUNT_OF(paths) && strcmp(paths[channel.path].name, from->path) != 0) {
        channel.path++;
    }
    if (channel.path == MM_COUNT_OF(paths) || from->node == MM_GLTF_NONE) {
        return true; /* it belongs to an extension, which has been named */
    }
    channel.interpolation = strcmp(from->interpolation, "STEP") == 0 ? MM_INTERPOLATE_STEP
                            : strcmp(from->interpolation, "CUBICSPLINE") == 0
                                ? MM_INTERPOLATE_CUBIC
                                : MM_INTERPOLATE_LINEAR;
    const uint32_t width = paths[channel.path].width;
    if (!has_node(gltf, from->node) ||
        !mm_gltf_read_floats(gltf, from->input, 1, 1, &channel.times) ||
        !mm_gltf_read_floats(gltf, from->output, width, width, &channel.values)) {
        return false;
    }
    const uint64_t keys =
        (uint64_t)channel.times.count * (channel.interpolation == MM_INTERPOLATE_CUBIC ? 3 : 1);
    if (keys == 0 || channel.values.count < keys) {
        return mm_model_omit(gltf->model, "a channel of animation that has too few keys");
    }
    clip->channels[clip->channel_count++] = channel;
    return true;
}

static bool read_clip(mm_gltf_reader *gltf, const mm_gltf_animation *from, mm_model_clip *clip) {
    clip->name = mm_model_copy_text(gltf->model, mm_span_of_text(from->name));
    clip->channels = clip->name
                         ? mm_model_room(gltf->model, from->channels.count, sizeof *clip->channels)
                         : NULL;
    for (size_t i = 0; clip->channels && i < from->channels.count; i++) {
        if (!read_channel(gltf, &from->channels.items[i], clip)) {
            return false;
        }
    }
    return clip->channels != NULL;
}

bool mm_gltf_read_scene(mm_gltf_reader *gltf) {
    const mm_gltf_document *document = gltf->document;
    mm_model *model = gltf->model;
    mm_model_scene *scene = &model->scene;
    scene->follows_gltf = true;
    model->builder.smoothing = MM_FLAT; /* as glTF asks, where there are no normals */
    scene->skins = mm_model_room(model, document->skins.count, sizeof(mm_skin));
    scene->clips = scene->skins
                       ? mm_model_room(model, document->animations.count, sizeof(mm_model_clip))
                       : NULL;
    bool read = scene->clips && read_nodes(gltf) && choose_scene(gltf);
    for (size_t i = 0; read && i < document->skins.count; i++) {
        read = read_skin(gltf, &document->skins.items[i], &scene->skins[scene->skin_count++]);
    }
    for (size_t i = 0; read && i < document->animations.count; i++) {
        read = read_clip(gltf, &document->animations.items[i], &scene->clips[scene->clip_count++]);
    }
    return read && (!document->has_cameras || mm_model_omit(model, "its cameras"));
}

/* Deformations as glTF's skins and morph targets, with their animation. */
#include "formats/export/gltf_parts.h"

/* Every draw of one rig has the same vertices and bind matrices. */
typedef struct rig_key {
    uint64_t kind;
    uint64_t which;
} rig_key;

static size_t target_count(const mm_deformation *deformation) {
    return deformation->model ? mm_mesh_morph_count(deformation->model)
                              : deformation->targets.count;
}

/* ---- Vertices ---- */

/* glTF wants each joint once, joint 0 wherever the weight is 0, and a sum of 1 to the last digit.
 */
static void tidy_weights(const mm_rig_vertex *vertex, uint32_t joints[2], float weights[4]) {
    for (int i = 0; i < 4; i++) {
        int first = 0;
        while (vertex->bindings[first] != vertex->bindings[i]) {
            first++;
        }
        weights[first] += vertex->weights[i];
    }
    const double sum = (double)weights[0] + weights[1] + weights[2] + weights[3];
    for (int i = 0; i < 4; i++) {
        weights[i] = sum > 0 ? (float)(weights[i] / sum) : (float)(i == 0);
        joints[i / 2] |= (uint32_t)(weights[i] > 0 ? vertex->bindings[i] : 0) << (16 * (i % 2));
    }
}

static void add_joints_and_weights(mm_gltf *gltf, const mm_mesh *model) {
    const size_t count = mm_mesh_vertex_count(model);
    uint32_t *joints = mm_gltf_keep(gltf, count, 2 * sizeof *joints);
    float *weights = mm_gltf_keep(gltf, count, 4 * sizeof *weights);
    if (!joints || !weights) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        tidy_weights(&mm_mesh_rig_vertices(model)[i], &joints[2 * i], &weights[4 * i]);
    }
    mm_gltf_append(gltf, (mm_gltf_span){joints, 8 * count, true});
    mm_gltf_add_accessor(gltf, (mm_gltf_accessor){.count = count, .width = 4, .is_short = true});
    mm_gltf_end_view(gltf, MM_GLTF_VERTICES);
    mm_gltf_add_attribute(gltf, weights, count, 4, false);
}

/* In the form of a block's targets. NULL when memory runs out. */
static const float *spread_morph(mm_gltf *gltf, const mm_mesh *model, size_t morph) {
    const size_t count = mm_mesh_vertex_count(model);
    size_t delta_count = 0;
    const mm_morph_delta *deltas = mm_mesh_morph_deltas(model, morph, &delta_count);
    float *target = mm_gltf_keep(gltf, count, 6 * sizeof *target);
    for (size_t i = 0; target && i < delta_count; i++) {
        const mm_morph_delta *delta = &deltas[i];
        memcpy(&target[3 * (size_t)delta->vertex], delta->position, sizeof delta->position);
        memcpy(&target[3 * (count + delta->vertex)], delta->normal, sizeof delta->normal);
    }
    return target;
}

/* Gives the first of some accessors in a row: a rig's joints and weights, and then the positions
 * and normals of each target. */
static uint32_t accessors_for(mm_gltf *gltf, const mm_deformation *deformation) {
    const mm_mesh *model = deformation->model;
    const rig_key key = {MM_SHARED_DEFORMATION, model ? (uintptr_t)model : (uintptr_t)deformation};
    const uint32_t known = mm_gltf_recall(gltf, &key, sizeof key);
    if (known != MM_NO_INDEX) {
        return known;
    }
    const uint32_t first = gltf->counts[MM_GLTF_ACCESSORS];
    const size_t count = mm_mesh_vertex_count(model ? model : deformation->first);
    if (model) {
        add_joints_and_weights(gltf, model);
    }
    for (size_t i = 0; i < target_count(deformation); i++) {
        const float *target = model ? spread_morph(gltf, model, i) : deformation->targets.items[i];
        if (target) {
            mm_gltf_add_attribute(gltf, target, count, 3, true);
            mm_gltf_add_attribute(gltf, target + 3 * count, count, 3, false);
        }
    }
    return mm_gltf_remember(gltf, &key, sizeof key, first);
}

void mm_gltf_put_deformation(mm_gltf *gltf, cJSON *primitive, cJSON *attributes,
                             const mm_deformation *deformation) {
    uint32_t accessor = accessors_for(gltf, deformation);
    if (deformation->model) {
        mm_gltf_put_whole(gltf, attributes, "JOINTS_0", accessor++);
        mm_gltf_put_whole(gltf, attributes, "WEIGHTS_0", accessor++);
    }
    const size_t count = target_count(deformation);
    cJSON *targets =
        count > 0 ? mm_gltf_put(gltf, primitive, "targets", cJSON_CreateArray()) : NULL;
    for (size_t i = 0; i < count; i++) {
        cJSON *target = mm_gltf_put(gltf, targets, NULL, cJSON_CreateObject());
        mm_gltf_put_whole(gltf, target, "POSITION", accessor++);
        mm_gltf_put_whole(gltf, target, "NORMAL", accessor++);
    }
}

void mm_gltf_put_target_names(mm_gltf *gltf, cJSON *mesh, const mm_deformation *deformation) {
    const mm_mesh *model = deformation->model;
    if (model && mm_mesh_morph_count(model) > 0) {
        cJSON *extras = mm_gltf_put(gltf, mesh, "extras", cJSON_CreateObject());
        cJSON *names = mm_gltf_put(gltf, extras, "targetNames", cJSON_CreateArray());
        for (size_t i = 0; i < mm_mesh_morph_count(model); i++) {
            mm_gltf_put_text(gltf, names, NULL, mm_mesh_morph_name(model, i));
        }
    }
}

/* ---- Animation ---- */

static void animate(mm_gltf *gltf, const mm_exporter *exporter, const mm_deformation *deformation,
                    const char *path, const float *keys, size_t count, size_t width) {
    const uint32_t key[] = {MM_SHARED_SAMPLE_TIMES, deformation->number};
    uint32_t input = mm_gltf_recall(gltf, key, sizeof key);
    const size_t sample_count = deformation->samples.count;
    float *times = input == MM_NO_INDEX ? mm_gltf_keep(gltf, sample_count, sizeof *times) : NULL;
    if (times) {
        for (size_t i = 0; i < sample_count; i++) {
            times[i] = (float)mm_sample_time(exporter->options, deformation->samples.items[i]);
        }
        input =
            mm_gltf_remember(gltf, key, sizeof key, mm_gltf_add_times(gltf, times, sample_count));
    }
    const uint32_t output = mm_gltf_add_values(gltf, keys, count, width);
    mm_gltf_add_channel(gltf, path, input, output, "LINEAR");
}

void mm_gltf_animate_targets(mm_gltf *gltf, const mm_exporter *exporter,
                             const mm_deformation *deformation) {
    const size_t targets = target_count(deformation);
    const size_t count = targets * deformation->samples.count;
    if (count == 0) {
        return;
    }
    const float *keys = deformation->morph_weights.items;
    if (!deformation->model) {
        float *weights = mm_gltf_keep(gltf, count, sizeof *weights);
        for (size_t i = 0; weights && i < deformation->shown.count; i++) {
            if (deformation->shown.items[i] > 0) {
                weights[i * targets + deformation->shown.items[i] - 1] = 1;
            }
        }
        keys = weights;
    }
    animate(gltf, exporter, deformation, "weights", keys, count, 1);
}

/* Exactly of length 1, as glTF asks, and on the side of the key before, if there is one. */
static void tidy_rotation(float *key, const float *before) {
    mm_quaternion q = mm_quaternion_normalised((mm_quaternion){{key[0], key[1], key[2]}, key[3]});
    q = before
            ? mm_quaternion_beside(q, (mm_quaternion){{before[0], before[1], before[2]}, before[3]})
            : q;
    memcpy(key, (float[]){(float)q.axis.x, (float)q.axis.y, (float)q.axis.z, (float)q.w},
           4 * sizeof *key);
}

static void put_bone_channel(mm_gltf *gltf, const mm_exporter *exporter, cJSON *node,
                             const mm_deformation *deformation, size_t bone, mm_property property) {
    const size_t width = mm_property_width(property);
    const size_t stride = width * mm_mesh_bone_count(deformation->model);
    const float *first = &deformation->keys[property].items[bone * width];
    bool moves = false;
    for (size_t i = 0; i < deformation->samples.count * width; i++) {
        moves |= first[i / width * stride + i % width] != first[i % width];
    }
    const size_t count = moves ? deformation->samples.count : 1;
    float *keys = mm_gltf_keep(gltf, count, width * sizeof *keys);
    if (!keys) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(&keys[i * width], &first[i * stride], width * sizeof *keys);
        if (property == MM_ROTATION) {
            tidy_rotation(&keys[i * width], i > 0 ? &keys[(i - 1) * width] : NULL);
        }
    }
    mm_gltf_put_floats(gltf, node, mm_property_name(property), keys, width);
    if (moves) {
        animate(gltf, exporter, deformation, mm_property_name(property), keys, count, width);
    }
}

/* ---- Skins ---- */

/* A skin may list a node only once, so a bone's later bindings each get a node inside it. */
static bool repeats_bone(const mm_mesh *model, size_t binding) {
    for (size_t i = binding; i-- > 0;) {
        if (mm_mesh_binding(model, i, NULL) == mm_mesh_binding(model, binding, NULL)) {
            return true;
        }
    }
    return false;
}

uint32_t mm_gltf_rig_node_count(const mm_mesh *model) {
    size_t count = mm_mesh_bone_count(model) + 1;
    for (size_t i = 0; i < mm_mesh_binding_count(model); i++) {
        count += repeats_bone(model, i);
    }
    return (uint32_t)count;
}

static uint32_t bind_matrices_for(mm_gltf *gltf, const mm_mesh *model) {
    const rig_key key = {MM_SHARED_BIND_MATRICES, (uintptr_t)model};
    const uint32_t known = mm_gltf_recall(gltf, &key, sizeof key);
    float *columns = known == MM_NO_INDEX
                         ? mm_gltf_keep(gltf, mm_mesh_binding_count(model), 16 * sizeof *columns)
                         : NULL;
    if (!columns) {
        return known;
    }
    for (size_t i = 0; i < mm_mesh_binding_count(model); i++) {
        mm_mesh_binding(model, i, &columns[16 * i]);
    }
    mm_gltf_end_view(gltf, MM_GLTF_NO_TARGET); /* keys may not share a view with these */
    const uint32_t accessor = mm_gltf_add_values(gltf, columns, mm_mesh_binding_count(model), 16);
    mm_gltf_end_view(gltf, MM_GLTF_NO_TARGET);
    return mm_gltf_remember(gltf, &key, sizeof key, accessor);
}

static void put_child(mm_gltf *gltf, cJSON **children, uint32_t parent, uint32_t node) {
    children[parent] = children[parent] ? children[parent] : cJSON_CreateArray();
    mm_gltf_put_whole(gltf, children[parent], NULL, node);
}

/* Adds the skin, and lists each bone's children. It gives the count of further joints. */
static uint32_t add_skin(mm_gltf *gltf, const mm_mesh *model, uint32_t first, cJSON **children) {
    uint32_t parent = 0;
    for (uint32_t bone = 0; mm_mesh_bone(model, bone, &parent); bone++) {
        if (parent != MM_NO_INDEX) {
            put_child(gltf, children, parent, first + bone);
        }
    }
    cJSON *skin = cJSON_CreateObject();
    cJSON *joints = mm_gltf_put(gltf, skin, "joints", cJSON_CreateArray());
    uint32_t further = 0;
    for (size_t i = 0; i < mm_mesh_binding_count(model); i++) {
        const uint32_t bone = mm_mesh_binding(model, i, NULL);
        uint32_t node = first + bone;
        if (repeats_bone(model, i)) {
            node = first + (uint32_t)mm_mesh_bone_count(model) + further++;
            put_child(gltf, children, bone, node);
        }
        mm_gltf_put_whole(gltf, joints, NULL, node);
    }
    mm_gltf_put_whole(gltf, skin, "inverseBindMatrices", bind_matrices_for(gltf, model));
    mm_gltf_add(gltf, MM_GLTF_SKINS, skin);
    return further;
}

void mm_gltf_add_rig(mm_gltf *gltf, const mm_exporter *exporter, const mm_variant *variant) {
    const mm_deformation *deformation = variant->appearance.deformation;
    const mm_mesh *model = deformation->model;
    cJSON **children = mm_gltf_keep(gltf, mm_mesh_bone_count(model), sizeof(cJSON *));
    if (!children) {
        return;
    }
    const uint32_t further = add_skin(gltf, model, variant->gltf_bones, children);
    for (size_t bone = 0; bone < mm_mesh_bone_count(model); bone++) {
        cJSON *node = cJSON_CreateObject();
        mm_gltf_put_text(gltf, node, "name", mm_mesh_bone(model, bone, &(uint32_t){0}));
        for (mm_property property = 0; property < MM_INNER_ROTATION; property++) {
            put_bone_channel(gltf, exporter, node, deformation, bone, property);
        }
        if (children[bone]) {
            mm_gltf_put(gltf, node, "children", children[bone]);
        }
        mm_gltf_add(gltf, MM_GLTF_NODES, node);
    }
    for (uint32_t i = 0; i < further; i++) {
        cJSON *node = cJSON_CreateObject();
        mm_gltf_put_text(gltf, node, "name", "binding");
        mm_gltf_add(gltf, MM_GLTF_NODES, node);
    }
    cJSON *node = cJSON_CreateObject();
    mm_gltf_put_text(gltf, node, "name", mm_mesh_name(model));
    mm_gltf_put_whole(gltf, node, "mesh", variant->gltf_mesh);
    mm_gltf_put_whole(gltf, node, "skin", gltf->counts[MM_GLTF_SKINS] - 1);
    if (mm_mesh_morph_count(model) > 0) {
        mm_gltf_put_floats(gltf, node, "weights", deformation->morph_weights.items,
                           mm_mesh_morph_count(model));
        mm_gltf_animate_targets(gltf, exporter, deformation);
    }
    mm_gltf_add(gltf, MM_GLTF_NODES, node);
}

#include "formats/export/deformation.h"

mm_deformation *mm_deformation_new(const mm_exporter *exporter, const mm_solid *solid,
                                   uint32_t number) {
    const mm_mesh_key key = solid->appearance.mesh;
    const mm_mesh *mesh = solid->pose ? mm_program_mesh(exporter->program, key.number)
                                      : mm_shape_keep_mesh(exporter->shape);
    mm_deformation *deformation = mesh ? malloc(sizeof *deformation) : NULL;
    if (deformation) {
        *deformation = (mm_deformation){.number = number,
                                        .model = solid->pose ? mesh : NULL,
                                        .key = key,
                                        .first = solid->pose ? NULL : mesh};
    }
    return deformation;
}

void mm_deformation_free(mm_deformation *deformation) {
    for (size_t i = 0; i < MM_COUNT_OF(deformation->keys); i++) {
        free(deformation->keys[i].items);
    }
    free(deformation->morph_weights.items);
    free(deformation->samples.items);
    free(deformation->targets.items);
    free(deformation->shown.items);
    mm_arena_free(&deformation->arena);
    free(deformation);
}

static bool have_same_triangles(const mm_mesh *a, const mm_mesh *b) {
    bool same = mm_mesh_part_count(a) == mm_mesh_part_count(b) &&
                mm_mesh_vertex_count(a) == mm_mesh_vertex_count(b);
    for (size_t part = 0; same && part < mm_mesh_part_count(a); part++) {
        same = mm_mesh_part_triangle_count(a, part) == mm_mesh_part_triangle_count(b, part);
    }
    size_t count = 0;
    const uint32_t *indices[2] = {mm_mesh_indices(a, &count), mm_mesh_indices(b, &count)};
    return same && memcmp(indices[0], indices[1], count * sizeof(uint32_t)) == 0;
}

bool mm_deformation_fits(const mm_deformation *deformation, const mm_solid *solid) {
    if (deformation->model || solid->pose) {
        return deformation->model && solid->pose &&
               solid->appearance.mesh.number == deformation->key.number;
    }
    return have_same_triangles(deformation->first, solid->appearance.moving);
}

static bool add_pose(mm_deformation *deformation, const mm_model_pose *pose, uint64_t *bytes) {
    const float *values[] = {[MM_TRANSLATION] = pose->translations,
                             [MM_ROTATION] = pose->rotations,
                             [MM_SCALE] = pose->scales};
    for (mm_property property = 0; property < MM_INNER_ROTATION; property++) {
        const size_t count = mm_mesh_bone_count(deformation->model) * mm_property_width(property);
        if (!mm_array_append(&deformation->keys[property], values[property], count)) {
            return false;
        }
        *bytes += count * sizeof(float);
    }
    const size_t morphs = mm_mesh_morph_count(deformation->model);
    *bytes += morphs * sizeof(float);
    return mm_array_append(&deformation->morph_weights, pose->morph_weights, morphs);
}

/* Whether they are the first mesh's plus a target, which may be NULL for none. */
static bool has_shape(const mm_deformation *deformation, const mm_vertex *vertices,
                      const float *target) {
    const mm_vertex *first = mm_mesh_vertices(deformation->first);
    const size_t count = mm_mesh_vertex_count(deformation->first);
    for (size_t i = 0; i < 3 * count; i++) {
        const float move = vertices[i / 3].position[i % 3] - first[i / 3].position[i % 3];
        if (move != (target ? target[i] : 0)) {
            return false;
        }
    }
    return true;
}

static bool add_target(mm_deformation *deformation, const mm_vertex *vertices, uint64_t *bytes) {
    const size_t count = mm_mesh_vertex_count(deformation->first);
    float *target = mm_arena_zeroed(&deformation->arena, count, 6 * sizeof(float));
    if (!target || !mm_array_push(&deformation->targets, target)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const mm_vertex *from = &mm_mesh_vertices(deformation->first)[i];
        const mm_vertex *to = &vertices[i];
        for (size_t axis = 0; axis < 3; axis++) {
            target[3 * i + axis] = to->position[axis] - from->position[axis];
            target[3 * (count + i) + axis] = to->normal[axis] - from->normal[axis];
        }
    }
    /* Every sample gives every target a weight. */
    *bytes += (6 * count + deformation->samples.count) * sizeof(float);
    return true;
}

static bool add_shape(mm_deformation *deformation, const mm_vertex *vertices, uint64_t *bytes) {
    const size_t count = mm_mesh_vertex_count(deformation->first);
    const mm_vertex *first = mm_mesh_vertices(deformation->first);
    for (size_t i = 0; i < count; i++) {
        const mm_vertex *from = &first[i];
        const mm_vertex *to = &vertices[i];
        deformation->loses_paint |= memcmp(from->color, to->color, sizeof to->color) != 0 ||
                                    from->uv[0] != to->uv[0] || from->uv[1] != to->uv[1];
    }
    const size_t known = deformation->targets.count;
    const bool is_first = has_shape(deformation, vertices, NULL);
    const bool is_last =
        known > 0 && has_shape(deformation, vertices, deformation->targets.items[known - 1]);
    *bytes += known * sizeof(float);
    return (is_first || is_last || add_target(deformation, vertices, bytes)) &&
           mm_array_push(&deformation->shown, is_first ? 0 : (uint32_t)deformation->targets.count);
}

bool mm_deformation_add(mm_deformation *deformation, uint32_t sample, const mm_solid *solid,
                        uint64_t *bytes) {
    return mm_array_push(&deformation->samples, sample) &&
           (solid->pose
                ? add_pose(deformation, solid->pose, bytes)
                : add_shape(deformation, mm_mesh_vertices(solid->appearance.moving), bytes));
}

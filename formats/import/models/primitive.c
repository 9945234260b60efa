/* One primitive of a scene: morphed, skinned, moved to its place, and added to the mesh. */
#include "formats/import/models/model.h"

#include <math.h>

typedef struct poser {
    mm_model *model;
    const mm_model_primitive *primitive;
    const mm_placement *placement;
    mm_model_material *material;
    uint32_t *welded; /* the mesh's vertex for each of the primitive's that has a normal */
} poser;

/* ---- Strips, fans and loops, as lists ---- */

static mm_primitive kind_of(mm_topology topology) {
    return topology >= MM_TRIANGLE_LIST ? MM_TRIANGLES
           : topology >= MM_LINE_LIST   ? MM_LINES
                                        : MM_POINTS;
}

static uint32_t listed_count(const mm_model_primitive *primitive) {
    return primitive->indices ? primitive->index_count : primitive->positions.count;
}

static bool is_list(mm_topology topology) {
    return topology == MM_POINT_LIST || topology == MM_LINE_LIST || topology == MM_TRIANGLE_LIST;
}

/* Its triangles, lines or points. */
static uint32_t face_count(const mm_model_primitive *primitive) {
    const uint32_t size = mm_primitive_corners(kind_of(primitive->topology));
    const uint32_t count = listed_count(primitive);
    if (count < size || is_list(primitive->topology)) {
        return count / size;
    }
    return primitive->topology == MM_LINE_LOOP ? count : count + 1 - size;
}

uint64_t mm_primitive_index_count(const mm_model_primitive *primitive) {
    return (uint64_t)face_count(primitive) * mm_primitive_corners(kind_of(primitive->topology));
}

/* Where a corner of a face comes in the primitive's list. */
static uint32_t place_in_list(const mm_model_primitive *primitive, uint32_t face, uint32_t corner) {
    switch (primitive->topology) {
    case MM_LINE_LIST:
        return 2 * face + corner;
    case MM_TRIANGLE_LIST:
        return 3 * face + corner;
    case MM_LINE_LOOP:
        return (face + corner) % listed_count(primitive);
    case MM_TRIANGLE_STRIP: /* every other triangle would face backwards */
        return face + (face % 2 == 1 && corner < 2 ? 1 - corner : corner);
    case MM_TRIANGLE_FAN:
        return corner == 0 ? 0 : face + corner;
    default:
        return face + corner;
    }
}

static uint32_t listed_vertex(const mm_model_primitive *primitive, uint32_t place) {
    return primitive->indices ? primitive->indices[place] : place;
}

/* ---- Vertices ---- */

static const float *item(const mm_attribute *attribute, uint32_t index) {
    return attribute->values + (size_t)index * attribute->width;
}

static void add_weighted(mm_vector *sum, const mm_attribute *moves, uint32_t index, double weight) {
    *sum = mm_vector_add(*sum, mm_vector_scale(mm_attribute_vector(moves, index), weight));
}

size_t mm_primitive_influences(const mm_model_primitive *primitive, uint32_t index,
                               mm_influence found[4 * MM_MOST_JOINT_SETS]) {
    size_t count = 0;
    found[0] = (mm_influence){item(&primitive->joints[0], index)[0], 1};
    for (size_t set = 0; set < MM_MOST_JOINT_SETS; set++) {
        for (size_t i = 0; i < 4 && primitive->joints[set].values && primitive->weights[set].values;
             i++) {
            const float weight = item(&primitive->weights[set], index)[i];
            if (weight > 0 && isfinite(weight)) {
                size_t place = count++;
                for (; place > 0 && found[place - 1].weight < weight; place--) {
                    found[place] = found[place - 1];
                }
                found[place] = (mm_influence){item(&primitive->joints[set], index)[i], weight};
            }
        }
    }
    return count > 0 ? count : 1;
}

/* The weights are scaled to add up to 1. */
static bool blend_joints(const poser *pose, uint32_t index, mm_affine *matrix) {
    mm_influence found[4 * MM_MOST_JOINT_SETS];
    const size_t count = mm_primitive_influences(pose->primitive, index, found);
    double sum[3][4] = {{0}};
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(found[i].joint >= 0 && found[i].joint < (double)pose->placement->joint_count)) {
            return mm_asset_fail(&pose->model->asset, "a vertex uses a joint that its skin lacks");
        }
        const mm_affine *joint = &pose->placement->joints[(size_t)found[i].joint];
        for (size_t n = 0; n < 12; n++) {
            sum[n / 4][n % 4] += (double)found[i].weight * joint->row[n / 4][n % 4];
        }
        total += found[i].weight;
    }
    for (size_t n = 0; n < 12; n++) {
        matrix->row[n / 4][n % 4] = (float)(sum[n / 4][n % 4] / total);
    }
    return true;
}

static bool find_matrix(const poser *pose, uint32_t index, mm_affine *matrix) {
    *matrix = pose->placement->matrix;
    return !mm_primitive_is_skinned(pose->primitive, pose->placement->node) ||
           blend_joints(pose, index, matrix);
}

static mm_tangent turn_tangent(const mm_affine *matrix, mm_vector along, float sign) {
    along = mm_affine_direction(matrix, along);
    if (!mm_vector_normalise(&along)) {
        return (mm_tangent){{0, 0, 0}, 0};
    }
    const bool is_flipped = (sign < 0) != (mm_affine_determinant(matrix) < 0);
    return (mm_tangent){{(float)along.x, (float)along.y, (float)along.z},
                        is_flipped ? -1.0F : 1.0F};
}

static void read_uv(const poser *pose, uint32_t set, uint32_t index, double uv[2]) {
    const bool has_set = set < MM_MOST_UV_SETS && pose->primitive->uvs[set].values;
    const float *given = has_set ? item(&pose->primitive->uvs[set], index) : NULL;
    uv[0] = given ? given[0] : 0;
    uv[1] = !given ? 0 : pose->model->scene.follows_gltf ? 1.0 - given[1] : given[1];
}

static void read_color(const poser *pose, uint32_t index, uint8_t color[4]) {
    const mm_attribute *colors = &pose->primitive->colors;
    memset(color, UINT8_MAX, 4);
    for (size_t i = 0; i < colors->width; i++) {
        const float value = item(colors, index)[i];
        const bool is_linear = i < 3 && pose->model->scene.follows_gltf;
        color[i] = mm_color_byte(is_linear ? mm_color_to_srgb(value) : value);
    }
}

static bool pose_vertex(const poser *pose, uint32_t index, mm_corner *corner) {
    const mm_model_primitive *primitive = pose->primitive;
    const mm_model_node *node = pose->placement->node;
    mm_vector position = mm_attribute_vector(&primitive->positions, index);
    mm_vector normal = mm_attribute_vector(&primitive->normals, index);
    mm_vector tangent = mm_attribute_vector(&primitive->tangents, index);
    for (size_t i = 0; i < primitive->target_count && i < node->morph_weight_count; i++) {
        const double weight = node->morph_weights[i];
        if (weight != 0) {
            add_weighted(&position, &primitive->targets[i].positions, index, weight);
            add_weighted(&normal, &primitive->targets[i].normals, index, weight);
            add_weighted(&tangent, &primitive->targets[i].tangents, index, weight);
        }
    }
    mm_affine matrix;
    if (!find_matrix(pose, index, &matrix)) {
        return false;
    }
    mm_model_vertex vertex = {.position = mm_affine_point(&matrix, position)};
    if (primitive->normals.values) {
        vertex.normal = mm_affine_normal(&matrix, normal);
        if (primitive->tangents.values &&
            pose->material->material.maps[MM_MAP_NORMAL].texture != MM_NO_INDEX) {
            vertex.tangent = turn_tangent(&matrix, tangent, item(&primitive->tangents, index)[3]);
        }
    }
    double second[2];
    read_uv(pose, pose->material->first_set, index, vertex.uv);
    read_uv(pose, pose->material->second_set, index, second);
    vertex.second_uv = (mm_uv){{(float)second[0], (float)second[1]}};
    read_color(pose, index, vertex.color);
    const bool made = mm_model_make_corner(pose->model, pose->material, &vertex, corner);
    corner->source = pose->placement->first_source > 0 ? pose->placement->first_source + index : 0;
    return made;
}

/* ---- Faces ---- */

/* Leaves the vertex unwelded if it has no normal, since then that depends on the face. */
static bool weld_vertex(const poser *pose, uint32_t index) {
    if (pose->welded[index] != MM_NO_INDEX || !pose->primitive->normals.values) {
        return true;
    }
    mm_corner corner;
    return pose_vertex(pose, index, &corner) &&
           (mm_vertex_lacks_normal(&corner.vertex) ||
            mm_builder_vertex(&pose->model->builder, &corner, &pose->welded[index]) ||
            mm_model_builder_failed(pose->model));
}

static bool start_face(const poser *pose) {
    return mm_model_face(pose->model, pose->material, kind_of(pose->primitive->topology),
                         pose->primitive->normals.values != NULL);
}

static bool add_by_corners(const poser *pose, const uint32_t *indices, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        mm_corner corner;
        if (!pose_vertex(pose, indices[i], &corner)) {
            return false;
        }
        if (!mm_builder_corner(&pose->model->builder, &corner)) {
            return mm_model_builder_failed(pose->model);
        }
    }
    return start_face(pose); /* which closes this one */
}

static bool add_face(const poser *pose, uint32_t face, bool is_mirrored) {
    const uint32_t size = mm_primitive_corners(kind_of(pose->primitive->topology));
    uint32_t indices[3];
    uint32_t vertices[3];
    bool all_welded = true;
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t place = place_in_list(pose->primitive, face, is_mirrored ? size - 1 - i : i);
        indices[i] = listed_vertex(pose->primitive, place);
        if (!weld_vertex(pose, indices[i])) {
            return false;
        }
        vertices[i] = pose->welded[indices[i]];
        all_welded = all_welded && vertices[i] != MM_NO_INDEX;
    }
    if (!all_welded) {
        return add_by_corners(pose, indices, size);
    }
    return (mm_builder_indices(&pose->model->builder, vertices, size) ||
            mm_model_builder_failed(pose->model)) &&
           mm_model_go_on(pose->model);
}

static bool check_indices(mm_model *model, const mm_model_primitive *primitive) {
    for (uint32_t i = 0; primitive->indices && i < primitive->index_count; i++) {
        if (primitive->indices[i] >= primitive->positions.count) {
            return mm_asset_fail(
                &model->asset, "a face uses a vertex that it does not have: number %u, of %u",
                (unsigned)primitive->indices[i], (unsigned)primitive->positions.count);
        }
    }
    return mm_primitive_index_count(primitive) >= listed_count(primitive) ||
           mm_model_omit(model, "a face that has too few corners");
}

bool mm_model_add_primitive(mm_model *model, const mm_model_primitive *primitive,
                            const mm_placement *placement, uint32_t *welded) {
    if (!check_indices(model, primitive)) {
        return false;
    }
    const uint32_t count = face_count(primitive);
    if (count == 0) {
        return true;
    }
    const poser pose = {model, primitive, placement,
                        mm_model_use_material(model, primitive->material), welded};
    mm_affine matrix;
    if (!pose.material || !find_matrix(&pose, listed_vertex(primitive, 0), &matrix) ||
        !start_face(&pose)) {
        return false;
    }
    /* Under a mirror the corners come clockwise, so they are taken backwards. */
    const bool is_mirrored = mm_affine_determinant(&matrix) < 0;
    for (uint32_t face = 0; face < count; face++) {
        if (!add_face(&pose, face, is_mirrored)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < listed_count(primitive); i++) {
        welded[listed_vertex(primitive, i)] = MM_NO_INDEX;
    }
    return true;
}

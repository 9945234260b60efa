#include "formats/export/deformation.h"

#include "vm/geometry/moving.h"

mm_deformation *mm_deformation_new(const mm_solid *solid, uint32_t number) {
    mm_deformation *deformation = calloc(1, sizeof *deformation);
    if (!deformation) {
        return NULL;
    }
    deformation->number = number;
    if (solid->skinning) {
        deformation->rig = solid->skinning->pose->rig;
        return deformation;
    }
    const mm_moving_mesh *moving = solid->appearance.moving;
    const mm_mesh *copy = mm_mesh_copy(&deformation->arena, &moving->mesh);
    if (!copy) {
        mm_deformation_free(deformation);
        return NULL;
    }
    deformation->first =
        (mm_moving_mesh){.mesh = *copy, .has_clear_vertex = moving->has_clear_vertex};
    return deformation;
}

void mm_deformation_free(mm_deformation *deformation) {
    for (mm_pose_channel channel = 0; channel < MM_CHANNEL_COUNT; channel++) {
        free(deformation->keys[channel].items);
    }
    free(deformation->samples.items);
    free(deformation->targets.items);
    free(deformation->shown.items);
    mm_arena_free(&deformation->arena);
    free(deformation);
}

static bool have_same_triangles(const mm_mesh *a, const mm_mesh *b) {
    bool same = a->parts.count == b->parts.count;
    for (size_t i = 0; same && i < a->parts.count; i++) {
        same = a->parts.items[i].texture == b->parts.items[i].texture &&
               a->parts.items[i].index_count == b->parts.items[i].index_count;
    }
    return same && (a->parts.count == 0 || (a->vertices.count == b->vertices.count &&
                                            memcmp(a->indices.items, b->indices.items,
                                                   a->indices.count * sizeof(uint32_t)) == 0));
}

bool mm_deformation_fits(const mm_deformation *deformation, const mm_solid *solid) {
    if (deformation->rig || solid->skinning) {
        return solid->skinning && solid->skinning->pose->rig == deformation->rig;
    }
    return have_same_triangles(&deformation->first.mesh, &solid->appearance.moving->mesh);
}

static bool add_pose(mm_deformation *deformation, const mm_pose *pose, uint64_t *bytes) {
    for (mm_pose_channel channel = 0; channel < MM_CHANNEL_COUNT; channel++) {
        const size_t count = mm_rig_target_count(pose->rig, channel) * mm_channel_width(channel);
        if (!mm_array_append(&deformation->keys[channel], pose->channels[channel], count)) {
            return false;
        }
        *bytes += count * sizeof(float);
    }
    return true;
}

/* Whether the mesh is the first one plus a target, which may be NULL for none. */
static bool has_shape(const mm_deformation *deformation, const mm_mesh *mesh, const float *target) {
    const mm_mesh *first = &deformation->first.mesh;
    for (size_t i = 0; i < 3 * first->vertices.count; i++) {
        const float move = mesh->vertices.items[i / 3].position[i % 3] -
                           first->vertices.items[i / 3].position[i % 3];
        if (move != (target ? target[i] : 0)) {
            return false;
        }
    }
    return true;
}

static bool add_target(mm_deformation *deformation, const mm_mesh *mesh, uint64_t *bytes) {
    const size_t count = deformation->first.mesh.vertices.count;
    float *target = mm_arena_zeroed(&deformation->arena, count, 6 * sizeof(float));
    if (!target || !mm_array_push(&deformation->targets, target)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const mm_vertex *from = &deformation->first.mesh.vertices.items[i];
        const mm_vertex *to = &mesh->vertices.items[i];
        for (size_t axis = 0; axis < 3; axis++) {
            target[3 * i + axis] = to->position[axis] - from->position[axis];
            target[3 * (count + i) + axis] = to->normal[axis] - from->normal[axis];
        }
    }
    /* Every sample gives every target a weight. */
    *bytes += (6 * count + deformation->samples.count) * sizeof(float);
    return true;
}

static bool add_shape(mm_deformation *deformation, const mm_mesh *mesh, uint64_t *bytes) {
    const mm_mesh *first = &deformation->first.mesh;
    for (size_t i = 0; i < first->vertices.count; i++) {
        const mm_vertex *from = &first->vertices.items[i];
        const mm_vertex *to = &mesh->vertices.items[i];
        deformation->loses_paint |= memcmp(from->color, to->color, sizeof to->color) != 0 ||
                                    from->uv[0] != to->uv[0] || from->uv[1] != to->uv[1];
    }
    const size_t known = deformation->targets.count;
    const bool is_first = has_shape(deformation, mesh, NULL);
    const bool is_last =
        known > 0 && has_shape(deformation, mesh, deformation->targets.items[known - 1]);
    *bytes += known * sizeof(float);
    return (is_first || is_last || add_target(deformation, mesh, bytes)) &&
           mm_array_push(&deformation->shown, is_first ? 0 : (uint32_t)deformation->targets.count);
}

bool mm_deformation_add(mm_deformation *deformation, uint32_t sample, const mm_solid *solid,
                        uint64_t *bytes) {
    return mm_array_push(&deformation->samples, sample) &&
           (solid->skinning ? add_pose(deformation, solid->skinning->pose, bytes)
                            : add_shape(deformation, &solid->appearance.moving->mesh, bytes));
}

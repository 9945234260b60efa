#include "vm/geometry/skin.h"

#include "vm/geometry/mesh.h"

#include <math.h>

static void add_morph(const mm_morph *morph, float weight, mm_vertex *vertices) {
    for (size_t i = 0; weight != 0 && i < morph->delta_count; i++) {
        const mm_morph_delta *delta = &morph->deltas[i];
        for (size_t axis = 0; axis < 3; axis++) {
            vertices[delta->vertex].position[axis] += weight * delta->position[axis];
            vertices[delta->vertex].normal[axis] += weight * delta->normal[axis];
        }
    }
}

static void skin_vertex(const mm_rig_vertex *bound, const mm_affine *matrices, mm_vertex *vertex) {
    mm_affine blend = {0};
    for (size_t i = 0; i < MM_BONES_PER_VERTEX; i++) {
        for (size_t row = 0; row < 3; row++) {
            for (size_t column = 0; column < 4; column++) {
                blend.row[row][column] +=
                    bound->weights[i] * matrices[bound->bindings[i]].row[row][column];
            }
        }
    }
    const mm_vector position = mm_affine_point(&blend, mm_vertex_position(vertex));
    for (int axis = 0; axis < 3; axis++) {
        vertex->position[axis] = (float)mm_vector_part(position, axis);
    }
    mm_vertex_set_normal(vertex, mm_affine_normal(&blend, mm_vertex_normal(vertex)));
    if (mm_vertex_lacks_normal(vertex)) {
        vertex->normal[1] = 1;
    }
}

void mm_skin_vertices(const mm_mesh *mesh, const mm_skinning *skinning, mm_vertex *posed) {
    const mm_rig *rig = mesh->rig;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        posed[i] = mesh->vertices.items[i];
        memcpy(posed[i].position, rig->vertices.items[i].position, sizeof posed[i].position);
        memcpy(posed[i].normal, rig->vertices.items[i].normal, sizeof posed[i].normal);
    }
    for (size_t i = 0; i < rig->morphs.count; i++) {
        add_morph(&rig->morphs.items[i], skinning->morph_weights[i], posed);
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        skin_vertex(&rig->vertices.items[i], skinning->matrices, &posed[i]);
    }
}

/* A vertex lies among the places where its bindings would each put it, so their boxes hold it. */
mm_bounds mm_skinning_bounds(const mm_mesh *mesh, const mm_skinning *skinning) {
    const mm_rig *rig = mesh->rig;
    double margin = 0;
    for (size_t i = 0; i < rig->morphs.count; i++) {
        margin += fabs((double)skinning->morph_weights[i]) * rig->morphs.items[i].reach;
    }
    double low[3] = {INFINITY, INFINITY, INFINITY};
    double high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < rig->bindings.count; i++) {
        const mm_bone_binding *box = &rig->bindings.items[i];
        for (size_t row = 0; row < 3 && box->low[0] <= box->high[0]; row++) {
            const float *terms = skinning->matrices[i].row[row];
            double middle = terms[3];
            double half = 0;
            for (size_t axis = 0; axis < 3; axis++) {
                middle += terms[axis] * ((double)box->high[axis] + box->low[axis]) / 2;
                half +=
                    fabsf(terms[axis]) * (((double)box->high[axis] - box->low[axis]) / 2 + margin);
            }
            low[row] = middle - half < low[row] ? middle - half : low[row];
            high[row] = middle + half > high[row] ? middle + half : high[row];
        }
    }
    return (mm_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

/* A mesh, as the public header shows it. */
#include "vm/geometry/terrain.h"

#include <math.h>

const char *mm_mesh_name(const mm_mesh *mesh) {
    return mesh->name;
}

void mm_mesh_bounds(const mm_mesh *mesh, float low[3], float high[3]) {
    memcpy(low, mesh->low, sizeof mesh->low);
    memcpy(high, mesh->high, sizeof mesh->high);
}

size_t mm_mesh_vertex_count(const mm_mesh *mesh) {
    return mesh->vertices.count;
}

const mm_vertex *mm_mesh_vertices(const mm_mesh *mesh) {
    return mesh->vertices.items;
}

const float *mm_mesh_second_uvs(const mm_mesh *mesh) {
    return mesh->second_uvs.count > 0 ? (const float *)mesh->second_uvs.items : NULL;
}

const float *mm_mesh_tangents(const mm_mesh *mesh) {
    return mesh->tangents.count > 0 ? (const float *)mesh->tangents.items : NULL;
}

const uint32_t *mm_mesh_indices(const mm_mesh *mesh, size_t *count) {
    *count = mesh->indices.count;
    return mesh->indices.items;
}

size_t mm_mesh_part_count(const mm_mesh *mesh) {
    return mesh->parts.count;
}

bool mm_mesh_part_indices(const mm_mesh *mesh, size_t part, size_t *first, size_t *count) {
    if (part >= mesh->parts.count) {
        return false;
    }
    *first = mesh->parts.items[part].first_index;
    *count = mesh->parts.items[part].index_count;
    return true;
}

bool mm_mesh_is_terrain(const mm_mesh *mesh) {
    return mesh->terrain.cells > 0;
}

double mm_mesh_terrain_height(const mm_mesh *mesh, double x, double z) {
    return mm_mesh_is_terrain(mesh) ? mm_terrain_height(mesh, x, z) : NAN;
}

size_t mm_mesh_part_triangle_count(const mm_mesh *mesh, size_t part) {
    return part < mesh->parts.count ? mm_part_triangle_count(mesh, &mesh->parts.items[part]) : 0;
}

bool mm_mesh_part_triangle(const mm_mesh *mesh, size_t part, size_t triangle, uint32_t corners[3]) {
    if (triangle >= mm_mesh_part_triangle_count(mesh, part)) {
        return false;
    }
    mm_part_triangle(mesh, &mesh->parts.items[part], triangle, corners);
    return true;
}

size_t mm_mesh_bone_count(const mm_mesh *mesh) {
    return mesh->rig ? mesh->rig->bones.count : 0;
}

const char *mm_mesh_bone(const mm_mesh *mesh, size_t bone, uint32_t *parent) {
    if (bone >= mm_mesh_bone_count(mesh)) {
        return NULL;
    }
    *parent = mesh->rig->bones.items[bone].parent;
    return mesh->rig->bones.items[bone].name;
}

size_t mm_mesh_binding_count(const mm_mesh *mesh) {
    return mesh->rig ? mesh->rig->bindings.count : 0;
}

uint32_t mm_mesh_binding(const mm_mesh *mesh, size_t binding, float inverse_bind[16]) {
    if (binding >= mm_mesh_binding_count(mesh)) {
        return MM_NO_INDEX;
    }
    if (inverse_bind) {
        mm_affine_to_columns(&mesh->rig->bindings.items[binding].inverse_bind, inverse_bind);
    }
    return mesh->rig->bindings.items[binding].bone;
}

const mm_rig_vertex *mm_mesh_rig_vertices(const mm_mesh *mesh) {
    return mesh->rig && mesh->rig->vertices.count > 0 ? mesh->rig->vertices.items : NULL;
}

size_t mm_mesh_morph_count(const mm_mesh *mesh) {
    return mesh->rig ? mesh->rig->morphs.count : 0;
}

const char *mm_mesh_morph_name(const mm_mesh *mesh, size_t morph) {
    return morph < mm_mesh_morph_count(mesh) ? mesh->rig->morphs.items[morph].name : NULL;
}

const mm_morph_delta *mm_mesh_morph_deltas(const mm_mesh *mesh, size_t morph, size_t *count) {
    if (morph >= mm_mesh_morph_count(mesh)) {
        return NULL;
    }
    *count = mesh->rig->morphs.items[morph].delta_count;
    return mesh->rig->morphs.items[morph].deltas;
}

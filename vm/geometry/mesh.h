/* What all meshes share: their triangles, their bounds, and the memory that they may take. */
#ifndef MM_GEOMETRY_MESH_H
#define MM_GEOMETRY_MESH_H

#include "vm/base/limits.h"
#include "vm/maths/affine.h"
#include "vm/maths/srgb.h"
#include "vm/program/assets.h"

/* The bytes that one program's textures and meshes take so far, against MM_LIMIT_ASSETS. */
typedef struct mm_asset_budget {
    const mm_limits *limits; /* not NULL */
    uint64_t used;
} mm_asset_budget;

uint64_t mm_asset_budget_left(const mm_asset_budget *budget);

/* False, changing nothing, if that would pass the limit. */
bool mm_asset_budget_take(mm_asset_budget *budget, uint64_t bytes);

/* What a mesh of that many vertices and indices counts for. */
static inline uint64_t mm_mesh_bytes(uint64_t vertex_count, uint64_t index_count) {
    return vertex_count * sizeof(mm_vertex) + index_count * sizeof(uint32_t);
}

/* The same for a whole mesh, with its materials, second texture coordinates and tangents. */
static inline uint64_t mm_mesh_size(const mm_mesh *mesh) {
    return mm_mesh_bytes(mesh->vertices.count, mesh->indices.count) +
           (uint64_t)mesh->materials.count * sizeof(mm_material) +
           (uint64_t)mesh->second_uvs.count * sizeof(mm_uv) +
           (uint64_t)mesh->tangents.count * sizeof(mm_tangent);
}

/* Whether any pixel is not opaque. */
bool mm_texture_has_alpha(const mm_texture *texture);

/* A part with no indices yet and no material of its own: white and untextured, with a metallic and
 * roughness below 0, which leave those to the paint. */
mm_mesh_part mm_mesh_plain_part(void);

/* No maps, no emission and no mask. Its maps have zeroed samplers and leave coordinates as they
 * are. */
extern const mm_material mm_plain_material;

static inline const mm_material *mm_part_material(const mm_mesh *mesh, const mm_mesh_part *part) {
    return part->material > 0 ? &mesh->materials.items[part->material - 1] : &mm_plain_material;
}

/* Whether any map of any of its materials does. */
bool mm_mesh_reads_second_uvs(const mm_mesh *mesh);

/* 3 for triangles, 2 for lines and 1 for points. */
static inline uint32_t mm_primitive_corners(mm_primitive primitive) {
    return primitive == MM_TRIANGLES ? 3 : primitive == MM_LINES ? 2 : 1;
}

/* The nearest of a vertex colour's 256 steps. */
static inline uint8_t mm_color_byte(double value) {
    return (uint8_t)(((unsigned)(510 * (double)mm_within_unit(value)) + 1) / 2);
}

/* A white vertex. */
mm_vertex mm_vertex_make(mm_vector position, mm_vector normal, double u, double v);

static inline mm_vector mm_vertex_position(const mm_vertex *vertex) {
    return mm_vector_of(vertex->position);
}

static inline mm_vector mm_vertex_normal(const mm_vertex *vertex) {
    return mm_vector_of(vertex->normal);
}

/* Only while a mesh is being built can a normal be zero. */
static inline bool mm_vertex_lacks_normal(const mm_vertex *vertex) {
    return vertex->normal[0] == 0 && vertex->normal[1] == 0 && vertex->normal[2] == 0;
}

void mm_vertex_set_normal(mm_vertex *vertex, mm_vector normal);

/* Sets `low` and `high` from the vertices. */
void mm_mesh_find_bounds(mm_mesh *mesh);

/* These hide a terrain's strips. A part of lines or points has no triangles. */
size_t mm_mesh_triangle_count(const mm_mesh *mesh);
size_t mm_part_triangle_count(const mm_mesh *mesh, const mm_mesh_part *part);

/* The three vertices of one of a part's triangles, as indices, counter-clockwise. */
void mm_part_triangle(const mm_mesh *mesh, const mm_mesh_part *part, size_t triangle,
                      uint32_t corners[3]);

#endif

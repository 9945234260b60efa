/* Meshes: vertices and indices, with any bones and morph targets. shape.h says which a draw shows.
 *
 * A mesh never changes, and owns whatever these calls give, so any number of threads may read one.
 * For a number past its count, a call gives NULL, MM_NO_INDEX, 0 or false, and writes nothing. */
#ifndef MOTIONMACHINE_MESH_H
#define MOTIONMACHINE_MESH_H

#include <motionmachine/program.h>

typedef struct mm_mesh mm_mesh;

/* The models and terrains of a program, which owns them, by their numbers in `mm dis`. */
MM_API size_t mm_program_mesh_count(const mm_program *program);
MM_API const mm_mesh *mm_program_mesh(const mm_program *program, size_t number);

/* NULL unless it is one of those. */
MM_API const char *mm_mesh_name(const mm_mesh *mesh);

/* The box that holds its vertices. */
MM_API void mm_mesh_bounds(const mm_mesh *mesh, float low[3], float high[3]);

/* ---- Vertices ---- */

typedef struct mm_vertex {
    float position[3];
    float normal[3];  /* of length 1 */
    float uv[2];      /* (0, 0) is the texture's bottom left */
    uint8_t color[4]; /* sRGB and alpha; multiplies the surface's */
} mm_vertex;

MM_API size_t mm_mesh_vertex_count(const mm_mesh *mesh);
MM_API const mm_vertex *mm_mesh_vertices(const mm_mesh *mesh);

/* NULL, or a second u and v for each vertex, which some maps of a model may read. */
MM_API const float *mm_mesh_second_uvs(const mm_mesh *mesh);

/* NULL, or four floats for each vertex, for normal maps: the direction in which u rises, and a
 * sign. v rises towards sign * cross(normal, direction). A sign of 0 marks a vertex with none. */
MM_API const float *mm_mesh_tangents(const mm_mesh *mesh);

/* ---- Indices ---- */

/* They number the vertices, and run counter-clockwise around a triangle's front. */
MM_API const uint32_t *mm_mesh_indices(const mm_mesh *mesh, size_t *count);

/* A part is a stretch of the indices that has one material. This gives where it starts, and how
 * many it has. The part's surface, in shape.h, says whether they make triangles, lines or points.
 */
MM_API size_t mm_mesh_part_count(const mm_mesh *mesh);
MM_API bool mm_mesh_part_indices(const mm_mesh *mesh, size_t part, size_t *first, size_t *count);

/* A terrain's indices are not a list of triangles, but a strip for each row of its cells, each
 * ended by MM_NO_INDEX. */
MM_API bool mm_mesh_is_terrain(const mm_mesh *mesh);

/* What the language's `height` gives. NaN for any other mesh. */
MM_API double mm_mesh_terrain_height(const mm_mesh *mesh, double x, double z);

/* A part's triangles one by one, whether in strips or not. Lines and points make none. */
MM_API size_t mm_mesh_part_triangle_count(const mm_mesh *mesh, size_t part);
MM_API bool mm_mesh_part_triangle(const mm_mesh *mesh, size_t part, size_t triangle,
                                  uint32_t corners[3]);

/* Whether the part, by itself or with the others, is the whole outside of a solid, so that its
 * backs cannot be seen from outside. If so this writes the box that holds that solid, unless
 * `bounds` is NULL: its low corner, then its high one. It reads every triangle, so keep the answer.
 */
MM_API bool mm_mesh_part_is_closed(const mm_mesh *mesh, size_t part, float bounds[6]);

/* ---- Models that can be posed. Any other mesh has none of these. ---- */

/* This gives the bone's name, and writes the number of its parent, or MM_NO_INDEX. */
MM_API size_t mm_mesh_bone_count(const mm_mesh *mesh);
MM_API const char *mm_mesh_bone(const mm_mesh *mesh, size_t bone, uint32_t *parent);

/* A binding ties vertices to a bone; glTF calls it a joint of a skin. This gives the bone's number,
 * and writes the inverse bind matrix unless that is NULL. */
MM_API size_t mm_mesh_binding_count(const mm_mesh *mesh);
MM_API uint32_t mm_mesh_binding(const mm_mesh *mesh, size_t binding, float inverse_bind[16]);

/* A vertex before it is morphed, and then moved by the weighted sum of its bindings' matrices. */
typedef struct mm_rig_vertex {
    float position[3];
    float normal[3];
    uint16_t bindings[4]; /* in range, even with a weight of 0 */
    float weights[4];     /* from 0 to 1, and adding up to 1 */
} mm_rig_vertex;

/* One for each vertex. NULL, and the mesh has no bindings, if the program never poses it. */
MM_API const mm_rig_vertex *mm_mesh_rig_vertices(const mm_mesh *mesh);

/* What a morph target adds to one vertex, at a weight of 1. */
typedef struct mm_morph_delta {
    uint32_t vertex;
    float position[3];
    float normal[3];
} mm_morph_delta;

/* A target has a delta for each vertex that it moves, in rising order. */
MM_API size_t mm_mesh_morph_count(const mm_mesh *mesh);
MM_API const char *mm_mesh_morph_name(const mm_mesh *mesh, size_t morph);
MM_API const mm_morph_delta *mm_mesh_morph_deltas(const mm_mesh *mesh, size_t morph, size_t *count);

#endif

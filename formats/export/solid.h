/* A draw as solids: meshes, each with a place in the world and an appearance. */
#ifndef MM_FORMATS_EXPORT_SOLID_H
#define MM_FORMATS_EXPORT_SOLID_H

#include "formats/export/exporter.h"

/* All that decides how a solid appears, wherever it is. */
typedef struct mm_appearance {
    mm_mesh_key mesh;
    const mm_mesh *moving; /* of a block; otherwise NULL */
    /* One for each part. A projection takes the mesh's own positions, and a plain sprite has a
     * texture too: the one after the program's. */
    mm_surface *surfaces;
    size_t part_count;
    struct mm_deformation *deformation; /* in an animation, of a block or a model in a pose */
} mm_appearance;

typedef struct mm_solid {
    mm_appearance appearance;
    mm_affine outer; /* the draw's matrix */
    mm_affine local;
    mm_affine matrix;          /* their product */
    const mm_model_pose *pose; /* or NULL */
    uint32_t pc;               /* of its draw */
    double radius;             /* no point of the mesh is further from its origin */
} mm_solid;

/* Those of one draw. Zeroed, it is empty. */
typedef struct mm_solids {
    MM_ARRAY(mm_solid) list;
    MM_ARRAY(mm_surface) surfaces;
} mm_solids;

/* Reads a draw, by its place in program order, with the exporter's `shape`. A sprite is turned to
 * the view. False, with the cause reported, if it is too large or memory runs out. */
bool mm_solids_read(mm_solids *solids, const mm_exporter *exporter, const mm_frame *frame,
                    size_t draw, const mm_view *view);
void mm_solids_free(mm_solids *solids);

/* Whether it is scaled to a point. */
bool mm_solid_is_hidden(const mm_solid *solid);

typedef struct mm_triangle {
    uint32_t corners[3]; /* counter-clockwise from outside, even under a mirror */
    float points[3][3];
    mm_vector normal;
} mm_triangle;

/* A triangle of a part, in the world. False if it has no area there, unless it is a sliver that
 * keeps a mesh closed; then its normal is zero. */
bool mm_solid_triangle(const mm_solid *solid, const mm_export_mesh *mesh, size_t part, size_t index,
                       mm_triangle *triangle);

void mm_solid_point(const mm_solid *solid, const mm_vertex *vertex, float point[3]);

static inline bool mm_surface_has_uvs(const mm_surface *surface) {
    return surface->texture != MM_NO_INDEX || surface->maps != 0;
}

/* The light that a surface gives off: its paint's glow and its own material's, as one. */
typedef struct mm_emission {
    float color[3];  /* linear, up to 1 */
    float strength;  /* 0 for none, and otherwise 1 or more */
    mm_map_kind map; /* the map that multiplies it, or MM_MAP_COUNT */
} mm_emission;

/* It warns, at `pc`, where the two cannot be made one. */
mm_emission mm_surface_emission(mm_exporter *exporter, const mm_surface *surface, uint32_t pc);

/* Texture coordinates, from the bottom left. */
void mm_surface_uv(const mm_surface *surface, const mm_vertex *vertex, float uv[2]);

/* Appends a surface's texture to `out` as a PNG file. False when memory runs out. */
bool mm_encode_texture(const mm_program *program, uint32_t texture, mm_buffer *out);

bool mm_mesh_has_colors(const mm_export_mesh *mesh);

#endif

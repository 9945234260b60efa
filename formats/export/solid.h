/* A draw as solids: meshes, each with a place in the world and an appearance. */
#ifndef MM_FORMATS_EXPORT_SOLID_H
#define MM_FORMATS_EXPORT_SOLID_H

#include "formats/export/exporter.h"

/* All that decides how a solid appears, wherever it is. */
typedef struct mm_appearance {
    mm_mesh_key mesh;
    mm_opcode op;
    mm_operands operands;
    mm_paint paint;                     /* its projection takes the mesh's own positions */
    const mm_moving_mesh *moving;       /* of a block; otherwise NULL */
    struct mm_deformation *deformation; /* in an animation, of a block or a model in a pose */
} mm_appearance;

typedef struct mm_solid {
    mm_appearance appearance;
    mm_affine outer; /* the draw's matrix */
    mm_affine local;
    mm_affine matrix;            /* their product */
    const mm_skinning *skinning; /* or NULL */
    uint32_t pc;                 /* of its draw */
    double radius;               /* no point of the mesh is further from its origin */
} mm_solid;

/* Writes the solids of a draw, with a sprite turned to the view, and returns how many: 0 after an
 * error. */
size_t mm_solids_of(const mm_exporter *exporter, const mm_draw *draw, const mm_view *view,
                    mm_solid solids[MM_MOST_PIECES]);

/* Whether it is scaled to a point. */
bool mm_solid_is_hidden(const mm_solid *solid);

typedef struct mm_triangle {
    uint32_t corners[3]; /* counter-clockwise from outside, even under a mirror */
    float points[3][3];
    mm_vector normal;
} mm_triangle;

/* A triangle of a part, in the world. False if it has no area there, unless it is a sliver that
 * keeps a mesh closed; then its normal is zero. */
bool mm_solid_triangle(const mm_solid *solid, const mm_mesh *mesh, size_t part, size_t index,
                       mm_triangle *triangle);

void mm_solid_point(const mm_solid *solid, const mm_vertex *vertex, float point[3]);

/* As mm_geometry_surface(), but a plain sprite has a texture too: the one after the program's. */
mm_surface mm_appearance_surface(const mm_exporter *exporter, const mm_appearance *appearance,
                                 size_t part);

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
void mm_appearance_uv(const mm_appearance *appearance, const mm_surface *surface,
                      const mm_vertex *vertex, float uv[2]);

/* Appends a surface's texture to `out` as a PNG file. False when memory runs out. */
bool mm_encode_texture(const mm_program *program, uint32_t texture, mm_buffer *out);

bool mm_mesh_has_colors(const mm_mesh *mesh);

#endif

/* The meshes that one program's pieces name, and how each part of them looks. */
#ifndef MM_GEOMETRY_GEOMETRY_H
#define MM_GEOMETRY_GEOMETRY_H

#include "vm/geometry/unit.h"

typedef struct mm_geometry mm_geometry;

/* What a draw's operands, its paint and the mesh's own material come to. */
typedef struct mm_surface {
    float color[4]; /* sRGB and alpha, from 0 to 1; multiplies the texture and the vertex's */
    float metallic; /* from 0 to 1, as is the roughness */
    float roughness;
    float glow;       /* 0 or more */
    uint32_t texture; /* in the program, or MM_NO_INDEX */
    float repeat;     /* multiplies the mesh's texture coordinates */
    bool projected;   /* the paint's projection gives the texture coordinates instead */
    bool see_through; /* by its colour, texture or vertices; so is a sprite with no texture */

    /* The rest comes from a model's file, and is plain or zero for any other shape. */
    mm_primitive primitive;
    const mm_material *material; /* never NULL; &mm_plain_material if a texture replaces it */
    unsigned maps; /* bit 1 << kind for each of the material's maps that is in force. The
                    * base colour's bit says that its sampler and coordinates apply to `texture` */
    /* Above 0, it is absent where the alpha of its texture times its vertex's is below this. The
     * rest has color[3] for its alpha, which is then the paint's alone. */
    float alpha_cutoff;
    bool single_sided; /* its back is not drawn */
} mm_surface;

static inline bool mm_surface_has_map(const mm_surface *surface, mm_map_kind kind) {
    return (surface->maps >> kind & 1) != 0;
}

/* `program` must outlive it, and is NULL for a machine's frames. It reads every texture once. NULL
 * when memory runs out. */
mm_geometry *mm_geometry_new(const mm_program *program);
void mm_geometry_free(mm_geometry *geometry);

/* The mesh of a piece, built the first time that it is asked for. Only a few coins are kept, so a
 * coin's mesh lasts until the next call; any other, as long as `geometry`. NULL when memory runs
 * out. */
const mm_mesh *mm_geometry_mesh(mm_geometry *geometry, mm_mesh_key key, mm_detail detail);

/* How many parts that mesh has. */
size_t mm_geometry_part_count(const mm_geometry *geometry, mm_mesh_key key);

/* The surface of one part of any piece of a draw. A texture among the operands outranks the
 * paint's, which a sprite ignores; either one replaces a mesh's own materials. The paint's
 * `material` replaces a mesh's metallic and roughness, and their map. */
mm_surface mm_geometry_surface(const mm_geometry *geometry, mm_opcode op,
                               const mm_operands *operands, const mm_paint *paint, size_t part);

#endif

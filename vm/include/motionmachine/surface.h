/* How one part of a shape looks. shape.h gives these records. Most hosts need only a surface's
 * colour and texture; the rest is for drawing a glTF model just as its file asks. */
#ifndef MOTIONMACHINE_SURFACE_H
#define MOTIONMACHINE_SURFACE_H

#include <motionmachine/api.h>

/* What a texture shows at coordinates outside 0 to 1. */
typedef enum mm_wrap {
    MM_WRAP_REPEAT,
    MM_WRAP_CLAMP,
    MM_WRAP_MIRROR
} mm_wrap;

/* How a texture is read. A zeroed sampler repeats, and filters smoothly through mipmaps. */
typedef struct mm_sampler {
    mm_wrap wrap[2];     /* along u, and along v */
    bool nearest_larger; /* magnified, it shows square texels */
    bool nearest_smaller;
    bool no_mipmaps;
} mm_sampler;

/* A texture, and how it lies on a surface. */
typedef struct mm_map {
    uint32_t texture; /* in the program, or MM_NO_INDEX */
    mm_sampler sampler;
    bool second_uv;        /* it reads mm_mesh_second_uvs() instead of the vertex's `uv` */
    float transform[2][3]; /* these rows take (u, v, 1) to the place in the texture */
} mm_map;

/* The channels are glTF's. Only the base colour's texture has any alpha below 1. */
typedef enum mm_map_kind {
    MM_MAP_BASE_COLOR, /* sRGB and alpha. It is the surface's texture, at the vertex's own `uv` */
    MM_MAP_METALLIC_ROUGHNESS, /* linear: blue multiplies the metallic, and green the roughness */
    MM_MAP_NORMAL,             /* linear: red leans towards rising u, and green towards rising v */
    MM_MAP_OCCLUSION,          /* linear: red is the share of the ambient light that arrives */
    MM_MAP_EMISSIVE,           /* sRGB: multiplies the emissive colour */
    MM_MAP_COUNT
} mm_map_kind;

/* A material, as a model's file gave it. Later releases may add fields at its end. */
typedef struct mm_material {
    mm_map maps[MM_MAP_COUNT];
    float normal_scale;       /* multiplies how far the normal map leans */
    float occlusion_strength; /* from 0, which ignores that map, to 1 */
    float emissive[3];        /* linear, from 0 to 1: light that it gives off, whatever arrives */
    float emissive_strength;  /* 0 or more; multiplies that */

    /* A surface has already taken the rest into account. */
    float metallic; /* these two multiply a metallic-roughness map */
    float roughness;
    float alpha_cutoff; /* above 0, it is a mask; at 0, any alpha below 1 blends */
    bool unlit;
    bool double_sided;
} mm_material;

/* What a part's indices make: three a triangle, two a line, or one a point. */
typedef enum mm_primitive {
    MM_TRIANGLES,
    MM_LINES,
    MM_POINTS
} mm_primitive;

/* What a draw's operands, the paint and the mesh's own material come to. Later releases may add
 * fields at its end. */
typedef struct mm_surface {
    float color[4]; /* sRGB and alpha, from 0 to 1; multiplies the texture's and the vertex's */
    float metallic; /* from 0 to 1, as is the roughness */
    float roughness;
    float glow;       /* 0 or more */
    uint32_t texture; /* for mm_program_texture(), or MM_NO_INDEX */
    float repeat;     /* multiplies the mesh's texture coordinates */
    /* If `projected`, these rows take (x, y, z, 1) in the world to u and v instead. */
    float projection[2][4];
    bool projected;
    bool see_through;  /* some of it needs blending */
    bool unlit;        /* it shows exactly its colour and texture */
    bool single_sided; /* its model asks that backs be left out */
    mm_primitive primitive;
    /* Above 0, it is absent where the alpha of its texture times its vertex's is below this, and
     * elsewhere has color[3] for its alpha. */
    float alpha_cutoff;
    unsigned maps;               /* see mm_surface_has_map() */
    const mm_material *material; /* never NULL: most shapes share one that changes nothing */
} mm_surface;

/* Whether that map of its material is in force, since the paint can replace one. The base colour's
 * says that its sampler applies to the surface's `texture`. */
static inline bool mm_surface_has_map(const mm_surface *surface, mm_map_kind kind) {
    return (surface->maps >> kind & 1) != 0;
}

/* Whether its transform moves texture coordinates at all. */
MM_API bool mm_map_is_transformed(const mm_map *map);

#endif

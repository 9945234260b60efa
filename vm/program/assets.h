/* Textures and meshes, decoded and ready to draw. Each owns its arrays, which come from malloc. */
#ifndef MM_PROGRAM_ASSETS_H
#define MM_PROGRAM_ASSETS_H

#include "vm/base/array.h"
#include "vm/base/names.h"
#include "vm/program/rig.h"

typedef struct mm_texture {
    const char *name; /* in the program's arena */
    uint32_t width;
    uint32_t height;
    uint8_t *pixels; /* sRGB and straight alpha, four bytes each, top row first */
} mm_texture;

typedef struct mm_vertex {
    float position[3];
    float normal[3];  /* of length 1 */
    float uv[2];      /* (0, 0) is the texture's bottom left */
    uint8_t color[4]; /* sRGB and alpha; multiplies the part's */
} mm_vertex;

/* The numbers of the next three enums are stored in .mmb files. */

/* What a map shows at texture coordinates outside 0 to 1. */
typedef enum mm_wrap {
    MM_WRAP_REPEAT,
    MM_WRAP_CLAMP,
    MM_WRAP_MIRROR
} mm_wrap;

/* The channels are glTF's. Only the base colour's texture has any alpha below 1. */
typedef enum mm_map_kind {
    MM_MAP_BASE_COLOR, /* sRGB and alpha. It is the part's texture, at the vertex's own `uv` */
    MM_MAP_METALLIC_ROUGHNESS, /* linear: blue multiplies the metallic, and green the roughness */
    MM_MAP_NORMAL,             /* linear: red leans towards rising u, and green towards rising v */
    MM_MAP_OCCLUSION,          /* linear: red is the share of the ambient light that arrives */
    MM_MAP_EMISSIVE,           /* sRGB: multiplies the emissive colour */
    MM_MAP_COUNT
} mm_map_kind;

/* What a part's indices make: three a triangle, two a line, or one a point. */
typedef enum mm_primitive {
    MM_TRIANGLES,
    MM_LINES,
    MM_POINTS
} mm_primitive;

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
    bool second_uv;        /* it reads the mesh's `second_uvs` instead of the vertex's `uv` */
    float transform[2][3]; /* these rows take (u, v, 1) to the place in the texture */
} mm_map;

/* What a part may have beyond a colour, a texture, a metallic and a roughness: see
 * mm_plain_material for the values that change nothing. */
typedef struct mm_material {
    mm_map maps[MM_MAP_COUNT];
    float metallic; /* with a metallic-roughness map, these two stand in for the part's */
    float roughness;
    float normal_scale;       /* multiplies how far the normal map leans */
    float occlusion_strength; /* from 0, which ignores that map, to 1 */
    float emissive[3];        /* linear, from 0 to 1: light that it gives off, whatever arrives */
    float emissive_strength;  /* 0 or more; multiplies that */
    /* Above 0, it is a mask: opaque where its alpha is at least this, and absent elsewhere. At 0,
     * any alpha below 1 blends; a reader sets every alpha of an opaque material to 1. */
    float alpha_cutoff;
    bool unlit;        /* it shows its base colour as it is */
    bool double_sided; /* its back shows even in a culled mesh */
} mm_material;

/* Indices that share a material. */
typedef struct mm_mesh_part {
    uint32_t first_index;
    uint32_t index_count;
    uint32_t texture; /* in the program, or MM_NO_INDEX */
    float color[4];   /* sRGB and alpha */
    float metallic;   /* this or the roughness, if below 0, is left to the paint */
    float roughness;
    mm_primitive primitive;
    uint32_t material; /* 1 + its index in the mesh's materials, or 0: see mm_part_material() */
} mm_mesh_part;

typedef struct mm_uv {
    float at[2];
} mm_uv;

/* For a normal map. `along` is the way that u rises, of length 1, and v rises towards
 * sign * cross(normal, along). A sign of 0 means that the file gave this vertex no tangent. */
typedef struct mm_tangent {
    float along[3];
    float sign;
} mm_tangent;

/* A terrain's grid of (cells + 1) squared vertices, in rows of rising x, from -z to +z. */
typedef struct mm_terrain {
    uint32_t cells; /* 0 in any other mesh */
    double size;
} mm_terrain;

typedef struct mm_mesh {
    const char *name; /* in the program's arena */
    MM_ARRAY(mm_vertex) vertices;
    /* Counter-clockwise triangles, then any lines and points. A terrain has a strip for each row of
     * cells instead, each ended by MM_NO_INDEX. */
    MM_ARRAY(uint32_t) indices;
    MM_ARRAY(mm_mesh_part) parts; /* those of triangles come first */
    float low[3];                 /* the bounds */
    float high[3];
    mm_terrain terrain;

    /* Most meshes have none of what follows. */
    MM_ARRAY(mm_material) materials;
    MM_ARRAY(mm_uv) second_uvs;    /* one for each vertex, if any map reads them */
    MM_ARRAY(mm_tangent) tangents; /* none, or one for each vertex */
    bool culled;                   /* declared "culled": only double-sided materials show a back */
    mm_rig *rig;                   /* of a model that has nodes; or NULL */
    /* Only while a model that is to be posed is read: which of its file's vertices each one is. */
    MM_ARRAY(uint32_t) sources;
} mm_mesh;

static inline void mm_mesh_free(mm_mesh *mesh) {
    free(mesh->vertices.items);
    free(mesh->indices.items);
    free(mesh->parts.items);
    free(mesh->materials.items);
    free(mesh->second_uvs.items);
    free(mesh->tangents.items);
    free(mesh->sources.items);
    mm_rig_free(mesh->rig);
    *mesh = (mm_mesh){0};
}

#endif

/* Textures and meshes, decoded and ready to draw. Each owns its arrays, which come from malloc. */
#ifndef MM_PROGRAM_ASSETS_H
#define MM_PROGRAM_ASSETS_H

#include "vm/base/array.h"
#include "vm/base/names.h"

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

/* Indices that share a material. */
typedef struct mm_mesh_part {
    uint32_t first_index;
    uint32_t index_count;
    uint32_t texture; /* in the program, or MM_NO_INDEX */
    float color[4];   /* sRGB and alpha */
    float metallic;
    float roughness;
} mm_mesh_part;

/* A terrain's grid of (cells + 1) squared vertices, in rows of rising x, from -z to +z. */
typedef struct mm_terrain {
    uint32_t cells; /* 0 in any other mesh */
    double size;
} mm_terrain;

typedef struct mm_mesh {
    const char *name; /* in the program's arena */
    MM_ARRAY(mm_vertex) vertices;
    /* Counter-clockwise triangles. A terrain has a strip for each row of cells instead, each ended
     * by MM_NO_INDEX. */
    MM_ARRAY(uint32_t) indices;
    MM_ARRAY(mm_mesh_part) parts;
    float low[3]; /* the bounds */
    float high[3];
    mm_terrain terrain;
} mm_mesh;

static inline void mm_mesh_free(mm_mesh *mesh) {
    free(mesh->vertices.items);
    free(mesh->indices.items);
    free(mesh->parts.items);
    *mesh = (mm_mesh){0};
}

#endif

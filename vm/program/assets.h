/* Textures and meshes, decoded and ready to draw. Each owns its arrays, which come from malloc. */
#ifndef MM_PROGRAM_ASSETS_H
#define MM_PROGRAM_ASSETS_H

#include "vm/base/array.h"
#include "vm/base/names.h"
#include "vm/program/rig.h"

#include <motionmachine/surface.h> /* the numbers of its enums are stored in .mmb files */

typedef struct mm_texture {
    const char *name; /* in the program's arena */
    uint32_t width;
    uint32_t height;
    uint8_t *pixels; /* sRGB and straight alpha, four bytes each, top row first */
} mm_texture;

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

struct mm_mesh {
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
};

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

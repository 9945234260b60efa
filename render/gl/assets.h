/* One program's meshes and textures in OpenGL. Each is uploaded the first time that it is drawn. */
#ifndef MM_RENDER_GL_ASSETS_H
#define MM_RENDER_GL_ASSETS_H

#include "render/gl/gl.h"
#include "vm/geometry/geometry.h"

enum {
    MM_VERTEX_ATTRIBUTES = 4, /* those of instances follow */
    MM_KEPT_COINS = 61
};

typedef struct mm_gl_buffers {
    GLuint vertex_array; /* 0 until they are uploaded */
    GLuint buffers[2];
} mm_gl_buffers;

typedef struct mm_gl_mesh {
    uint32_t number; /* of its key */
    mm_gl_buffers triangles;
    mm_gl_buffers lines;
    mm_mesh outline; /* of the lines; only its parts are kept */
} mm_gl_mesh;

/* A zeroed one is closed. */
typedef struct mm_gl_assets {
    const mm_program *program;
    mm_geometry *geometry;
    mm_gl_mesh units[MM_UNIT_COIN][MM_DETAIL_COUNT];
    mm_gl_mesh coins[MM_KEPT_COINS];
    mm_gl_mesh *meshes;
    size_t mesh_count;
    GLuint *textures;
    size_t texture_count;
    size_t mesh_uploads; /* these two count the program's own, and outlast closing */
    size_t texture_uploads;
} mm_gl_assets;

/* `program` may be NULL. False, leaving it closed, when memory runs out. */
bool mm_gl_assets_open(mm_gl_assets *assets, const mm_program *program);

/* It does not read the program, which may be gone. */
void mm_gl_assets_close(const mm_gl *gl, mm_gl_assets *assets);

/* Binds a mesh's vertex array. NULL when memory runs out. */
const mm_mesh *mm_gl_bind_mesh(const mm_gl *gl, mm_gl_assets *assets, mm_mesh_key key,
                               mm_detail detail);

/* The same for its outline: see outline.h. */
const mm_mesh *mm_gl_bind_outline(const mm_gl *gl, mm_gl_assets *assets, mm_mesh_key key,
                                  mm_detail detail);

/* Its colours are multiplied by its alpha. False, with the cause in `report`, if it is past
 * OpenGL's limit or memory runs out. */
bool mm_gl_bind_texture(const mm_gl *gl, mm_gl_assets *assets, uint32_t texture, mm_report *report);

#endif

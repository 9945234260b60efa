/* One program's meshes in OpenGL. Each is uploaded the first time that it is drawn. */
#ifndef MM_RENDER_GL_MESHES_H
#define MM_RENDER_GL_MESHES_H

#include "render/gl/gl.h"
#include "render/scene/batch_keys.h"

enum {
    MM_VERTEX_ATTRIBUTES = 8, /* those of instances follow */
    MM_KEPT_COINS = 61
};

typedef struct mm_gl_buffers {
    GLuint vertex_array; /* 0 until they are uploaded */
    GLuint vertices;
    GLuint indices;
} mm_gl_buffers;

typedef struct mm_gl_mesh {
    uint32_t number;          /* of its key */
    mm_gl_buffers surface[2]; /* at rest, and to be posed */
    mm_gl_buffers lines[2];
    GLuint morphs;       /* a texture, or 0 */
    size_t *line_starts; /* as in mm_outline */
} mm_gl_mesh;

/* A zeroed one is closed. */
typedef struct mm_gl_meshes {
    mm_shape *shape; /* borrowed */
    mm_gl_mesh units[MM_UNIT_COIN][MM_DETAIL_FULL + 1];
    mm_gl_mesh coins[MM_KEPT_COINS];
    mm_gl_buffers box_front; /* these two are for distant_boxes.c */
    mm_gl_buffers loose_boxes;
    mm_gl_mesh *models;
    size_t model_count;
    MM_ARRAY(mm_gl_mesh) moving; /* the frame's own */
    size_t uploads;              /* of models; it outlasts closing */
} mm_gl_meshes;

/* `program` may be NULL. False, leaving it closed, when memory runs out. */
bool mm_gl_meshes_open(mm_gl_meshes *meshes, const mm_program *program, mm_shape *shape);

/* It reads neither the program nor the reader, which may be gone. */
void mm_gl_meshes_close(const mm_gl *gl, mm_gl_meshes *meshes);

/* Drops the last frame's own meshes, and makes room for this one's. False when memory runs out. */
bool mm_gl_meshes_start_frame(const mm_gl *gl, mm_gl_meshes *meshes, size_t moving_count);

/* What one vertex array is made from. */
typedef struct mm_gl_arrays {
    const mm_vertex *vertices;
    size_t vertex_count;
    const uint32_t *indices;
    size_t index_count;
    const float *second_uvs; /* these three may be NULL */
    const float *tangents;
    const mm_mesh *posed; /* the model whose rig vertices stand in for positions and normals */
} mm_gl_arrays;

/* Binds all three, which are made if they are new. */
void mm_gl_bind_buffers(const mm_gl *gl, mm_gl_buffers *buffers);

/* The same. If they are new it fills them, and gives true. */
bool mm_gl_bind_arrays(const mm_gl *gl, mm_gl_buffers *buffers, const mm_gl_arrays *from);

/* Some of the indices of the vertex array that is bound. */
typedef struct mm_gl_indices {
    size_t first;
    size_t count;
    size_t triangles;
} mm_gl_indices;

/* Each binds a vertex array, and says which indices make the key's part. False when memory runs
 * out. See outline.h for the second. */
bool mm_gl_bind_mesh(const mm_gl *gl, mm_gl_meshes *meshes, const mm_batch_key_info *info,
                     mm_detail detail, mm_gl_indices *indices);
bool mm_gl_bind_outline(const mm_gl *gl, mm_gl_meshes *meshes, const mm_batch_key_info *info,
                        mm_detail detail, bool whiskers, mm_gl_indices *indices);

#endif

/* The triangles and paint of a frame's draws, for a host that draws them itself.
 *
 * A shape is a reader. Give it a draw of a run, and it holds that draw's parts: each is some of a
 * mesh's indices, with one material. What it gives lasts until it next reads, and no longer than
 * the frame. One reading serves all the draws of a uniform run. For a part past the count, a call
 * gives NULL, -1, 0 or false, and writes nothing. */
#ifndef MOTIONMACHINE_SHAPE_H
#define MOTIONMACHINE_SHAPE_H

#include <motionmachine/frame.h>
#include <motionmachine/program.h>

typedef struct mm_shape mm_shape;

/* Where the fields of a vertex lie, in bytes. */
enum {
    MM_VERTEX_POSITION = 0, /* 3 floats */
    MM_VERTEX_NORMAL = 12,  /* 3 floats, of length 1 */
    MM_VERTEX_UV = 24,      /* 2 floats; (0, 0) is the texture's bottom left */
    MM_VERTEX_COLOR = 32,   /* 4 bytes, sRGB and alpha; they multiply the part's */
    MM_VERTEX_SIZE = 36
};

/* The same for a vertex that is still to be skinned. It too starts with a position and a normal. */
enum {
    MM_SKIN_VERTEX_MATRICES = 24, /* 4 uint16_t, which number the skin's matrices */
    MM_SKIN_VERTEX_WEIGHTS = 32,  /* 4 floats, which add up to 1 */
    MM_SKIN_VERTEX_SIZE = 48
};

/* The bits of mm_shape_flags(). */
enum {
    MM_SHAPE_SEE_THROUGH = 1, /* some of it needs blending */
    MM_SHAPE_UNLIT = 2,
    MM_SHAPE_SPRITE = 4,      /* turn its x and y to the camera's, keeping their lengths */
    MM_SHAPE_SINGLE_SIDED = 8 /* its model asks that backs be left out */
};

/* For the frames of `program`, which must outlive it; or of a machine, if that is NULL. The caller
 * owns the result. NULL when memory runs out. */
MM_API mm_shape *mm_shape_new(const mm_program *program);
MM_API void mm_shape_free(mm_shape *shape);

/* False, leaving it with no parts, if the run has no such draw or memory runs out. */
MM_API bool mm_shape_read(mm_shape *shape, const mm_draw_run *run, size_t draw);

MM_API size_t mm_shape_part_count(const mm_shape *shape);

/* It gives the part its size: draw it with the draw's matrix times this. */
MM_API bool mm_shape_matrix(const mm_shape *shape, size_t part, float out[16]);

/* Parts with one id have the same vertices and indices, in any frame of the program, so a host may
 * keep them. It is 0 for vertices that move. */
MM_API uint64_t mm_shape_mesh_id(const mm_shape *shape, size_t part);

/* `count` is set to how many there are. A posed model is morphed and skinned when this is first
 * called, and it is NULL if memory runs out for that. */
MM_API const void *mm_shape_vertices(mm_shape *shape, size_t part, size_t *count);

/* `corners` is set to 3 for counter-clockwise triangles, 2 for lines and 1 for points. */
MM_API const uint32_t *mm_shape_indices(const mm_shape *shape, size_t part, size_t *count,
                                        int *corners);

/* For a host that skins on its GPU: the matrices of a posed model, laid out as mm_run_matrices()
 * are, and its vertices before any morph or skinning. NULL for any other draw. */
MM_API const float *mm_shape_skin_matrices(const mm_shape *shape, size_t *count);
MM_API const void *mm_shape_skin_vertices(const mm_shape *shape, size_t *count);

/* What the paint and the model's own material come to: sRGB and alpha, from 0 to 1; and the
 * metallic, roughness, glow and alpha cutoff, which is 0 where alpha blends. Either may be NULL. */
MM_API bool mm_shape_paint(const mm_shape *shape, size_t part, float color[4], float material[4]);
MM_API unsigned mm_shape_flags(const mm_shape *shape, size_t part);

/* The number of the texture that multiplies its colour, or -1. */
MM_API ptrdiff_t mm_shape_texture(const mm_shape *shape, size_t part);

/* Writes two rows of four, whose products with a point give its place in the texture. The point is
 * (x, y, z, 1) in the world if this gives true, as for `projectTexture`, and else (u, v, 0, 1). */
MM_API bool mm_shape_texture_rows(const mm_shape *shape, size_t part, float rows[8]);

/* A texture's pixels, which the program owns: sRGB and straight alpha, four bytes each, top row
 * first. NULL if there is none of that number. */
MM_API const uint8_t *mm_program_texture(const mm_program *program, size_t texture, int *width,
                                         int *height);

#endif

/* One program's textures in OpenGL, and the samplers that read them. Each is made the first time
 * that it is used. */
#ifndef MM_RENDER_GL_TEXTURES_H
#define MM_RENDER_GL_TEXTURES_H

#include "render/gl/gl.h"
#include "render/scene/rig_texels.h"

/* A zeroed one is empty. */
typedef struct mm_gl_textures {
    GLuint *names;
    size_t count;
    GLuint samplers[3][3][2][2][2]; /* by the fields of mm_sampler */
    size_t uploads;                 /* it outlasts clearing */
} mm_gl_textures;

/* Binds a texture, whose colours are multiplied by its alpha, to the active unit.
 * False, with the cause in `report`, if it is past OpenGL's limit or memory runs out. */
bool mm_gl_bind_texture(const mm_gl *gl, mm_gl_textures *textures, const mm_program *program,
                        uint32_t texture, mm_report *report);

void mm_gl_bind_sampler(const mm_gl *gl, mm_gl_textures *textures, GLuint unit, mm_sampler sampler);

/* Fills a float texture, which is made if `name` is 0, and binds it to the active unit. */
void mm_gl_upload_texels(const mm_gl *gl, GLuint *name, const mm_texels *texels);

/* It does not read the program, which may be gone. */
void mm_gl_textures_clear(const mm_gl *gl, mm_gl_textures *textures);

#endif

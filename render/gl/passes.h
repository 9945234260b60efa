/* The inside of a renderer, and the passes that make a picture. Those that return bool give false
 * with the cause in the picture's report. */
#ifndef MM_RENDER_GL_PASSES_H
#define MM_RENDER_GL_PASSES_H

#include "render/gl/assets.h"
#include "render/gl/renderer.h"
#include "render/gl/shaders.h"
#include "render/gl/slices.h"
#include "render/gl/targets.h"
#include "render/scene/batches.h"
#include "render/scene/projection.h"
#include "render/scene/text_raster.h"

struct mm_renderer {
    mm_gl gl;
    int largest_side;
    mm_shaders shaders;
    mm_gl_assets assets;
    mm_draw_list draw_list;
    mm_batches batches;
    mm_font font;
    mm_text_raster text_raster;
    mm_slices slices;
    MM_ARRAY(uint8_t) staging; /* instances on their way to OpenGL */

    GLuint scene_buffer;
    GLuint instance_buffer;
    GLuint line_array;
    GLuint empty_array;

    mm_shadow_target shadow_maps;
    mm_target samples;  /* the scene with anti-aliasing, a tile at a time */
    mm_target resolved; /* one tile, its samples averaged */
    mm_target scene;
    mm_target enlarged; /* for a scene that is drawn small, unless a window takes it */

    GLuint result; /* the framebuffer of the last picture */
    mm_render_options last;
    mm_render_statistics statistics;
};

/* As in scene.glsl. */
typedef struct mm_scene_block {
    float clip[16];
    float screen[4];
    mm_lighting lighting;
    float shadow_rows[3][4];
    float cascades[MM_MOST_CASCADES][4];
    float shadow_map[4];
} mm_scene_block;

/* A picture being drawn. */
typedef struct mm_picture {
    mm_renderer *renderer;
    const mm_gl *gl;
    const mm_frame *frame;
    const mm_render_options *options;
    mm_report *report;
    mm_eye eye;
    mm_scene_block block;
    unsigned features; /* those that every lit shape has */
} mm_picture;

static inline const mm_shader_program *mm_picture_use(const mm_picture *picture, mm_shader shader,
                                                      unsigned features) {
    return mm_shaders_use(picture->gl, &picture->renderer->shaders, shader, features,
                          picture->report);
}

static inline bool mm_picture_bind_texture(const mm_picture *picture, uint32_t texture) {
    return mm_gl_bind_texture(picture->gl, &picture->renderer->assets, texture, picture->report);
}

/* Room for that many bytes of instances, or NULL. The second call sends them, and leaves their
 * buffer bound. */
void *mm_stage_instances(const mm_picture *picture, size_t size);
void mm_send_instances(const mm_picture *picture, size_t size);

/* Points an attribute of the bound vertex array at floats in the instance buffer. */
void mm_point_at_instances(const mm_gl *gl, GLuint attribute, GLint floats, size_t stride,
                           size_t offset);

/* All of the passes below, given the first five members of the picture. */
bool mm_draw_picture(mm_picture *picture);

bool mm_draw_casters(const mm_picture *picture, const mm_shadows *shadows, unsigned cascade);
bool mm_draw_solids(const mm_picture *picture);

/* False if the backdrop, which is one colour, is all that lies behind the shapes. */
bool mm_needs_sky(const mm_picture *picture);
bool mm_draw_sky(const mm_picture *picture);
bool mm_draw_see_through(const mm_picture *picture);

/* Whichever of the wireframe and the normals are asked for. */
bool mm_draw_structure(const mm_picture *picture);
bool mm_draw_lines(const mm_picture *picture);

/* `text`, `drawRect` and the caption. */
bool mm_draw_screen(const mm_picture *picture);

#endif

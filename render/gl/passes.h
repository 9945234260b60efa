/* The inside of a renderer, and the passes that make a picture. Those that return bool give false
 * with the cause in the picture's report, or with none if its progress cancelled it. */
#ifndef MM_RENDER_GL_PASSES_H
#define MM_RENDER_GL_PASSES_H

#include "render/gl/meshes.h"
#include "render/gl/shaders.h"
#include "render/gl/slices.h"
#include "render/gl/targets.h"
#include "render/gl/textures.h"
#include "render/scene/scene.h"
#include "render/scene/text_raster.h"

struct mm_renderer {
    mm_gl gl;
    int largest_side;
    bool is_llvmpipe; /* Mesa's software rasteriser */
    mm_shaders shaders;
    mm_font font;
    mm_text_shaper shaper;
    mm_text_shaper system_shaper; /* the renderer owns this one */
    bool warned_of_letters;
    mm_text_raster text_raster;
    mm_slices slices;

    mm_scene *scene; /* these three are of the program that was drawn last */
    mm_gl_meshes meshes;
    mm_gl_textures textures;

    GLuint scene_buffer;
    GLuint instance_buffer;
    size_t instance_capacity;
    GLuint sorted_index_buffer;
    GLuint pose_texture;
    GLuint line_buffer;
    GLuint line_array;
    GLuint empty_array;

    mm_shadow_target shadow_maps;
    mm_target samples;  /* the scene with anti-aliasing, a tile at a time */
    mm_target resolved; /* one tile, its samples averaged */
    mm_target image;    /* the whole scene, or one band of it */
    mm_target enlarged; /* for a scene that is drawn small, unless a window takes it */

    GLuint result; /* the framebuffer of the last picture */
    mm_render_options last;
    mm_render_statistics statistics;
};

/* As in scene.glsl. */
typedef struct mm_scene_block {
    float clip[16];
    float sky_clip[16];
    float screen[4];
    float viewer[4];
    mm_lighting lighting;
    float shadow_rows[3][4];
    float cascades[MM_MOST_CASCADES][4];
    float shadow_map[4];
    float spot_clip[16];
} mm_scene_block;

/* Some of a picture's rows, counted from its bottom. */
typedef struct mm_band {
    int bottom;
    int height;
} mm_band;

/* A picture being drawn. */
typedef struct mm_picture {
    mm_renderer *renderer;
    const mm_gl *gl;
    const mm_frame *frame;
    const mm_render_options *options;
    const mm_scene *scene;
    mm_report *report;
    unsigned features; /* those that every lit shape has */
} mm_picture;

typedef enum mm_pass {
    MM_PASS_CASTERS,
    MM_PASS_SOLIDS,
    MM_PASS_SEE_THROUGH,
    MM_PASS_WIRES,
    MM_PASS_NORMALS
} mm_pass;

static inline const mm_shader_program *mm_picture_use(const mm_picture *picture, mm_shader shader,
                                                      unsigned features) {
    return mm_shaders_use(picture->gl, &picture->renderer->shaders, shader, features,
                          picture->report);
}

/* setup.c. It sends the instances and draws the shadow maps, which serve every band. */
bool mm_start_picture(mm_picture *picture);

/* picture.c. It draws those rows into the renderer's `result`. Only a whole picture may be at less
 * than full resolution. */
bool mm_draw_band(const mm_picture *picture, mm_band band);

static inline bool mm_report_no_room(const mm_picture *picture) {
    return mm_report_error(picture->report, NULL, "OpenGL has no memory for a picture of %dx%d",
                           picture->options->width, picture->options->height);
}

/* materials.c */
bool mm_picture_bind_texture(const mm_picture *picture, GLuint unit, uint32_t texture,
                             mm_sampler sampler);

/* Makes current the program, textures and uniforms that a batch needs in that pass. */
bool mm_use_material(const mm_picture *picture, const mm_instance_batch *batch, mm_pass pass);

/* shapes.c. The attributes are instance.glsl's, in order. */
typedef struct mm_instance_attribute {
    GLint count;
    GLenum type;
    size_t offset; /* in an mm_instance */
} mm_instance_attribute;

enum {
    MM_INSTANCE_ATTRIBUTES = 8
};

extern const mm_instance_attribute mm_instance_attributes[MM_INSTANCE_ATTRIBUTES];

void mm_upload_instances(const mm_picture *picture);

/* Those of the batches that are in view, or all in a shadow map. */
bool mm_draw_batches(const mm_picture *picture, const mm_batch_list *batches, mm_pass pass);

/* Points an attribute of the bound vertex array at each instance's numbers in the bound buffer. */
void mm_point_at_instances(const mm_gl *gl, GLuint attribute, GLint count, GLenum type,
                           size_t stride, size_t offset);

/* distant_boxes.c. The first binds the mesh of box.vert. The second draws a batch of them for
 * llvmpipe, which is given only the triangles that show. */
mm_gl_indices mm_bind_box_front(const mm_picture *picture);
bool mm_draw_sieved_boxes(const mm_picture *picture, const mm_instance_batch *batch);

/* sky.c. The first is false if one colour is all that lies behind the shapes. */
bool mm_needs_sky(const mm_picture *picture);
bool mm_draw_sky(const mm_picture *picture, mm_band band);

/* lines.c: some of the scene's strokes. */
bool mm_draw_lines(const mm_picture *picture, size_t first, size_t end, bool foggy);

/* screen.c: labels, `text`, `drawRect` and the caption. */
bool mm_draw_screen(const mm_picture *picture, mm_band band);

#endif

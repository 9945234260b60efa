/* The order of the passes, and what each level of quality spends on them. */
#include "render/gl/passes.h"

#include <math.h>
#include <string.h>

enum {
    TILE_STEP = 128,    /* so that a moving figure seldom needs another size */
    LARGEST_TILE = 2560 /* bounds the memory that anti-aliasing takes */
};

typedef struct level {
    const char *name;
    int samples;
    bool fine;
    double resolution;
    float detail; /* scales the sizes that choose how finely round shapes are cut */
    mm_shadow_budget shadows;
} level;

static const level LEVELS[MM_QUALITY_COUNT] = {
    [MM_QUALITY_BEST] = {"best", 4, true, 1, 1.5F, {3, 2048, 500, 4, true}},
    [MM_QUALITY_HIGH] = {"plainer shadows and textures", 4, false, 1, 1, {2, 1024, 250, 5, true}},
    [MM_QUALITY_MEDIUM] = {"no anti-aliasing", 0, false, 1, 0.5F, {2, 1024, 200, 5, false}},
    [MM_QUALITY_LOW] = {"lower resolution", 0, false, 0.7, 0.4F, {1, 1024, 70, 1, false}},
    [MM_QUALITY_LOWEST] = {"half resolution, no shadows", 0, false, 0.5, 0.5F, {0}},
};

static const level *level_of(mm_quality quality) {
    return &LEVELS[(unsigned)quality < MM_QUALITY_COUNT ? quality : MM_QUALITY_LOWEST];
}

const char *mm_quality_name(mm_quality quality) {
    return level_of(quality)->name;
}

static bool report_no_room(const mm_picture *picture) {
    return mm_report_error(picture->report, NULL, "OpenGL has no memory for a picture of %dx%d",
                           picture->options->width, picture->options->height);
}

/* A host may have drawn since the last picture. */
static void reset_state(const mm_gl *gl) {
    static const GLenum OFF[] = {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST,
                                 GL_DITHER};
    for (size_t i = 0; i < MM_COUNT_OF(OFF); i++) {
        gl->Disable(OFF[i]);
    }
    gl->BlendEquation(GL_FUNC_ADD);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->DepthFunc(GL_LESS);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    gl->ActiveTexture(GL_TEXTURE0 + MM_UNIT_OF_PICTURE);
}

static void set_blending(const mm_gl *gl, bool on) {
    mm_gl_switch(gl, GL_BLEND, on);
    gl->DepthMask(!on);
}

static void upload_block(const mm_picture *picture) {
    const mm_gl *gl = picture->gl;
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, picture->renderer->scene_buffer);
    gl->BufferData(GL_UNIFORM_BUFFER, sizeof picture->block, &picture->block, GL_STREAM_DRAW);
}

static void bind_shadow_maps(const mm_gl *gl, GLuint texture) {
    gl->ActiveTexture(GL_TEXTURE0 + MM_UNIT_OF_SHADOWS);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture);
    gl->ActiveTexture(GL_TEXTURE0 + MM_UNIT_OF_PICTURE);
}

/* The shader always reads three cascades, so the last is repeated. */
static void describe_shadows(mm_scene_block *block, const mm_shadows *shadows) {
    const double side = shadows->budget.side;
    mm_shadows_rows(shadows, block->shadow_rows);
    for (unsigned i = 0; i < MM_MOST_CASCADES; i++) {
        const mm_cascade *cascade = &shadows->cascades[i < shadows->count ? i : shadows->count - 1];
        block->cascades[i][0] = (float)cascade->centre[0];
        block->cascades[i][1] = (float)cascade->centre[1];
        block->cascades[i][2] = (float)(0.5 / cascade->half);
        block->cascades[i][3] = (float)(2 * cascade->half / side);
    }
    block->shadow_map[0] = (float)side;
    block->shadow_map[1] = (float)(1 / side);
}

static bool draw_shadows(mm_picture *picture, mm_shadow_budget budget) {
    const mm_gl *gl = picture->gl;
    mm_renderer *renderer = picture->renderer;
    const mm_shadows shadows =
        mm_shadows_fit(&renderer->draw_list, &picture->eye, &picture->block.lighting, budget);
    bind_shadow_maps(gl, 0);
    for (unsigned i = 0; i < shadows.count; i++) {
        if (!mm_shadow_target_fit(gl, &renderer->shadow_maps, shadows.budget.side,
                                  (int)shadows.count, (int)i)) {
            return report_no_room(picture);
        }
        gl->Viewport(0, 0, shadows.budget.side, shadows.budget.side);
        gl->Clear(GL_DEPTH_BUFFER_BIT);
        mm_shadows_clip(&shadows, i, picture->block.clip);
        upload_block(picture);
        if (!mm_draw_casters(picture, &shadows, i)) {
            return false;
        }
    }
    if (shadows.count > 0) {
        describe_shadows(&picture->block, &shadows);
        bind_shadow_maps(gl, renderer->shadow_maps.texture);
        picture->features |= MM_FEATURE_SHADOWED;
    }
    return true;
}

static void clear_to_backdrop(const mm_picture *picture) {
    const mm_gl *gl = picture->gl;
    const float *backdrop = picture->block.lighting.horizon;
    const float alpha = picture->options->clear_background ? 0 : 1;
    set_blending(gl, false);
    gl->ClearColor(alpha * backdrop[0], alpha * backdrop[1], alpha * backdrop[2], alpha);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* Into the bound framebuffer. */
static bool draw_scene(const mm_picture *picture) {
    clear_to_backdrop(picture);
    if (!mm_draw_solids(picture) || !mm_draw_sky(picture)) {
        return false;
    }
    set_blending(picture->gl, true);
    return mm_draw_see_through(picture) && mm_draw_structure(picture) && mm_draw_lines(picture);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/* The tile whose bottom left is at (x, y) of the scene, as far as the region goes. */
static bool draw_tile(const mm_picture *picture, mm_target_form tile, mm_region region, int x,
                      int y) {
    const mm_gl *gl = picture->gl;
    mm_renderer *renderer = picture->renderer;
    const mm_target_form *whole = &renderer->scene.form;
    if (!mm_target_fit(gl, &renderer->samples, tile)) {
        return report_no_room(picture);
    }
    gl->Viewport(-x, -y, whole->width, whole->height);
    if (!draw_scene(picture)) {
        return false;
    }
    const int width = least(tile.width, region.high[0] - x);
    const int height = least(tile.height, region.high[1] - y);
    if (x != 0 || y != 0) { /* WebGL2 cannot move pixels as it averages their samples */
        if (!mm_target_fit(gl, &renderer->resolved,
                           (mm_target_form){tile.width, tile.height, 0, false})) {
            return report_no_room(picture);
        }
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, renderer->samples.framebuffer);
        gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                            GL_NEAREST);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, renderer->resolved.framebuffer);
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->scene.framebuffer);
    gl->BlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
    return true;
}

/* Averaging samples is a software renderer's dearest step, so the bare backdrop is spared it. */
static mm_region region_to_smooth(const mm_picture *picture, int width, int height) {
    const mm_render_options *options = picture->options;
    if (mm_needs_sky(picture) || options->line_count > 0 || options->normals) {
        return (mm_region){{0, 0}, {width, height}};
    }
    clear_to_backdrop(picture);
    return mm_region_of_items(&picture->renderer->draw_list, &picture->eye, width, height);
}

static int tile_side(int needed, int whole) {
    return least((abs(needed) / TILE_STEP + 1) * TILE_STEP, least(whole, LARGEST_TILE));
}

static bool fill_scene_target(const mm_picture *picture, int width, int height, int samples) {
    const mm_gl *gl = picture->gl;
    const mm_target_form whole = {width, height, 0, samples == 0};
    if (!mm_target_fit(gl, &picture->renderer->scene, whole)) {
        return report_no_room(picture);
    }
    if (samples == 0) {
        gl->Viewport(0, 0, width, height);
        return draw_scene(picture);
    }
    const mm_region region = region_to_smooth(picture, width, height);
    const mm_target_form tile = {tile_side(region.high[0] - region.low[0], width),
                                 tile_side(region.high[1] - region.low[1], height), samples, true};
    bool ok = true;
    for (int y = region.low[1]; y < region.high[1]; y += tile.height) {
        for (int x = region.low[0]; ok && x < region.high[0]; x += tile.width) {
            ok = draw_tile(picture, tile, region, x, y);
        }
    }
    return ok;
}

/* Brings the scene to its full size in the framebuffer that is wanted, and binds that. */
static bool present(const mm_picture *picture) {
    const mm_gl *gl = picture->gl;
    mm_renderer *renderer = picture->renderer;
    const mm_target *scene = &renderer->scene;
    const int width = picture->options->width;
    const int height = picture->options->height;
    const bool small = scene->form.width != width || scene->form.height != height;
    renderer->result = picture->options->to_window ? 0 : scene->framebuffer;
    if (small && !picture->options->to_window) {
        if (!mm_target_fit(gl, &renderer->enlarged, (mm_target_form){width, height, 0, false})) {
            return report_no_room(picture);
        }
        renderer->result = renderer->enlarged.framebuffer;
    }
    if (renderer->result != scene->framebuffer) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, scene->framebuffer);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->result);
        gl->BlitFramebuffer(0, 0, scene->form.width, scene->form.height, 0, 0, width, height,
                            GL_COLOR_BUFFER_BIT, small ? GL_LINEAR : GL_NEAREST);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->result);
    gl->Viewport(0, 0, width, height);
    return true;
}

static void describe_view(mm_picture *picture) {
    const mm_clip projection = mm_clip_fit(&picture->renderer->draw_list, picture->options);
    const float screen[4] = {(float)picture->options->width, (float)picture->options->height,
                             (float)projection.near, (float)projection.far};
    memcpy(picture->block.clip, projection.clip, sizeof projection.clip);
    memcpy(picture->block.screen, screen, sizeof screen);
    upload_block(picture);
}

bool mm_draw_picture(mm_picture *picture) {
    const mm_gl *gl = picture->gl;
    mm_renderer *renderer = picture->renderer;
    const level *quality = level_of(picture->options->quality);
    const int width = (int)ceil(picture->options->width * quality->resolution);
    const int height = (int)ceil(picture->options->height * quality->resolution);
    if (!mm_draw_list_set(&renderer->draw_list, renderer->assets.geometry, picture->frame,
                          picture->options, (float)height * quality->detail)) {
        return mm_report_no_memory(picture->report);
    }
    picture->eye = mm_eye_of(picture->options);
    picture->features =
        MM_FEATURE_LIGHT * mm_lighting_of(picture->frame, &picture->block.lighting) |
        (picture->frame->fog ? MM_FEATURE_FOGGY : 0U) | (quality->fine ? MM_FEATURE_FINE : 0U);

    reset_state(gl);
    gl->Enable(GL_DEPTH_TEST);
    set_blending(gl, false);
    if (!draw_shadows(picture, quality->shadows)) {
        return false;
    }
    describe_view(picture);
    if (!fill_scene_target(picture, width, height, quality->samples) || !present(picture)) {
        return false;
    }
    gl->Disable(GL_DEPTH_TEST);
    set_blending(gl, true);
    return mm_draw_screen(picture);
}

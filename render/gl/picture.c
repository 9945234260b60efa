/* The order of the passes. */
#include "render/gl/passes.h"

enum {
    TILE_STEP = 128,           /* so that a moving figure seldom needs another size */
    LARGEST_TILE = 2560 * 1664 /* in pixels; it bounds the memory that anti-aliasing takes */
};

static void set_blending(const mm_gl *gl, bool on) {
    mm_gl_switch(gl, GL_BLEND, on);
    gl->DepthMask(!on);
}

/* To nothing, if the sky is to go under it afterwards. */
static void clear_to_backdrop(const mm_picture *picture) {
    const mm_gl *gl = picture->gl;
    const float *backdrop = picture->scene->lighting.horizon;
    const float alpha = picture->options->clear_background || mm_needs_sky(picture) ? 0 : 1;
    set_blending(gl, false);
    gl->ClearColor(alpha * backdrop[0], alpha * backdrop[1], alpha * backdrop[2], alpha);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static bool draw_outlines(const mm_picture *picture, mm_pass pass) {
    const mm_draw_list *list = &picture->scene->draw_list;
    return mm_draw_batches(picture, &list->solids, pass) &&
           mm_draw_batches(picture, &list->see_through.batches, pass);
}

/* Into the bound framebuffer, whose bottom left is at (x, y) of the scene. */
static bool draw_shapes(const mm_picture *picture, int x, int y) {
    const mm_render_options *options = picture->options;
    const mm_draw_list *list = &picture->scene->draw_list;
    picture->gl->Viewport(-x, -y, picture->scene->width, picture->scene->height);
    clear_to_backdrop(picture);
    const mm_strokes *strokes = &picture->scene->strokes;
    if (!mm_draw_batches(picture, &list->solids, MM_PASS_SOLIDS) ||
        !mm_draw_lines(picture, 0, strokes->opaque_count, true)) {
        return false;
    }
    set_blending(picture->gl, true);
    return mm_draw_batches(picture, &list->see_through.batches, MM_PASS_SEE_THROUGH) &&
           mm_draw_lines(picture, strokes->opaque_count, strokes->programs_count, true) &&
           (!options->wireframe || draw_outlines(picture, MM_PASS_WIRES)) &&
           (!options->normals || draw_outlines(picture, MM_PASS_NORMALS)) &&
           mm_draw_lines(picture, strokes->programs_count, strokes->list.count, false);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

static void copy_pixels(const mm_gl *gl, const mm_target *from, const mm_target *to, int x, int y,
                        int width, int height) {
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    gl->BlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
}

/* Averages the samples of a tile into (x, y) of the image. WebGL2 cannot also move them. */
static bool resolve(const mm_picture *picture, int x, int y, int width, int height) {
    mm_renderer *renderer = picture->renderer;
    const mm_target *from = &renderer->samples;
    if (x != 0 || y != 0) {
        const mm_target_form form = {from->form.width, from->form.height, 0, false};
        if (!mm_target_fit(picture->gl, &renderer->resolved, form)) {
            return false;
        }
        copy_pixels(picture->gl, from, &renderer->resolved, 0, 0, width, height);
        from = &renderer->resolved;
    }
    copy_pixels(picture->gl, from, &renderer->image, x, y, width, height);
    return true;
}

/* Averaging samples is a software renderer's dearest step, so the bare backdrop is spared it. */
static mm_region region_to_smooth(const mm_picture *picture, mm_band band) {
    const mm_scene *scene = picture->scene;
    mm_region region = {{0, 0}, {scene->width, scene->height}};
    if (scene->strokes.list.count == 0 && !picture->options->normals) {
        region = mm_region_of_shapes(&scene->draw_list, &scene->eye, scene->width, scene->height);
    }
    region.low[1] = region.low[1] > band.bottom ? region.low[1] : band.bottom;
    region.high[1] = least(region.high[1], band.bottom + band.height);
    return region;
}

static int tile_side(int needed, int most) {
    return least((abs(needed) / TILE_STEP + 1) * TILE_STEP, most);
}

static bool draw_smooth_shapes(const mm_picture *picture, mm_band band) {
    const mm_region region = region_to_smooth(picture, band);
    const int left = region.low[0];
    const int width = region.high[0] - left;
    mm_target_form tile = {tile_side(width, picture->scene->width), 0,
                           picture->scene->quality.samples, true};
    tile.height =
        tile_side(region.high[1] - region.low[1], least(band.height, LARGEST_TILE / tile.width));
    if (width < picture->scene->width || region.high[1] - region.low[1] < band.height) {
        clear_to_backdrop(picture);
    }
    for (int y = region.low[1]; width > 0 && y < region.high[1]; y += tile.height) {
        if (!mm_target_fit(picture->gl, &picture->renderer->samples, tile)) {
            return mm_report_no_room(picture);
        }
        if (!draw_shapes(picture, left, y)) {
            return false;
        }
        if (!resolve(picture, left, y - band.bottom, width,
                     least(tile.height, region.high[1] - y))) {
            return mm_report_no_room(picture);
        }
    }
    return true;
}

/* The band is of the scene's own rows, which may be fewer than the picture's. */
static bool fill_image(const mm_picture *picture, mm_band band) {
    const mm_gl *gl = picture->gl;
    const mm_scene *scene = picture->scene;
    mm_target *image = &picture->renderer->image;
    const bool smooth = scene->quality.samples > 0;
    if (!mm_target_fit(gl, image, (mm_target_form){scene->width, band.height, 0, !smooth})) {
        return mm_report_no_room(picture);
    }
    gl->Enable(GL_DEPTH_TEST);
    if (!(smooth ? draw_smooth_shapes(picture, band) : draw_shapes(picture, 0, band.bottom))) {
        return false;
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, image->framebuffer);
    gl->Viewport(0, -band.bottom, scene->width, scene->height);
    set_blending(gl, true);
    return !mm_needs_sky(picture) || mm_draw_sky(picture, band);
}

/* Brings the image to its full size in the framebuffer that is wanted, and binds that. */
static bool present(const mm_picture *picture, mm_band band) {
    const mm_gl *gl = picture->gl;
    mm_renderer *renderer = picture->renderer;
    const mm_target *image = &renderer->image;
    const int width = picture->options->width;
    const bool small = image->form.width != width || image->form.height != band.height;
    renderer->result = picture->options->to_window ? 0 : image->framebuffer;
    if (small && !picture->options->to_window) {
        if (!mm_target_fit(gl, &renderer->enlarged,
                           (mm_target_form){width, band.height, 0, false})) {
            return mm_report_no_room(picture);
        }
        renderer->result = renderer->enlarged.framebuffer;
    }
    if (renderer->result != image->framebuffer) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, image->framebuffer);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->result);
        gl->BlitFramebuffer(0, 0, image->form.width, image->form.height, 0, 0, width, band.height,
                            GL_COLOR_BUFFER_BIT, small ? GL_LINEAR : GL_NEAREST);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->result);
    gl->Viewport(0, -band.bottom, width, picture->options->height);
    return true;
}

bool mm_draw_band(const mm_picture *picture, mm_band band) {
    const mm_band of_scene = {band.bottom, least(band.height, picture->scene->height)};
    if (!fill_image(picture, of_scene) || !present(picture, band)) {
        return false;
    }
    picture->gl->Disable(GL_DEPTH_TEST);
    return mm_draw_screen(picture, band);
}

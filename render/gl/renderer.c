#include "render/gl/passes.h"

#include <string.h>

static int largest_side(const mm_gl *gl) {
    GLint buffer = 0;
    GLint viewport[2] = {0};
    gl->GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &buffer);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    const GLint side = viewport[0] < viewport[1] ? viewport[0] : viewport[1];
    return buffer < side ? buffer : side;
}

mm_renderer *mm_renderer_new(mm_gl_loader *load, mm_report *report) {
    mm_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        mm_report_no_memory(report);
        return NULL;
    }
    const mm_gl *gl = &renderer->gl;
    if (!mm_gl_load(&renderer->gl, load)) {
        mm_report_error(report, NULL, "drawing needs OpenGL 3.3, which this driver lacks");
        free(renderer);
        return NULL;
    }
    renderer->font = mm_gl_built_in_font();
    renderer->largest_side = largest_side(gl);
    gl->GenBuffers(1, &renderer->scene_buffer);
    gl->GenBuffers(1, &renderer->instance_buffer);
    gl->GenVertexArrays(1, &renderer->line_array);
    gl->GenVertexArrays(1, &renderer->empty_array);
    return renderer;
}

void mm_renderer_set_font(mm_renderer *renderer, mm_font font) {
    renderer->font = font;
}

void mm_renderer_forget_program(mm_renderer *renderer) {
    mm_gl_assets_close(&renderer->gl, &renderer->assets);
    mm_draw_list_free(&renderer->draw_list);
}

void mm_renderer_free(mm_renderer *renderer) {
    if (!renderer) {
        return;
    }
    const mm_gl *gl = &renderer->gl;
    mm_renderer_forget_program(renderer);
    mm_shaders_free(gl, &renderer->shaders);
    free(renderer->staging.items);
    mm_batches_free(&renderer->batches);
    mm_text_raster_free(&renderer->text_raster);
    mm_shadow_target_free(gl, &renderer->shadow_maps);
    mm_target_free(gl, &renderer->samples);
    mm_target_free(gl, &renderer->resolved);
    mm_target_free(gl, &renderer->scene);
    mm_target_free(gl, &renderer->enlarged);
    gl->DeleteBuffers(1, &renderer->scene_buffer);
    gl->DeleteBuffers(1, &renderer->instance_buffer);
    gl->DeleteVertexArrays(1, &renderer->line_array);
    gl->DeleteVertexArrays(1, &renderer->empty_array);
    free(renderer);
}

bool mm_renderer_check_size(const mm_renderer *renderer, int width, int height, mm_report *report) {
    const int most = renderer->largest_side;
    return (width >= 1 && height >= 1 && width <= most && height <= most) ||
           mm_report_error(
               report, NULL,
               "a picture cannot be %dx%d: this OpenGL draws from 1 to %d pixels a side", width,
               height, most);
}

static bool take_program(mm_renderer *renderer, const mm_program *program) {
    if (renderer->assets.geometry && renderer->assets.program == program) {
        return true;
    }
    mm_renderer_forget_program(renderer);
    return mm_gl_assets_open(&renderer->assets, program);
}

static bool check_errors(const mm_gl *gl, mm_report *report) {
    const GLenum error = gl->GetError();
    if (error == GL_OUT_OF_MEMORY) {
        return mm_report_error(report, NULL, "OpenGL ran out of memory");
    }
    return error == GL_NO_ERROR || mm_report_error(report, NULL, "OpenGL gave error 0x%x", error);
}

bool mm_renderer_draw(mm_renderer *renderer, const mm_frame *frame,
                      const mm_render_options *options, mm_report *report) {
    if (!mm_renderer_check_size(renderer, options->width, options->height, report)) {
        return false;
    }
    if (!take_program(renderer, frame->program)) {
        return mm_report_no_memory(report);
    }
    renderer->gl.GetError(); /* an earlier one is the host's */
    renderer->statistics = (mm_render_statistics){0};
    renderer->last = *options;
    renderer->slices = mm_slices_start(options->progress);
    mm_picture picture = {.renderer = renderer,
                          .gl = &renderer->gl,
                          .frame = frame,
                          .options = options,
                          .report = report};
    return mm_draw_picture(&picture) && check_errors(&renderer->gl, report);
}

static void flip_rows(uint8_t *pixels, size_t row_size, size_t rows) {
    uint8_t spare[4096];
    for (size_t y = 0; y < rows / 2; y++) {
        uint8_t *upper = pixels + y * row_size;
        uint8_t *lower = pixels + (rows - 1 - y) * row_size;
        for (size_t at = 0; at < row_size; at += sizeof spare) {
            const size_t size = row_size - at < sizeof spare ? row_size - at : sizeof spare;
            memcpy(spare, upper + at, size);
            memcpy(upper + at, lower + at, size);
            memcpy(lower + at, spare, size);
        }
    }
}

static void straighten_alpha(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        const unsigned alpha = pixel[3];
        for (int c = 0; alpha > 0 && alpha < UINT8_MAX && c < 3; c++) {
            const unsigned straight = (pixel[c] * 255U + alpha / 2) / alpha;
            pixel[c] = (uint8_t)(straight < UINT8_MAX ? straight : UINT8_MAX);
        }
    }
}

void mm_renderer_read(mm_renderer *renderer, uint8_t *pixels) {
    const mm_gl *gl = &renderer->gl;
    const size_t width = (size_t)renderer->last.width;
    const size_t height = (size_t)renderer->last.height;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, renderer->result);
    gl->ReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    flip_rows(pixels, 4 * width, height);
    if (renderer->last.clear_background) {
        straighten_alpha(pixels, width * height);
    }
}

mm_render_statistics mm_renderer_statistics(const mm_renderer *renderer) {
    mm_render_statistics statistics = renderer->statistics;
    statistics.shapes = renderer->draw_list.shapes_seen;
    statistics.texture_uploads = renderer->assets.texture_uploads;
    statistics.mesh_uploads = renderer->assets.mesh_uploads;
    return statistics;
}

const char *mm_renderer_device(const mm_renderer *renderer) {
    const GLubyte *name = renderer->gl.GetString(GL_RENDERER);
    return name ? (const char *)name : "an unknown device";
}

#include "render/gl/passes.h"

enum {
    LARGEST_BAND = 4 << 20,  /* in pixels */
    LARGEST_WHOLE = 16 << 20 /* a larger picture is handed out in bands */
};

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
    renderer->shaper = renderer->system_shaper = mm_system_shaper_new();
    renderer->largest_side = largest_side(gl);
    /* With the bracket, it is Mesa's own name, and not one that a browser passes on. */
    renderer->is_llvmpipe = strncmp(mm_renderer_device(renderer), "llvmpipe (", 10) == 0;
    gl->GenBuffers(1, &renderer->scene_buffer);
    gl->GenBuffers(1, &renderer->instance_buffer);
    gl->GenBuffers(1, &renderer->sorted_index_buffer);
    gl->GenBuffers(1, &renderer->line_buffer);
    gl->GenVertexArrays(1, &renderer->line_array);
    gl->GenVertexArrays(1, &renderer->empty_array);
    return renderer;
}

void mm_renderer_set_font(mm_renderer *renderer, mm_font font) {
    renderer->font = font;
}

void mm_renderer_set_shaper(mm_renderer *renderer, mm_text_shaper shaper) {
    renderer->shaper = shaper;
}

void mm_renderer_forget_program(mm_renderer *renderer) {
    mm_gl_meshes_close(&renderer->gl, &renderer->meshes);
    mm_gl_textures_clear(&renderer->gl, &renderer->textures);
    mm_scene_free(renderer->scene);
    renderer->scene = NULL;
    renderer->warned_of_letters = false;
}

void mm_renderer_free(mm_renderer *renderer) {
    if (!renderer) {
        return;
    }
    const mm_gl *gl = &renderer->gl;
    mm_renderer_forget_program(renderer);
    mm_shaders_free(gl, &renderer->shaders);
    mm_system_shaper_free(renderer->system_shaper);
    mm_text_raster_free(&renderer->text_raster);
    mm_shadow_target_free(gl, &renderer->shadow_maps);
    mm_target_free(gl, &renderer->samples);
    mm_target_free(gl, &renderer->resolved);
    mm_target_free(gl, &renderer->image);
    mm_target_free(gl, &renderer->enlarged);
    gl->DeleteBuffers(1, &renderer->scene_buffer);
    gl->DeleteBuffers(1, &renderer->instance_buffer);
    gl->DeleteBuffers(1, &renderer->sorted_index_buffer);
    gl->DeleteTextures(1, &renderer->pose_texture);
    gl->DeleteBuffers(1, &renderer->line_buffer);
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
    if (renderer->scene && renderer->scene->program == program) {
        return true;
    }
    mm_renderer_forget_program(renderer);
    renderer->scene = mm_scene_new(program);
    if (renderer->scene && mm_gl_meshes_open(&renderer->meshes, program, renderer->scene->shape)) {
        return true;
    }
    mm_renderer_forget_program(renderer);
    return false;
}

static bool check_errors(const mm_gl *gl, mm_report *report) {
    const GLenum error = gl->GetError();
    if (error == GL_OUT_OF_MEMORY) {
        return mm_report_error(report, NULL, "OpenGL ran out of memory");
    }
    return error == GL_NO_ERROR || mm_report_error(report, NULL, "OpenGL gave error 0x%x", error);
}

static size_t count_instances(const mm_batch_list *batches) {
    size_t count = 0;
    for (size_t i = 0; i < batches->count; i++) {
        count += batches->items[i].variant & MM_VARIANT_UNSEEN ? 0 : batches->items[i].count;
    }
    return count;
}

/* All that comes before the first of `bands`. */
static bool start(mm_picture *picture, const mm_quality_level *quality, size_t bands) {
    mm_renderer *renderer = picture->renderer;
    const mm_render_options *options = picture->options;
    if (!take_program(renderer, mm_frame_program(picture->frame)) ||
        !mm_scene_prepare(renderer->scene, picture->frame, options, quality)) {
        return mm_report_no_memory(picture->report);
    }
    const mm_scene *scene = picture->scene = renderer->scene;
    size_t total = bands * (count_instances(&scene->draw_list.solids) +
                            count_instances(&scene->draw_list.see_through.batches));
    for (size_t i = 0; i < MM_MOST_SHADOW_MAPS; i++) {
        total += count_instances(&scene->casters[i]);
    }
    renderer->gl.GetError(); /* an earlier one is the host's */
    renderer->statistics = (mm_render_statistics){.shapes = scene->draw_list.shapes_seen};
    renderer->last = *options;
    renderer->slices = mm_slices_start(options->progress, total);
    return mm_start_picture(picture);
}

/* A sampler that was left bound would outrank the settings of a host's own texture. */
static bool finish(const mm_picture *picture, bool ok) {
    picture->gl->ActiveTexture(GL_TEXTURE0);
    picture->gl->BindSampler(0, 0);
    return ok && check_errors(picture->gl, picture->report);
}

bool mm_renderer_draw(mm_renderer *renderer, const mm_frame *frame,
                      const mm_render_options *options, mm_report *report) {
    mm_picture picture = {renderer, &renderer->gl, frame, options, .report = report};
    return mm_renderer_check_size(renderer, options->width, options->height, report) &&
           finish(&picture, start(&picture, mm_quality_level_of(options->quality), 1) &&
                                mm_draw_band(&picture, (mm_band){0, options->height}));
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

static void read_rows(const mm_renderer *renderer, int rows, uint8_t *pixels) {
    const mm_gl *gl = &renderer->gl;
    const int width = renderer->last.width;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, renderer->result);
    gl->ReadPixels(0, 0, width, rows, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    flip_rows(pixels, 4 * (size_t)width, (size_t)rows);
    if (renderer->last.clear_background) {
        straighten_alpha(pixels, (size_t)width * (size_t)rows);
    }
}

void mm_renderer_read(mm_renderer *renderer, uint8_t *pixels) {
    read_rows(renderer, renderer->last.height, pixels);
}

static bool hand_out_bands(const mm_picture *picture, int rows, mm_row_writer *write, void *user) {
    uint8_t *pixels = malloc(4 * (size_t)picture->options->width * (size_t)rows);
    if (!pixels) {
        return mm_report_no_memory(picture->report);
    }
    bool ok = true;
    for (int top = picture->options->height; ok && top > 0; top -= rows) {
        const mm_band band = {top > rows ? top - rows : 0, top > rows ? rows : top};
        ok = mm_draw_band(picture, band) && check_errors(picture->gl, picture->report);
        if (ok) {
            read_rows(picture->renderer, band.height, pixels);
            ok = write(pixels, band.height, user);
        }
    }
    free(pixels);
    return ok;
}

bool mm_renderer_draw_rows(mm_renderer *renderer, const mm_frame *frame,
                           const mm_render_options *options, mm_row_writer *write, void *user,
                           mm_report *report) {
    if (!mm_renderer_check_size(renderer, options->width, options->height, report)) {
        return false;
    }
    mm_quality_level quality = *mm_quality_level_of(options->quality);
    int rows = options->height;
    if ((int64_t)options->width * options->height > LARGEST_WHOLE) {
        rows = LARGEST_BAND / options->width;
        quality.resolution = 1;
    }
    mm_picture picture = {renderer, &renderer->gl, frame, options, .report = report};
    return finish(&picture,
                  start(&picture, &quality, (size_t)((options->height + rows - 1) / rows)) &&
                      hand_out_bands(&picture, rows, write, user));
}

mm_render_statistics mm_renderer_statistics(const mm_renderer *renderer) {
    mm_render_statistics statistics = renderer->statistics;
    statistics.texture_uploads = renderer->textures.uploads;
    statistics.mesh_uploads = renderer->meshes.uploads;
    return statistics;
}

const char *mm_renderer_device(const mm_renderer *renderer) {
    const GLubyte *name = renderer->gl.GetString(GL_RENDERER);
    return name ? (const char *)name : "an unknown device";
}

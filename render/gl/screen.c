/* What is drawn on the screen's plane, in program order, over the scene. */
#include "render/gl/passes.h"
#include "vm/maths/srgb.h"

#include <math.h>

static const mm_sampler CLAMPED = {.wrap = {MM_WRAP_CLAMP, MM_WRAP_CLAMP}};
static const mm_sampler EXACT = {{MM_WRAP_CLAMP, MM_WRAP_CLAMP}, true, true, true};

/* In pixels, from the top left. */
typedef struct area {
    double left;
    double top;
    double width;
    double height;
} area;

static bool fill(const mm_picture *picture, area where, const float color[4], unsigned features) {
    const mm_gl *gl = picture->gl;
    const mm_shader_program *program = mm_picture_use(picture, MM_SHADER_SCREEN, features);
    if (!program) {
        return false;
    }
    const double width = picture->options->width;
    const double height = picture->options->height;
    gl->Uniform4f(program->place, (float)(where.left / width), (float)(where.top / height),
                  (float)((where.left + where.width) / width),
                  (float)((where.top + where.height) / height));
    const float alpha = mm_within_unit(color[3]);
    gl->Uniform4f(program->tint, alpha * mm_within_unit(color[0]), alpha * mm_within_unit(color[1]),
                  alpha * mm_within_unit(color[2]), alpha);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    picture->renderer->statistics.draw_calls++;
    return true;
}

/* A thin bar, such as a crosshair's, must not fall between two rows of pixels. */
static double in_pixels(double share, int screen_height) {
    return share == 0 ? 0 : fmax(fabs(share) * screen_height, 1);
}

static bool draw_rect(const mm_picture *picture, const double place[4], const float color[4],
                      ptrdiff_t texture) {
    const mm_render_options *options = picture->options;
    area where = {.width = in_pixels(place[2], options->height),
                  .height = in_pixels(place[3], options->height)};
    where.left = place[0] * (options->width - where.width);
    where.top = place[1] * (options->height - where.height);
    return (texture < 0 ||
            mm_picture_bind_texture(picture, MM_UNIT_OF_PICTURE, (uint32_t)texture, CLAMPED)) &&
           fill(picture, where, color, texture < 0 ? 0 : MM_FEATURE(TEXTURED));
}

static bool draw_text(const mm_picture *picture, mm_band band, mm_screen_text text,
                      const float color[4]) {
    mm_renderer *renderer = picture->renderer;
    if (!renderer->font.bytes) {
        renderer->statistics.lacked_font = true;
        return true;
    }
    mm_text_raster *text_raster = &renderer->text_raster;
    const int end_row = picture->options->height - band.bottom;
    const mm_text_screen screen = {picture->options->width, picture->options->height,
                                   end_row - band.height, end_row};
    if (!mm_text_raster_set(text_raster, renderer->font, renderer->shaper, &text, screen)) {
        return mm_report_no_memory(picture->report);
    }
    if (text_raster->missing && !renderer->warned_of_letters) {
        renderer->warned_of_letters = true;
        mm_report_warning(
            picture->report, NULL,
            "no font here has the character U+%04X of \"%.200s\", so it is drawn as a box%s",
            text_raster->missing, text.text,
            renderer->shaper.measure ? ""
                                     : "; this build has no Pango, and uses only its own font");
    }
    if (text_raster->width == 0) {
        return true;
    }
    const mm_gl *gl = picture->gl;
    GLuint texture = 0; /* a new one each time, so that OpenGL need not wait for the last */
    gl->GenTextures(1, &texture);
    gl->ActiveTexture(GL_TEXTURE0 + MM_UNIT_OF_PICTURE);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_R8, text_raster->width, text_raster->height, 0, GL_RED,
                   GL_UNSIGNED_BYTE, text_raster->cover.items);
    mm_gl_bind_sampler(gl, &renderer->textures, MM_UNIT_OF_PICTURE, EXACT);
    const area where = {text_raster->left, text_raster->top, text_raster->width,
                        text_raster->height};
    const bool ok = fill(picture, where, color, MM_FEATURE(LETTERS));
    gl->DeleteTextures(1, &texture);
    return ok;
}

/* White over a dark copy, to show on any background. */
static bool draw_caption(const mm_picture *picture, mm_band band) {
    const mm_render_options *options = picture->options;
    const double size = fmax(0.05, 13.0 / options->height);
    const mm_screen_text text = {options->caption, 0.5, 0.985, size, {0.5, 0.985}};
    mm_screen_text shadow = text;
    shadow.x += 1.0 / options->width;
    shadow.y += 1.0 / options->height;
    return draw_text(picture, band, shadow, (const float[4]){0, 0, 0, 0.7F}) &&
           draw_text(picture, band, text, (const float[4]){1, 1, 1, 0.9F});
}

/* Labels belong to the scene, so they show even where the HUD is hidden. */
static bool draw_labels(const mm_picture *picture, mm_band band) {
    const mm_render_options *options = picture->options;
    bool ok = true;
    for (size_t i = 0; ok && i < mm_frame_label_count(picture->frame); i++) {
        float at[3];
        float color[4];
        double layout[3];
        const char *words = mm_frame_label(picture->frame, i, at, color, layout);
        mm_screen_text text = {.text = words, .size = layout[0], .align = {layout[1], layout[2]}};
        ok = !mm_view_project(&options->view, (double)options->width / options->height,
                              (mm_vector){at[0], at[1], at[2]}, &text.x, &text.y) ||
             draw_text(picture, band, text, color);
    }
    return ok;
}

static bool draw_hud_item(const mm_picture *picture, mm_band band, size_t item) {
    double place[4];
    float color[4];
    mm_frame_hud_item(picture->frame, item, place, color);
    mm_screen_text text = {
        mm_frame_hud_text(picture->frame, item), place[0], place[1], place[3], {0}};
    mm_frame_hud_align(picture->frame, item, text.align);
    return text.text ? draw_text(picture, band, text, color)
                     : draw_rect(picture, place, color, mm_frame_hud_texture(picture->frame, item));
}

bool mm_draw_screen(const mm_picture *picture, mm_band band) {
    const mm_render_options *options = picture->options;
    const size_t count = options->hide_screen ? 0 : mm_frame_hud_count(picture->frame);
    picture->gl->BindVertexArray(picture->renderer->empty_array);
    bool ok = draw_labels(picture, band);
    for (size_t i = 0; ok && i + options->hidden_hud_items < count; i++) {
        ok = draw_hud_item(picture, band, i);
    }
    return ok && (!options->caption || draw_caption(picture, band));
}

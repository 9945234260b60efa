#include "render/viewer/desktop/canvas.h"

#include "formats/export/png.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>

struct mm_canvas {
    GladGLContext gl;
    mm_renderer *renderer;
    GLuint framebuffer; /* the copy */
    GLuint pixels;
    GLint width;
    GLint height;
    bool is_current;
};

mm_canvas *mm_canvas_new(mm_report *report) {
    mm_canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) {
        mm_report_no_memory(report);
        return NULL;
    }
    canvas->renderer = mm_renderer_new(glfwGetProcAddress, report);
    if (!canvas->renderer) {
        free(canvas);
        return NULL;
    }
    gladLoadGLContext(&canvas->gl, glfwGetProcAddress);
    canvas->gl.GenFramebuffers(1, &canvas->framebuffer);
    canvas->gl.GenRenderbuffers(1, &canvas->pixels);
    return canvas;
}

void mm_canvas_free(mm_canvas *canvas) {
    if (canvas) {
        canvas->gl.DeleteFramebuffers(1, &canvas->framebuffer);
        canvas->gl.DeleteRenderbuffers(1, &canvas->pixels);
        mm_renderer_free(canvas->renderer);
        free(canvas);
    }
}

mm_renderer *mm_canvas_renderer(const mm_canvas *canvas) {
    return canvas->renderer;
}

/* From the framebuffer that the renderer left bound. */
static void keep_picture(mm_canvas *canvas, GLint width, GLint height) {
    const GladGLContext *gl = &canvas->gl;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->framebuffer);
    if (width != canvas->width || height != canvas->height) {
        gl->BindRenderbuffer(GL_RENDERBUFFER, canvas->pixels);
        gl->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
        gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                    canvas->pixels);
        canvas->width = width;
        canvas->height = height;
    }
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

bool mm_canvas_draw(mm_canvas *canvas, const mm_frame *frame, const mm_render_options *options,
                    mm_report *report) {
    const bool is_drawn = mm_renderer_draw(canvas->renderer, frame, options, report);
    canvas->is_current = is_drawn && !options->to_window;
    if (canvas->is_current) {
        keep_picture(canvas, options->width, options->height);
    }
    canvas->gl.Finish();
    return is_drawn;
}

bool mm_canvas_keeps_picture(const mm_canvas *canvas) {
    return canvas->is_current;
}

/* OpenGL counts rows from the bottom. */
static GLint bottom_row(const mm_screen *screen, mm_rect box) {
    return screen->height - (GLint)(box.y + box.height);
}

void mm_canvas_show(mm_canvas *canvas, const mm_screen *screen, mm_rect box) {
    const GladGLContext *gl = &canvas->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl->Disable(GL_SCISSOR_TEST);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0.055F, 0.063F, 0.078F, 1});
    if (canvas->width > 0) {
        box = mm_rect_fit(box, (float)canvas->width, (float)canvas->height);
        const GLint x = (GLint)box.x;
        const GLint y = bottom_row(screen, box);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
        gl->BlitFramebuffer(0, 0, canvas->width, canvas->height, x, y, x + (GLint)box.width,
                            y + (GLint)box.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    }
}

bool mm_canvas_photograph(mm_canvas *canvas, const mm_screen *screen, mm_rect box, mm_buffer *png) {
    const GLint width = (GLint)box.width;
    const GLint height = (GLint)box.height;
    const size_t row_size = (size_t)width * 4;
    uint8_t *pixels = malloc(row_size * (size_t)height);
    if (!pixels) {
        return false;
    }
    for (GLint row = 0; row < height; row++) {
        canvas->gl.ReadPixels((GLint)box.x, bottom_row(screen, box) + height - 1 - row, width, 1,
                              GL_RGBA, GL_UNSIGNED_BYTE, pixels + (size_t)row * row_size);
    }
    for (size_t alpha = 3; alpha < row_size * (size_t)height; alpha += 4) {
        pixels[alpha] = UINT8_MAX;
    }
    const bool encoded = mm_png_encode(pixels, (uint32_t)width, (uint32_t)height, png);
    free(pixels);
    return encoded;
}

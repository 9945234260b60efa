#include "render/viewer/desktop/canvas.h"

#include "formats/export/png.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>

struct mm_canvas {
    GladGLContext gl;
    mm_renderer *renderer;
    GLuint picture; /* the renderer's framebuffer that holds it; 0 for the window's */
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
    return canvas;
}

void mm_canvas_free(mm_canvas *canvas) {
    if (canvas) {
        mm_renderer_free(canvas->renderer);
        free(canvas);
    }
}

mm_renderer *mm_canvas_renderer(const mm_canvas *canvas) {
    return canvas->renderer;
}

bool mm_canvas_draw(mm_canvas *canvas, const mm_frame *frame, const mm_render_options *options,
                    mm_report *report) {
    canvas->picture = 0;
    if (!mm_renderer_draw(canvas->renderer, frame, options, report)) {
        return false;
    }
    GLint bound = 0;
    canvas->gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    canvas->picture = (GLuint)bound;
    canvas->gl.Finish();
    return true;
}

bool mm_canvas_keeps_picture(const mm_canvas *canvas) {
    return canvas->picture != 0;
}

/* OpenGL counts rows from the bottom. */
static GLint bottom_row(const mm_screen *screen, mm_rect box) {
    return screen->height - (GLint)(box.y + box.height);
}

void mm_canvas_show(mm_canvas *canvas, const mm_screen *screen, mm_rect box) {
    const GladGLContext *gl = &canvas->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    if (canvas->picture != 0) {
        const GLint x = (GLint)box.x;
        const GLint y = bottom_row(screen, box);
        const GLint width = (GLint)box.width;
        const GLint height = (GLint)box.height;
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, canvas->picture);
        gl->BlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                            GL_NEAREST);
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

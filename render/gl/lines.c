/* The host's lines: grids, axes, paths. */
#include "render/gl/passes.h"

#include <string.h>

/* As line.vert takes it. */
typedef struct mm_stroke {
    float from[3];
    float to[3];
    float color[4];
    float width;
    float on_top;
} mm_stroke;

static mm_stroke stroke_of(const mm_line *line, mm_vector eye) {
    mm_stroke out = {.width = line->width > 0 ? line->width : 1, .on_top = line->on_top};
    for (int axis = 0; axis < 3; axis++) {
        out.from[axis] = (float)(line->from[axis] - mm_vector_part(eye, axis));
        out.to[axis] = (float)(line->to[axis] - mm_vector_part(eye, axis));
    }
    memcpy(out.color, line->color, sizeof out.color);
    return out;
}

bool mm_draw_lines(const mm_picture *picture) {
    const mm_gl *gl = picture->gl;
    const size_t count = picture->options->line_count;
    if (count == 0) {
        return true;
    }
    if (!mm_picture_use(picture, MM_SHADER_LINE, 0)) {
        return false;
    }
    mm_renderer *renderer = picture->renderer;
    if (!mm_array_reserve(&renderer->strokes, count)) {
        return mm_report_no_memory(picture->report);
    }
    for (size_t i = 0; i < count; i++) {
        renderer->strokes.items[i] =
            stroke_of(&picture->options->lines[i], picture->scene->eye.position);
    }
    const size_t size = sizeof(mm_stroke);
    gl->BindVertexArray(renderer->line_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->line_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * size), renderer->strokes.items,
                   GL_STREAM_DRAW);
    mm_point_at_instances(gl, 0, 3, GL_FLOAT, size, offsetof(mm_stroke, from));
    mm_point_at_instances(gl, 1, 3, GL_FLOAT, size, offsetof(mm_stroke, to));
    mm_point_at_instances(gl, 2, 4, GL_FLOAT, size, offsetof(mm_stroke, color));
    mm_point_at_instances(gl, 3, 2, GL_FLOAT, size, offsetof(mm_stroke, width));
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    renderer->statistics.draw_calls++;
    return true;
}

/* The host's lines: grids, axes, paths. */
#include "render/gl/passes.h"

#include <string.h>

/* As line.vert takes it. */
typedef struct stroke {
    float from[3];
    float to[3];
    float color[4];
    float width;
    float on_top;
} stroke;

static stroke stroke_of(const mm_line *line, mm_vector eye) {
    stroke out = {.width = line->width > 0 ? line->width : 1, .on_top = line->on_top};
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
    stroke *strokes = mm_stage_instances(picture, count * sizeof(stroke));
    if (!strokes) {
        return mm_report_no_memory(picture->report);
    }
    for (size_t i = 0; i < count; i++) {
        strokes[i] = stroke_of(&picture->options->lines[i], picture->eye.position);
    }
    mm_send_instances(picture, count * sizeof(stroke));
    gl->BindVertexArray(picture->renderer->line_array);
    mm_point_at_instances(gl, 0, 3, sizeof(stroke), offsetof(stroke, from));
    mm_point_at_instances(gl, 1, 3, sizeof(stroke), offsetof(stroke, to));
    mm_point_at_instances(gl, 2, 4, sizeof(stroke), offsetof(stroke, color));
    mm_point_at_instances(gl, 3, 2, sizeof(stroke), offsetof(stroke, width));
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    picture->renderer->statistics.draw_calls++;
    return true;
}

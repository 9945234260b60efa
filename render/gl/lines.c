#include "render/gl/passes.h"

bool mm_draw_lines(const mm_picture *picture, size_t first, size_t end, bool foggy) {
    const mm_gl *gl = picture->gl;
    mm_renderer *renderer = picture->renderer;
    if (first == end) {
        return true;
    }
    if (!mm_picture_use(picture, MM_SHADER_LINE,
                        foggy ? picture->features & MM_FEATURE(FOGGY) : 0)) {
        return false;
    }
    const size_t size = sizeof(mm_stroke);
    gl->BindVertexArray(renderer->line_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->line_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((end - first) * size),
                   picture->scene->strokes.list.items + first, GL_STREAM_DRAW);
    mm_point_at_instances(gl, 0, 3, GL_FLOAT, size, offsetof(mm_stroke, from));
    mm_point_at_instances(gl, 1, 3, GL_FLOAT, size, offsetof(mm_stroke, to));
    mm_point_at_instances(gl, 2, 4, GL_FLOAT, size, offsetof(mm_stroke, color));
    mm_point_at_instances(gl, 3, 2, GL_FLOAT, size, offsetof(mm_stroke, width));
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)(end - first));
    renderer->statistics.draw_calls++;
    return true;
}

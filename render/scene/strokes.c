#include "render/scene/strokes.h"

#include "vm/maths/srgb.h"

static void add(mm_strokes *strokes, const mm_line *line, mm_vector eye) {
    mm_stroke out = {.width = line->width > 0 ? line->width : 1, .on_top = line->on_top};
    for (int axis = 0; axis < 3; axis++) {
        out.from[axis] = (float)(line->from[axis] - mm_vector_part(eye, axis));
        out.to[axis] = (float)(line->to[axis] - mm_vector_part(eye, axis));
    }
    for (int i = 0; i < 4; i++) {
        out.color[i] = mm_within_unit(line->color[i]);
    }
    strokes->list.items[strokes->list.count++] = out;
}

static void add_programs(mm_strokes *strokes, const mm_frame *frame, int rows, mm_vector eye,
                         bool opaque) {
    for (size_t i = 0; i < mm_frame_line_count(frame); i++) {
        mm_line line = {0};
        float ends[6];
        line.width = (float)(fmin(fabs(mm_frame_line(frame, i, ends, line.color)), 1) * rows);
        memcpy(line.from, ends, sizeof line.from);
        memcpy(line.to, ends + 3, sizeof line.to);
        if (line.width > 0 && line.color[3] > 0 && (line.color[3] >= 1) == opaque) {
            add(strokes, &line, eye);
        }
    }
}

bool mm_strokes_set(mm_strokes *strokes, const mm_frame *frame, const mm_render_options *options,
                    const mm_eye *eye) {
    strokes->list.count = 0;
    if (!mm_array_reserve(&strokes->list, mm_frame_line_count(frame) + options->line_count)) {
        return false;
    }
    add_programs(strokes, frame, options->height, eye->position, true);
    strokes->opaque_count = strokes->list.count;
    add_programs(strokes, frame, options->height, eye->position, false);
    strokes->programs_count = strokes->list.count;
    for (size_t i = 0; i < options->line_count; i++) {
        add(strokes, &options->lines[i], eye->position);
    }
    return true;
}

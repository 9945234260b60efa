#include "render/studio/highlight.h"

void mm_highlight_line(mm_highlight *highlight, uint32_t source, uint32_t line) {
    highlight->is_stale |= source != highlight->line.source || line != highlight->line.line;
    highlight->line = (mm_place){.source = source, .line = line};
}

typedef struct search {
    mm_highlight *highlight;
    const mm_program *program;
    MM_ARRAY(mm_path_entry) path;
    size_t draws_seen;
    bool found_draw;
} search;

static bool is_inside_line(search *self, const mm_step *step) {
    const size_t length = mm_interpreter_path(step->interpreter, NULL, 0);
    if (!mm_array_reserve(&self->path, length)) {
        return false;
    }
    mm_interpreter_path(step->interpreter, self->path.items, length);
    for (size_t i = 0; i < length; i++) {
        if (mm_is_on_line(self->program, self->path.items[i].pc, self->highlight->line)) {
            return true;
        }
    }
    return false;
}

static void consider_step(const mm_step *step, void *user) {
    search *self = user;
    mm_highlight *highlight = self->highlight;
    const bool is_on_line = mm_is_on_line(self->program, step->pc, highlight->line);
    if (is_on_line && highlight->axes_count < MM_HIGHLIGHT_MOST_AXES) {
        const size_t top = mm_interpreter_depth(step->interpreter) - 1;
        highlight->axes[highlight->axes_count++] = mm_interpreter_matrix(step->interpreter, top);
    }
    for (; self->draws_seen < step->draw_count && self->draws_seen < highlight->draws.count;
         self->draws_seen++) {
        const bool is_lit = is_on_line || is_inside_line(self, step);
        highlight->draws.items[self->draws_seen] = is_lit;
        self->found_draw |= is_lit;
    }
}

bool mm_highlight_update(mm_highlight *highlight, mm_session *session) {
    if (!highlight->is_stale) {
        return false;
    }
    const bool had_draws = highlight->draws.count > 0;
    const size_t count = session->frame->draw_count;
    highlight->draws.count = highlight->axes_count = 0;
    if (highlight->line.line > 0 && mm_array_reserve(&highlight->draws, count)) {
        search self = {.highlight = highlight, .program = session->program};
        highlight->draws.count = count;
        mm_session_observe(session, MM_PHASE_DRAW, consider_step, &self);
        highlight->draws.count = self.found_draw && self.draws_seen == count ? count : 0;
        free(self.path.items);
    }
    highlight->is_stale = session->is_interrupted;
    return had_draws || highlight->draws.count > 0;
}

void mm_highlight_free(mm_highlight *highlight) {
    free(highlight->draws.items);
}

mm_place mm_line_of_draw(mm_session *session, size_t draw) {
    if (!session->program) {
        return (mm_place){0};
    }
    const mm_place *places = session->program->places.items;
    mm_place place = places[mm_frame_draw(session->frame, draw).pc];
    mm_stepper stepper = {0};
    if (place.source != 0) {
        mm_stepper_move(&stepper, session, (mm_move){.kind = MM_MOVE_TO_DRAW, .number = draw});
    }
    for (size_t i = 0; i < stepper.path.count; i++) {
        const mm_place caller = places[stepper.path.items[i].pc];
        place = caller.source == 0 ? caller : place;
    }
    mm_stepper_free(&stepper);
    return place;
}

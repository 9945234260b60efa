/* A slider for each param, the global state, and a list of the variables, to choose curves from. */
#include "render/viewer/panels/panels.h"

#include "render/studio/sliders.h"
#include "render/viewer/panels/paint.h"

enum {
    MOST_STATE_ROWS = 12
};

static void show_slider(mm_session *session, uint32_t id) {
    const mm_variable *param = &session->program->variables.items[id];
    const float em = mm_gui_em();
    double value = mm_session_variable(session, id, session->time);
    mm_gui_push_id(id);
    mm_gui_text(value == param->initial ? MM_COLOR_TEXT : MM_COLOR_HIGHLIGHT, param->name);
    bool typed = false;
    if (mm_gui_slider(&value, param->low, param->high, mm_gui_room().width - 4 * em, &typed) &&
        isfinite(value)) {
        mm_session_set_variable(session, id, typed ? value : mm_slider_round(param, value));
    }
    mm_gui_tooltip("Ctrl+click to type a value");
    mm_gui_same_line(0);
    if (mm_gui_button("Reset", mm_gui_room().width, false)) {
        mm_session_set_variable(session, id, NAN);
    }
    mm_gui_pop_id();
}

static void copy_options(mm_studio *studio, mm_window *window) {
    mm_buffer text = {0};
    mm_sliders_write_options(&studio->session, &text);
    mm_window_copy_text(window, mm_buffer_text(&text));
    mm_notifications_tell(&studio->notifications, "Copied %s", mm_buffer_text(&text));
    mm_buffer_free(&text);
}

static void show_sliders(mm_studio *studio, mm_window *window) {
    const mm_program *program = studio->session.program;
    bool has_params = false;
    mm_gui_heading("Sliders");
    for (uint32_t id = 0; id < program->variables.count; id++) {
        if (program->variables.items[id].form == MM_VARIABLE_PARAM) {
            show_slider(&studio->session, id);
            has_params = true;
        }
    }
    if (!has_params) {
        mm_gui_text(MM_COLOR_DIM, "Each param gets a slider here:\nparam stride = 0.5, 0, 1");
    } else if (mm_gui_button("Copy as --set options", mm_gui_room().width, false)) {
        copy_options(studio, window);
    }
}

static void paint_variable(size_t index, const mm_gui_area *row, void *user) {
    mm_studio *studio = user;
    const mm_session *session = &studio->session;
    const uint32_t id = (uint32_t)index;
    if (row->clicked) {
        mm_curves_toggle(&studio->curves, session->program, id);
    }
    const mm_variable *variable = &session->program->variables.items[id];
    const size_t slot = mm_curves_slot(&studio->curves, id);
    const bool is_plotted = slot < MM_MOST_CURVES;
    const mm_rgba color = is_plotted ? mm_color_of_curve(slot) : MM_COLOR_TEXT;
    const float em = mm_gui_em();
    const mm_rect box = row->box;
    mm_paint_row(row, false);
    mm_gui_disc((mm_pixel){box.x + 0.7F * em, box.y + box.height / 2}, em / 4,
                is_plotted ? color : mm_color_faded(MM_COLOR_DIM, 0.3F));
    const float end = mm_paint_text(box, box.x + 1.4F * em, 0, color, variable->name);
    mm_paint_text(box, end + em / 2, 0, mm_color_faded(MM_COLOR_DIM, 0.7F),
                  mm_variable_form_name(variable));
    mm_paint_value(box, color,
                   mm_phrase_number(mm_session_variable(session, id, session->time)).text);
}

static void paint_state(size_t index, const mm_gui_area *row, void *user) {
    const mm_session *session = user;
    const mm_value value = mm_world_state_at(session->world, (uint32_t)index);
    mm_paint_text(row->box, row->box.x + mm_gui_em() / 2, 0, MM_COLOR_TEXT,
                  mm_phrase_state(session->program, (uint32_t)index).text);
    mm_paint_value(row->box, MM_COLOR_TEXT, mm_phrase_value(session->program, value).text);
}

static void show_state(mm_session *session) {
    const size_t count = session->program->states.count;
    if (count > 0 && session->frame != session->blank) {
        mm_gui_heading("State");
        const float rows = fminf((float)count, MOST_STATE_ROWS);
        mm_gui_show_list(&(mm_gui_list){.id = "state",
                                        .height = rows * mm_gui_row_height(),
                                        .count = count,
                                        .paint_row = paint_state,
                                        .user = session});
    }
}

void mm_panel_variables(mm_studio *studio, mm_window *window) {
    const mm_program *program = studio->session.program;
    if (!program) {
        mm_gui_text(MM_COLOR_DIM, "This scene's variables are in its C program.");
        return;
    }
    show_sliders(studio, window);
    show_state(&studio->session);
    mm_gui_heading("Curves");
    if (program->variables.count == 0) {
        mm_gui_text(MM_COLOR_DIM, "Each variable can be plotted:\nvar swing = sin(t)");
        return;
    }
    mm_gui_text(MM_COLOR_DIM, "Click a variable to plot it on the timeline.");
    mm_gui_show_list(&(mm_gui_list){.id = "variables",
                                    .count = program->variables.count,
                                    .paint_row = paint_variable,
                                    .user = studio});
}

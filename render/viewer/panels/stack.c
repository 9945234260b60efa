/* What the debugger's step did, and its pages. The first is the stack of matrices. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"

enum {
    ROWS_A_LEVEL = 5, /* its name, and the matrix */
    STEP_ROWS = 6     /* kept for the step, so that the stack holds still while stepping */
};

static void show_place(const char *label, mm_vector place) {
    mm_gui_text(MM_COLOR_DIM, label);
    mm_gui_same_line(5.5F * mm_gui_em());
    mm_gui_text(MM_COLOR_TEXT, mm_phrase_point(place).text);
}

static void show_step(const mm_studio *studio) {
    const mm_debugger *debugger = &studio->debugger;
    const mm_step_description step = mm_describe_step(&debugger->stepper, studio->session.program);
    mm_gui_heading(step.heading.text);
    const float top = mm_gui_room().y;
    mm_gui_text(MM_COLOR_TEXT, step.explanation.text);
    if (step.has_factor) {
        mm_show_matrix(&step.factor);
    } else if (step.is_shape) {
        show_place("Origin", mm_affine_origin(&mm_stepper_top(&debugger->stepper)->matrix));
        if (debugger->has_hit) {
            show_place("Clicked", debugger->hit);
        }
    }
    const float used = mm_gui_room().y - top;
    mm_gui_take_area("spare", 1, STEP_ROWS * mm_gui_row_height() - used);
}

static void paint_level_name(mm_rect box, const mm_studio *studio, size_t level) {
    const mm_stepper *stepper = &studio->debugger.stepper;
    const mm_stack_entry *entry = &stepper->levels.items[level];
    const bool is_top = level + 1 == stepper->levels.count;
    const float em = mm_gui_em();
    mm_gui_fill(box, MM_COLOR_FAINT, 0);
    float x = mm_paint_text(box, box.x + em / 3, 0, is_top ? MM_COLOR_HIGHLIGHT : MM_COLOR_TEXT,
                            mm_phrase_of("%zu%s", level, is_top ? "  top" : "").text);
    if (entry->pushed_at != MM_NO_INDEX) {
        const mm_phrase place = mm_phrase_place(studio->session.program, entry->pushed_at);
        x = mm_paint_text(box, x + em / 2, 0, MM_COLOR_DIM,
                          mm_phrase_of("push, %s", place.text).text);
    }
    if (entry->joint) {
        mm_paint_text(box, x + em / 2, 0, MM_COLOR_TEXT, mm_phrase_of("“%s”", entry->joint).text);
    }
}

static void paint_stack_row(size_t index, const mm_gui_area *row, void *user) {
    const mm_studio *studio = user;
    const mm_stepper *stepper = &studio->debugger.stepper;
    const size_t level = stepper->levels.count - 1 - index / ROWS_A_LEVEL;
    if (index % ROWS_A_LEVEL == 0) {
        paint_level_name(row->box, studio, level);
        return;
    }
    const mm_opcode op = studio->session.program->code.items[stepper->pc].op;
    const bool has_moved =
        index < ROWS_A_LEVEL && (mm_opcode_describe(op)->effects & MM_EFFECT_MOVES);
    mm_paint_matrix_row(row->box, &stepper->levels.items[level].matrix,
                        has_moved ? &stepper->before : NULL, (int)(index % ROWS_A_LEVEL) - 1);
}

static void show_stack(mm_studio *studio) {
    mm_show_column_names();
    mm_gui_show_list(&(mm_gui_list){.id = "stack",
                                    .count = studio->debugger.stepper.levels.count * ROWS_A_LEVEL,
                                    .paint_row = paint_stack_row,
                                    .user = studio});
}

void mm_panel_stack(mm_studio *studio) {
    static const char *const pages[] = {"Stack", "To screen", "Values"};
    if (!mm_studio_has_step(studio)) {
        return;
    }
    show_step(studio);
    mm_gui_heading("After this step");
    const size_t clicked = mm_show_tabs(pages, MM_COUNT_OF(pages), studio->debugger.page);
    if (clicked < MM_COUNT_OF(pages)) {
        studio->debugger.page = (mm_debugger_page)clicked;
    }
    if (studio->debugger.page == MM_PAGE_STACK) {
        show_stack(studio);
    } else if (studio->debugger.page == MM_PAGE_PIPELINE) {
        mm_panel_pipeline(studio);
    } else {
        mm_panel_values(studio);
    }
}

/* What the debugger's step did, and the whole stack of matrices after it. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"
#include "vm/base/number.h"
#include "vm/maths/maths.h"

enum {
    ROWS_A_LEVEL = 5, /* its name, and the matrix */
    STEP_ROWS = 6     /* kept for the step, so that the stack holds still while stepping */
};

static mm_phrase explain_factor(mm_instruction instruction, const mm_affine *factor) {
    if (instruction.op != MM_OP_ROTATE_AXIS) {
        return mm_phrase_of("new top = old top × this matrix:");
    }
    const uint32_t from = (instruction.immediate + 1) % 3;
    const uint32_t to = (instruction.immediate + 2) % 3;
    const double angle = mm_atan2(factor->row[to][from], factor->row[from][from]);
    return mm_phrase_of("new top = old top × %s° about %c:",
                        mm_number_fixed(angle * 180 / MM_PI, 1).text, "xyz"[instruction.immediate]);
}

static const char *explain_plainly(mm_opcode op) {
    switch (op) {
    case MM_OP_PUSH:
        return "Copied the top matrix. Transforms now change the copy, and pop throws it away.";
    case MM_OP_POP:
        return "Threw the top matrix away. The one that push saved is the top again.";
    case MM_OP_CALL:
        return "About to run this def on the top matrix. Step into it, or over it.";
    case MM_OP_IF:
        return "About to choose which instructions run.";
    case MM_OP_REPEAT:
    case MM_OP_EACH:
        return "About to start the loop.";
    default:
        return mm_opcode_describe(op)->help;
    }
}

static void show_place(const char *label, mm_vector place) {
    mm_gui_text(MM_COLOR_DIM, label);
    mm_gui_same_line(5.5F * mm_gui_em());
    mm_gui_text(MM_COLOR_TEXT, mm_phrase_point(place).text);
}

static void show_step(const mm_studio *studio) {
    const mm_program *program = studio->session.program;
    const mm_debugger *debugger = &studio->debugger;
    const mm_instruction instruction = program->code.items[debugger->stepper.pc];
    const mm_opcode_info *info = mm_opcode_describe(instruction.op);
    const char *name = instruction.op == MM_OP_CALL
                           ? program->functions.items[instruction.immediate].name
                           : info->name;
    mm_gui_heading(
        mm_phrase_of("%s, %s", name, mm_phrase_place(program, debugger->stepper.pc).text).text);
    const float top = mm_gui_room().y;
    mm_affine factor;
    if (mm_stepper_factor(&debugger->stepper, program, &factor)) {
        mm_gui_text(MM_COLOR_TEXT, explain_factor(instruction, &factor).text);
        mm_show_matrix(&factor);
    } else if (info->effects & MM_EFFECT_SHAPE) {
        mm_gui_text(MM_COLOR_TEXT, "Drew a shape. The top matrix takes its corners to the world.");
        show_place("Origin", mm_affine_origin(&mm_stepper_top(&debugger->stepper)->matrix));
        if (debugger->has_hit) {
            show_place("Clicked", debugger->hit);
        }
    } else {
        mm_gui_text(MM_COLOR_TEXT, explain_plainly(instruction.op));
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
    float x = mm_paint_text(box, box.x + em / 3, 0, is_top ? MM_COLOR_MARK : MM_COLOR_TEXT,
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

void mm_panel_stack(mm_studio *studio) {
    if (!mm_studio_has_step(studio)) {
        return;
    }
    show_step(studio);
    mm_gui_heading("The stack, after this step");
    mm_show_column_names();
    mm_gui_show_list(&(mm_gui_list){.id = "stack",
                                    .count = studio->debugger.stepper.levels.count * ROWS_A_LEVEL,
                                    .paint_row = paint_stack_row,
                                    .user = studio});
}

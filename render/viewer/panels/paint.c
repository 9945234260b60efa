#include "render/viewer/panels/paint.h"

#include <string.h>

static const float SMALLEST_SHOWN = 0.0005F;

float mm_paint_text(mm_rect box, float x, float across, mm_rgba color, const char *text) {
    const size_t size = strlen(text);
    const float width = mm_gui_text_width(text, size);
    const mm_pixel corner = {x - across * width, box.y + (box.height - mm_gui_em()) / 2};
    mm_gui_label(corner, color, text, size);
    return corner.x + width;
}

void mm_paint_value(mm_rect row, mm_rgba color, const char *text) {
    mm_gui_use_fixed_font(true);
    mm_paint_text(row, row.x + row.width - 1.1F * mm_gui_em(), 1, color, text);
    mm_gui_use_fixed_font(false);
}

void mm_paint_row(const mm_gui_area *row, bool is_chosen) {
    if (is_chosen) {
        mm_gui_fill(row->box, mm_color_faded(MM_COLOR_HIGHLIGHT, 0.2F), 0);
    } else if (row->hovered) {
        mm_gui_fill(row->box, MM_COLOR_FAINT, 0);
    }
}

/* The margin leaves room for a scroll bar, so that the columns of all matrices line up. */
static mm_rect cell_box(mm_rect row, int column) {
    const float width = (row.width - mm_gui_em()) / 4;
    return (mm_rect){row.x + (float)column * width + 2, row.y + 1, width - 2, row.height - 2};
}

static void paint_cell(mm_rect cell, mm_rgba color, const char *text) {
    mm_paint_text(cell, cell.x + cell.width - mm_gui_em() / 4, 1, color, text);
}

void mm_paint_matrix_row(mm_rect box, const mm_affine *matrix, const mm_affine *before, int row) {
    mm_gui_use_fixed_font(true);
    for (int column = 0; column < 4; column++) {
        const mm_rect cell = cell_box(box, column);
        if (row == 3) {
            paint_cell(cell, mm_color_faded(MM_COLOR_DIM, 0.6F), column < 3 ? "0    " : "1    ");
            continue;
        }
        const float value = matrix->row[row][column];
        if (before && fabsf(value - before->row[row][column]) >= SMALLEST_SHOWN) {
            mm_gui_fill(cell, mm_color_faded(MM_COLOR_HIGHLIGHT, 0.2F), mm_gui_em() / 5);
        }
        const float opacity = fabsf(value) < SMALLEST_SHOWN ? 0.45F : 1;
        paint_cell(cell, mm_color_faded(mm_color_of_column(column), opacity),
                   mm_phrase_number(value).text);
    }
    mm_gui_use_fixed_font(false);
}

void mm_paint_numbers(mm_rect box, const double numbers[4], mm_rgba color) {
    mm_gui_use_fixed_font(true);
    for (int column = 0; column < 4; column++) {
        const float opacity = fabs(numbers[column]) < SMALLEST_SHOWN ? 0.45F : 1;
        paint_cell(cell_box(box, column), mm_color_faded(color, opacity),
                   mm_phrase_number(numbers[column]).text);
    }
    mm_gui_use_fixed_font(false);
}

size_t mm_show_tabs(const char *const *labels, size_t count, size_t lit) {
    const float gap = mm_gui_gap();
    const float width = floorf((mm_gui_room().width + gap) / (float)count - gap);
    size_t clicked = count;
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            mm_gui_same_line(0);
        }
        clicked = mm_gui_button(labels[i], width, i == lit) ? i : clicked;
    }
    return clicked;
}

void mm_show_column_names(void) {
    static const char *const names[] = {"x axis", "y axis", "z axis", "origin"};
    const mm_rect box = mm_gui_take_area("columns", mm_gui_room().width, mm_gui_em()).box;
    for (int column = 0; column < 4; column++) {
        paint_cell(cell_box(box, column), mm_color_of_column(column), names[column]);
    }
}

void mm_show_matrix(const mm_affine *matrix) {
    const float height = mm_gui_row_height();
    const mm_rect box = mm_gui_take_area("matrix", mm_gui_room().width, 4 * height).box;
    mm_gui_fill(box, MM_COLOR_WELL, mm_gui_em() / 5);
    for (int row = 0; row < 4; row++) {
        const mm_rect line = {box.x, box.y + (float)row * height, box.width, height};
        mm_paint_matrix_row(line, matrix, NULL, row);
    }
}

void mm_show_action(mm_studio *studio, mm_action action, const char *label, float width) {
    if (mm_gui_button(label, width, false)) {
        mm_studio_act(studio, action);
    }
    mm_gui_tooltip(mm_phrase_of("%s: %s", mm_phrase_key(action).text, mm_action_help(action)).text);
}

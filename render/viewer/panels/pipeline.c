/* The debugger's point on its way to the screen, with each matrix that it passes through. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"
#include "vm/base/number.h"

enum {
    MOST_ROWS = 28
};

/* A caption if it has one, and otherwise numbers. */
typedef struct pipeline_row {
    mm_phrase caption;
    double numbers[4];
    bool is_point;
} pipeline_row;

typedef struct pipeline_rows {
    pipeline_row items[MOST_ROWS];
    size_t count;
} pipeline_rows;

static void add_caption(pipeline_rows *rows, mm_phrase caption, bool is_point) {
    rows->items[rows->count++] = (pipeline_row){.caption = caption, .is_point = is_point};
}

static void add_numbers(pipeline_rows *rows, const double numbers[4], bool is_point) {
    pipeline_row *row = &rows->items[rows->count++];
    *row = (pipeline_row){.is_point = is_point};
    memcpy(row->numbers, numbers, sizeof row->numbers);
}

static void add_point(pipeline_rows *rows, const char *caption, mm_vector point) {
    add_caption(rows, mm_phrase_of("%s", caption), false);
    add_numbers(rows, (const double[]){point.x, point.y, point.z, 1}, true);
}

static void list_rows(pipeline_rows *rows, const mm_pipeline *way, bool was_clicked) {
    add_point(rows, was_clicked ? "The point that you clicked" : "The origin; or click a shape",
              way->local);
    add_point(rows, "top matrix × that: in the world", way->world);
    add_caption(rows, mm_phrase_of("The view matrix undoes the camera's"), false);
    for (size_t i = 0; i < 3; i++) {
        const float *row = way->view.row[i];
        add_numbers(rows, (const double[]){row[0], row[1], row[2], row[3]}, false);
    }
    add_numbers(rows, (const double[]){0, 0, 0, 1}, false);
    add_point(rows, "view × world: from the eye", way->eye);
    add_caption(rows,
                mm_phrase_of("The projection, for near %s, far %s",
                             mm_number_short(way->near_plane).text,
                             mm_number_short(way->far_plane).text),
                false);
    for (size_t i = 0; i < 4; i++) {
        add_numbers(rows, way->projection[i], false);
    }
    add_caption(rows, mm_phrase_of("projection × eye: in clip space"), false);
    add_numbers(rows, way->clip, true);
    if (!way->is_in_front) {
        add_caption(rows, mm_phrase_of("It is behind the eye"), true);
        return;
    }
    add_point(rows, "clip ÷ its w: the screen is −1 to 1", way->device);
    add_caption(rows,
                mm_phrase_of("Pixel %s, %s", mm_number_fixed(way->pixel[0], 1).text,
                             mm_number_fixed(way->pixel[1], 1).text),
                true);
}

static void paint_pipeline_row(size_t index, const mm_gui_area *area, void *user) {
    const pipeline_row *row = &((const pipeline_rows *)user)->items[index];
    if (row->caption.text[0] == '\0') {
        mm_paint_numbers(area->box, row->numbers,
                         row->is_point ? MM_COLOR_HIGHLIGHT : MM_COLOR_TEXT);
        return;
    }
    mm_gui_fill(area->box, MM_COLOR_FAINT, 0);
    mm_paint_text(area->box, area->box.x + mm_gui_em() / 3, 0,
                  row->is_point ? MM_COLOR_HIGHLIGHT : MM_COLOR_DIM, row->caption.text);
}

void mm_panel_pipeline(const mm_studio *studio) {
    const mm_pipeline way = mm_studio_pipeline(studio);
    pipeline_rows rows = {.count = 0};
    list_rows(&rows, &way, studio->debugger.has_hit);
    mm_gui_show_list(&(mm_gui_list){
        .id = "pipeline", .count = rows.count, .paint_row = paint_pipeline_row, .user = &rows});
}

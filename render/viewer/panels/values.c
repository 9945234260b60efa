/* The debugger's locals, fields, state and arrays. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"

static void paint_named_value(size_t index, const mm_gui_area *row, void *user) {
    const mm_studio *studio = user;
    const mm_named_value *named = &studio->debugger.stepper.values.items[index];
    const mm_rgba color = named->has_changed ? MM_COLOR_HIGHLIGHT : MM_COLOR_TEXT;
    const mm_rect box = row->box;
    const float em = mm_gui_em();
    mm_paint_row(row, named->has_changed);
    const float end = mm_paint_text(box, box.x + em / 2, 0, color,
                                    mm_phrase_element(named->name, named->element).text);
    if (index == 0 || named[-1].group != named->group) {
        mm_gui_fill((mm_rect){box.x, box.y, box.width, 1}, MM_COLOR_FAINT, 0);
        mm_paint_text(box, end + em / 2, 0, mm_color_faded(MM_COLOR_DIM, 0.7F),
                      mm_value_group_name(named->group));
    }
    mm_paint_value(box, color, mm_phrase_value(studio->session.program, named->value).text);
}

void mm_panel_values(const mm_studio *studio) {
    const size_t count = studio->debugger.stepper.values.count;
    if (count == 0) {
        mm_gui_text(MM_COLOR_DIM, "Operands, lets, state and arrays show here.");
        return;
    }
    mm_gui_show_list(&(mm_gui_list){
        .id = "values", .count = count, .paint_row = paint_named_value, .user = (void *)studio});
}

/* The frame rate, and where the time goes. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"
#include "vm/base/number.h"

static const float WIDTH = 17;                          /* ems */
static const double GRAPH_SECONDS = 2.0 / MM_PACE_RATE; /* so the line of the goal is halfway up */

static void show_row(mm_ink ink, const char *name, const char *value) {
    const mm_rect box = mm_gui_take_area(name, WIDTH * mm_gui_em(), mm_gui_em()).box;
    mm_paint_text(box, box.x, 0, ink, name);
    mm_paint_text(box, box.x + box.width, 1, MM_INK_TEXT, value);
}

static void show_time(mm_ink ink, const char *name, double seconds) {
    show_row(ink, name, mm_phrase_of("%s ms", mm_number_fixed(seconds * 1000, 1).text).text);
}

static void paint_column(mm_rect graph, size_t age, double seconds, mm_ink ink) {
    const float width = graph.width / MM_PACE_MEMORY;
    const float height = graph.height * (float)fmin(seconds / GRAPH_SECONDS, 1);
    mm_gui_fill((mm_rect){graph.x + graph.width - (float)(age + 1) * width,
                          graph.y + graph.height - height, width, height},
                ink, 0);
}

static void show_graph(const mm_pace *pace) {
    const mm_rect graph = mm_gui_take_area("graph", WIDTH * mm_gui_em(), 3 * mm_gui_em()).box;
    mm_gui_fill(graph, MM_INK_WELL, 0);
    for (size_t age = 0; age < mm_pace_remembered(pace); age++) {
        const mm_cost cost = mm_pace_cost(pace, age);
        paint_column(graph, age, cost.total, MM_INK_DIM);
        paint_column(graph, age, cost.world + cost.picture, MM_INK_ACCENT);
        paint_column(graph, age, cost.world, MM_INK_MARK);
    }
    mm_gui_fill((mm_rect){graph.x, graph.y + graph.height / 2, graph.width, 1},
                mm_ink_faded(MM_INK_TEXT, 0.5F), 0);
}

void mm_panel_frame_times(const mm_studio *studio) {
    const mm_cost usual = mm_pace_usual(&studio->pace);
    const mm_render_statistics statistics =
        mm_renderer_statistics(mm_canvas_renderer(studio->canvas));
    const bool has_rate = studio->timeline.playing && usual.interval > 0;
    show_row(MM_INK_TEXT, "frames a second",
             has_rate ? mm_number_fixed(1 / usual.interval, 0).text : "–");
    show_graph(&studio->pace);
    show_time(MM_INK_MARK, "program", usual.world);
    show_time(MM_INK_ACCENT, "picture", usual.picture);
    show_time(MM_INK_DIM, "whole frame", usual.total);
    show_row(MM_INK_DIM, "shapes", mm_phrase_of("%zu", studio->subject.frame->draw_count).text);
    show_row(MM_INK_DIM, "draw calls", mm_phrase_of("%zu", statistics.draw_calls).text);
    mm_gui_text(MM_INK_DIM,
                mm_phrase_of("quality: %s", mm_quality_name(studio->pace.quality)).text);
}

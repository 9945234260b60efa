/* The frame rate, and where the time goes. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"
#include "vm/base/number.h"

static const float WIDTH = 17; /* ems */
static const double GRAPH_SECONDS =
    2.0 / MM_ADAPTIVE_QUALITY_RATE; /* so the line of the goal is halfway up */

static void show_row(mm_rgba color, const char *name, const char *value) {
    const mm_rect box = mm_gui_take_area(name, WIDTH * mm_gui_em(), mm_gui_em()).box;
    mm_paint_text(box, box.x, 0, color, name);
    mm_paint_text(box, box.x + box.width, 1, MM_COLOR_TEXT, value);
}

static void show_time(mm_rgba color, const char *name, double seconds) {
    show_row(color, name, mm_phrase_of("%s ms", mm_number_fixed(seconds * 1000, 1).text).text);
}

static void paint_column(mm_rect graph, size_t age, double seconds, mm_rgba color) {
    const float width = graph.width / MM_ADAPTIVE_QUALITY_MEMORY;
    const float height = graph.height * (float)fmin(seconds / GRAPH_SECONDS, 1);
    mm_gui_fill((mm_rect){graph.x + graph.width - (float)(age + 1) * width,
                          graph.y + graph.height - height, width, height},
                color, 0);
}

static void show_graph(const mm_adaptive_quality *adaptive) {
    const mm_rect graph = mm_gui_take_area("graph", WIDTH * mm_gui_em(), 3 * mm_gui_em()).box;
    mm_gui_fill(graph, MM_COLOR_WELL, 0);
    for (size_t age = 0; age < mm_adaptive_quality_remembered(adaptive); age++) {
        const mm_cost cost = mm_adaptive_quality_cost(adaptive, age);
        paint_column(graph, age, cost.total, MM_COLOR_DIM);
        paint_column(graph, age, cost.world + cost.picture, MM_COLOR_ACCENT);
        paint_column(graph, age, cost.world, MM_COLOR_HIGHLIGHT);
    }
    mm_gui_fill((mm_rect){graph.x, graph.y + graph.height / 2, graph.width, 1},
                mm_color_faded(MM_COLOR_TEXT, 0.5F), 0);
}

void mm_panel_frame_times(const mm_studio *studio, const mm_renderer *renderer) {
    const mm_cost usual = mm_adaptive_quality_usual(&studio->adaptive);
    const mm_render_statistics statistics = mm_renderer_statistics(renderer);
    const bool has_rate = studio->timeline.playing && usual.interval > 0;
    show_row(MM_COLOR_TEXT, "frames a second",
             has_rate ? mm_number_fixed(1 / usual.interval, 0).text : "–");
    show_graph(&studio->adaptive);
    show_time(MM_COLOR_HIGHLIGHT, "program", usual.world);
    show_time(MM_COLOR_ACCENT, "picture", usual.picture);
    show_time(MM_COLOR_DIM, "whole frame", usual.total);
    show_row(MM_COLOR_DIM, "shapes", mm_phrase_of("%zu", studio->session.frame->draw_count).text);
    show_row(MM_COLOR_DIM, "draw calls", mm_phrase_of("%zu", statistics.draw_calls).text);
    mm_gui_text(MM_COLOR_DIM,
                mm_phrase_of("quality: %s", mm_quality_name(studio->adaptive.quality)).text);
}

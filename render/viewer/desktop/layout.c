#include "render/viewer/desktop/layout.h"

/* In ems. */
static const float SOURCE_WIDTH = 40;
static const float SIDE_WIDTH = 22;
static const float TIMELINE_HEIGHT = 5.2F;
static const float CURVES_HEIGHT = 8.3F;
static const float NARROWEST_TIMELINE = 30;

mm_layout mm_layout_make(const mm_screen *screen, mm_panel panel, bool has_curves,
                         bool keeps_shape) {
    const float em = mm_screen_em(screen);
    const float width = (float)screen->width;
    const float height = (float)screen->height;
    const float source =
        panel == MM_PANEL_MATRICES ? floorf(fminf(SOURCE_WIDTH * em, 0.32F * width)) : 0;
    const float side = panel != MM_PANEL_NONE ? floorf(fminf(SIDE_WIDTH * em, 0.4F * width)) : 0;
    const float timeline =
        floorf(fminf((TIMELINE_HEIGHT + (has_curves ? CURVES_HEIGHT : 0)) * em, 0.5F * height));
    const mm_rect middle = {source, 0, width - source - side,
                            panel != MM_PANEL_NONE ? height - timeline : height};
    mm_layout layout = {.screen = *screen,
                        .panel = panel,
                        .middle = middle,
                        .scene = keeps_shape ? mm_rect_fit(middle, width, height) : middle,
                        .source = {0, 0, source, height},
                        .side = {width - side, 0, side, height},
                        .timeline = {source, height - timeline, middle.width, timeline}};
    /* With too little room between the panels, the timeline runs under them. */
    if (middle.width < NARROWEST_TIMELINE * em) {
        layout.source.height = layout.side.height = layout.timeline.y;
        layout.timeline.x = 0;
        layout.timeline.width = width;
    }
    return layout;
}

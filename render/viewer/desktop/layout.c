#include "render/viewer/desktop/layout.h"

mm_layout mm_layout_make(const mm_screen *screen, mm_panel panel, bool has_curves) {
    const float em = mm_screen_em(screen);
    const float width = (float)screen->width;
    const float height = (float)screen->height;
    const float source = panel == MM_PANEL_MATRICES ? floorf(fminf(40 * em, 0.32F * width)) : 0;
    const float side = panel != MM_PANEL_NONE ? floorf(fminf(22 * em, 0.4F * width)) : 0;
    const float timeline = floorf(fminf((has_curves ? 13.5F : 5.2F) * em, 0.5F * height));
    const float middle = width - source - side;
    return (mm_layout){
        .screen = *screen,
        .panel = panel,
        .scene = {source, 0, middle, panel != MM_PANEL_NONE ? height - timeline : height},
        .source = {0, 0, source, height},
        .side = {width - side, 0, side, height},
        .timeline = {source, height - timeline, middle, timeline}};
}

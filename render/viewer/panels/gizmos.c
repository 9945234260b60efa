/* Paints the studio's gizmos over the scene. */
#include "render/viewer/panels/panels.h"

#include "render/studio/gizmos.h"
#include "render/viewer/panels/paint.h"

static void paint_label(mm_pixel at, const mm_gizmo *label) {
    const float em = mm_gui_em();
    const float width = fmaxf(mm_gui_text_width(label->text, strlen(label->text)) + em / 2, em);
    const mm_rect tag = {roundf(at.x - label->across * width), roundf(at.y - em / 2), width, em};
    mm_gui_fill(tag, MM_COLOR_OUTLINE, em / 4);
    mm_paint_text(tag, tag.x + width / 2, 0.5F, label->color, label->text);
}

static void paint_gizmo(const mm_gizmo *gizmo, void *user) {
    const mm_rect *scene = user;
    mm_pixel points[MM_COUNT_OF(gizmo->points)];
    for (size_t i = 0; i < MM_COUNT_OF(points); i++) {
        points[i] = mm_pixel_moved(gizmo->points[i], scene->x, scene->y);
    }
    switch (gizmo->kind) {
    case MM_GIZMO_LINE:
        mm_gui_line(points[0], points[1], gizmo->color, gizmo->size);
        break;
    case MM_GIZMO_TRIANGLE:
        mm_gui_triangle(points[0], points[1], points[2], gizmo->color);
        break;
    case MM_GIZMO_DISC:
        mm_gui_disc(points[0], gizmo->size, gizmo->color);
        break;
    case MM_GIZMO_LABEL:
        paint_label(points[0], gizmo);
        break;
    }
}

void mm_panel_gizmos(const mm_studio *studio, mm_rect scene) {
    mm_studio_gizmos(studio, paint_gizmo, &scene);
}

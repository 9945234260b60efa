/* Where the shadow maps lie. Seen from the light, each is a square; the first is the smallest and
 * nearest to the eye. One is enough for a figure, and a wide field gets several. */
#ifndef MM_RENDER_SCENE_SHADOWS_H
#define MM_RENDER_SCENE_SHADOWS_H

#include "render/scene/casters.h"
#include "render/scene/lighting.h"

typedef struct mm_shadow_budget {
    unsigned cascades; /* 0 for no shadows */
    int side;          /* of each map, in texels */
    double reach;      /* how far shadows go, in radii of a typical shape */
    double step;       /* each map reaches this many times as far as the one before */
    bool terrain;      /* hills cast them too */
} mm_shadow_budget;

typedef struct mm_shadows {
    mm_shadow_budget budget;
    mm_casters casters;
    unsigned count;
    mm_cascade cascades[MM_MOST_CASCADES];
} mm_shadows;

/* For the first light. */
mm_shadows mm_shadows_fit(const mm_draw_list *draw_list, const mm_eye *eye,
                          const mm_lighting *lighting, mm_shadow_budget budget);

/* Whether depths of 16 bits, which are quicker, are fine enough for the maps. */
bool mm_shadows_are_shallow(const mm_shadows *shadows);

/* The rows that take a position to its place across and up the maps, and to its depth, which is 0
 * nearest the light and 1 furthest. */
void mm_shadows_rows(const mm_shadows *shadows, float rows[3][4]);

/* The matrix that draws a cascade's map; column-major. */
void mm_shadows_clip(const mm_shadows *shadows, unsigned cascade, float clip[16]);

#endif

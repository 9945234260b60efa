/* Where the shadow maps lie. Seen from the light, each is a square; the first is the smallest and
 * nearest to the eye. One is enough for a figure, and a wide field gets several. */
#ifndef MM_RENDER_SCENE_SHADOWS_H
#define MM_RENDER_SCENE_SHADOWS_H

#include "render/scene/draw_list.h"
#include "render/scene/lighting.h"

enum {
    MM_MOST_CASCADES = 3
};

typedef struct mm_shadow_budget {
    unsigned cascades; /* 0 for no shadows */
    int side;          /* of each map, in texels */
    double reach;      /* how far shadows go, in radii of a typical shape */
    double step;       /* each map reaches this many times as far as the one before */
    bool terrain;      /* hills cast them too */
} mm_shadow_budget;

typedef struct mm_cascade {
    double centre[2];
    double half;
} mm_cascade;

typedef struct mm_shadows {
    mm_shadow_budget budget;
    mm_vector axes[3]; /* across the maps, up them, and towards the light */
    double low[3];     /* the bounds of all that casts a shadow, along those axes */
    double high[3];
    double floor; /* the height of the lowest top of any item */
    unsigned count;
    mm_cascade cascades[MM_MOST_CASCADES];
} mm_shadows;

/* For the first light. */
mm_shadows mm_shadows_fit(const mm_draw_list *draw_list, const mm_eye *eye,
                          const mm_lighting *lighting, mm_shadow_budget budget);

/* Whether an item belongs in a cascade's map. */
bool mm_shadows_take(const mm_shadows *shadows, unsigned cascade, const mm_draw_list *draw_list,
                     const mm_item *item);

/* The rows that take a position to its place across and up the maps, and to its depth, which is 0
 * nearest the light and 1 furthest. */
void mm_shadows_rows(const mm_shadows *shadows, float rows[3][4]);

/* The matrix that draws a cascade's map; column-major. */
void mm_shadows_clip(const mm_shadows *shadows, unsigned cascade, float clip[16]);

#endif

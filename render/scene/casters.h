/* The instances that cast shadows: where they lie as the light sees them, and which belong in each
 * shadow map. */
#ifndef MM_RENDER_SCENE_CASTERS_H
#define MM_RENDER_SCENE_CASTERS_H

#include "render/scene/draw_list.h"

enum {
    MM_MOST_CASCADES = 3,
    MM_MOST_SHADOW_MAPS = MM_MOST_CASCADES + 1 /* the spot light has one */
};

/* The square that one shadow map covers, across and up. */
typedef struct mm_cascade {
    double centre[2];
    double half;
} mm_cascade;

typedef struct mm_casters {
    mm_vector axes[3]; /* across the maps, up them, and towards the light */
    bool with_terrain;
    bool is_spot;
    size_t count;
    double low[3]; /* their bounds, along those axes */
    double high[3];
    double seen_low[2]; /* and of those in view */
    double seen_high[2];
    double nearest; /* of those in view; infinite if none is */
    double typical_radius;
} mm_casters;

/* This sets only what mm_casters_choose() needs, and the second finds the rest. */
mm_casters mm_casters_facing(mm_vector toward_light, bool with_terrain);
void mm_casters_survey(mm_casters *casters, const mm_draw_list *list);

/* Adds those of one of the list's batches that reach into a cascade to `chosen`, as one batch.
 * Where that is nearly all of them, nothing is copied: the new batch has no blocks, and is to draw
 * the old one's instances again. False when memory runs out. */
bool mm_casters_choose(const mm_casters *casters, mm_draw_list *list,
                       const mm_instance_batch *batch, const mm_cascade *cascade,
                       mm_batch_list *chosen);

#endif

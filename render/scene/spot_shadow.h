/* The shadow map of the first spot light, which looks down its cone. */
#ifndef MM_RENDER_SCENE_SPOT_SHADOW_H
#define MM_RENDER_SCENE_SPOT_SHADOW_H

#include "render/scene/casters.h"
#include "render/scene/lighting.h"

typedef struct mm_spot_shadow {
    mm_casters casters;
    mm_cascade square; /* one that holds the cone, seen along its axis */
    float clip[16];    /* column-major */
    double spread;     /* the map's width, one unit from the light */
} mm_spot_shadow;

mm_spot_shadow mm_spot_shadow_fit(const mm_spot_light *light, const mm_extent *extent);

#endif

/* The lights, sky and fog of a frame, with defaults for what it leaves out. */
#ifndef MM_RENDER_SCENE_LIGHTING_H
#define MM_RENDER_SCENE_LIGHTING_H

#include "vm/maths/affine.h"

#include <motionmachine/frame.h>

enum {
    MM_MOST_LIGHTS = 8,       /* any more only brighten the sky's light */
    MM_MOST_LOCAL_LIGHTS = 64 /* of more, those that reach nearest to the eye shine */
};

/* A point or spot light, as in scene.glsl. */
typedef struct mm_local_light {
    float place[4];
    float color[4];
    float cone[4];
} mm_local_light;

/* The spot light that casts shadows. */
typedef struct mm_spot_light {
    mm_vector position; /* measured from the eye */
    mm_vector toward;   /* back along its axis */
    double range;       /* 0 if there is none */
    double angle;
} mm_spot_light;

/* As in scene.glsl. Light is linear, and the colours of the sky and the fog are sRGB. */
typedef struct mm_lighting {
    float toward_light[MM_MOST_LIGHTS][4];
    float light[MM_MOST_LIGHTS][4];
    float from_above[4];
    float from_around[4];
    float from_below[4];
    float zenith[4];
    float horizon[4];       /* with no sky, the colour of the backdrop */
    float fog[4];           /* the last is 1 over its distance, or 0 for no fog */
    int32_t local_count[4]; /* only the first is used */
    mm_local_light local[MM_MOST_LOCAL_LIGHTS];
} mm_lighting;

/* Returns the count of directional lights. */
unsigned mm_lighting_of(const mm_frame *frame, mm_vector eye, mm_lighting *lighting,
                        mm_spot_light *spot);

#endif

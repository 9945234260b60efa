/* The lights, sky and fog of a frame, with defaults for what it leaves out. */
#ifndef MM_RENDER_SCENE_LIGHTING_H
#define MM_RENDER_SCENE_LIGHTING_H

#include <motionmachine/frame.h>

enum {
    MM_MOST_LIGHTS = 8 /* any more only brighten the sky's light */
};

/* As in scene.glsl. Light is linear, and the colours of the sky and the fog are sRGB. */
typedef struct mm_lighting {
    float toward_light[MM_MOST_LIGHTS][4];
    float light[MM_MOST_LIGHTS][4];
    float from_above[4];
    float from_around[4];
    float from_below[4];
    float zenith[4];
    float horizon[4]; /* with no sky, the colour of the backdrop */
    float fog[4];     /* the last is 1 over its distance, or 0 for no fog */
} mm_lighting;

/* Returns the count of lights: 1 or more. */
unsigned mm_lighting_of(const mm_frame *frame, mm_lighting *lighting);

#endif

#include "render/scene/lighting.h"

#include <float.h>
#include <math.h>

/* A white light of 1 and the sky together bring a white face to about white. */
static const double LAMP_STRENGTH = 0.8;
static const double SKY_STRENGTH = 0.42;
static const double SKY_TINT = 0.4;     /* how much of the sky's hue reaches shapes */
static const double DARKEST_SKY = 0.13; /* so that shapes still show at night */
static const double BRIGHTEST_LAMP = 1e3;

static const double BACKDROP[3] = {0.13, 0.15, 0.19};
static const double STUDIO_ZENITH[3] = {0.78, 0.83, 0.92};
static const double STUDIO_HORIZON[3] = {0.86, 0.86, 0.88};
static const double GROUND_BOUNCE[3] = {0.44, 0.4, 0.35};

static const struct {
    mm_vector toward;
    double color[3];
} DEFAULT_RIG[] = {
    {{-0.42, 0.76, 0.5}, {1, 0.97, 0.91}},
    {{0.62, 0.25, -0.74}, {0.48, 0.52, 0.6}},
};

static double clamp(double value, double most) {
    return fmax(0, fmin(value, most));
}

/* The shaders square a colour to make it linear, and take the root at the end. */
static double linear(double value) {
    return value * value;
}

static void set_color(float to[4], const double color[3]) {
    for (int i = 0; i < 3; i++) {
        to[i] = (float)clamp(color[i], 1);
    }
}

static void set_sky_light(float to[4], const double color[3]) {
    double light[3];
    for (int i = 0; i < 3; i++) {
        light[i] = linear(clamp(color[i], 1));
    }
    const double grey = 0.3 * light[0] + 0.4 * light[1] + 0.3 * light[2];
    for (int i = 0; i < 3; i++) {
        const double tinted = grey + SKY_TINT * (light[i] - grey);
        to[i] = (float)(DARKEST_SKY + (SKY_STRENGTH - DARKEST_SKY) * tinted);
    }
}

static void add_light(mm_lighting *lighting, size_t index, mm_vector toward,
                      const double color[3]) {
    mm_vector_normalise(&toward);
    for (int i = 0; i < 3; i++) {
        const float light = (float)(LAMP_STRENGTH * linear(clamp(color[i], BRIGHTEST_LAMP)));
        if (index < MM_MOST_LIGHTS) {
            lighting->toward_light[index][i] = (float)mm_vector_part(toward, i);
            lighting->light[index][i] = light;
        } else { /* a light reaches a quarter of a sphere, on average */
            lighting->from_above[i] += light / 4;
            lighting->from_around[i] += light / 4;
            lighting->from_below[i] += light / 4;
        }
    }
}

static size_t add_lights(const mm_frame *frame, mm_lighting *lighting) {
    size_t count = 0;
    for (size_t i = 0; i < frame->commands.count; i++) {
        const mm_scene_command *command = frame->commands.items[i];
        if (command->op == MM_OP_LIGHT) {
            add_light(lighting, count++, mm_affine_column(&command->matrix, 2), command->operands);
        }
    }
    if (count > 0) {
        return count;
    }
    for (; count < MM_COUNT_OF(DEFAULT_RIG); count++) {
        add_light(lighting, count, DEFAULT_RIG[count].toward, DEFAULT_RIG[count].color);
    }
    return count;
}

unsigned mm_lighting_of(const mm_frame *frame, mm_lighting *lighting) {
    *lighting = (mm_lighting){0};
    const double *zenith = frame->sky ? frame->sky->operands : STUDIO_ZENITH;
    const double *horizon = frame->sky ? frame->sky->operands + 3 : STUDIO_HORIZON;
    set_sky_light(lighting->from_above, zenith);
    set_sky_light(lighting->from_around, horizon);
    for (int i = 0; i < 3; i++) {
        lighting->from_below[i] = lighting->from_around[i] * (float)GROUND_BOUNCE[i];
    }
    set_color(lighting->zenith, zenith);
    set_color(lighting->horizon, frame->sky ? horizon : BACKDROP);
    if (frame->fog) {
        set_color(lighting->fog, frame->fog->operands);
        lighting->fog[3] = (float)(1 / fmax(frame->fog->operands[3], FLT_MIN));
        if (!frame->sky) {
            set_color(lighting->horizon, frame->fog->operands);
        }
    }
    const size_t count = add_lights(frame, lighting);
    return count < MM_MOST_LIGHTS ? (unsigned)count : MM_MOST_LIGHTS;
}

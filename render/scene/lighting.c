#include "render/scene/lighting.h"

#include "vm/base/compiler.h"

#include <float.h>
#include <math.h>

/* A white light of 1 and the sky together bring a white face to about white. */
static const double LAMP_STRENGTH = 0.8;
static const double SKY_STRENGTH = 0.42;
static const double SKY_TINT = 0.4;     /* how much of the sky's hue reaches shapes */
static const double DARKEST_SKY = 0.13; /* so that shapes still show at night */
static const double BRIGHTEST_LAMP = 1e3;
static const double INNER_CONE = 0.7; /* the share of a spot light's angle that is fully lit */

static const float BACKDROP[3] = {0.13F, 0.15F, 0.19F};
static const float STUDIO_ZENITH[3] = {0.78F, 0.83F, 0.92F};
static const float STUDIO_HORIZON[3] = {0.86F, 0.86F, 0.88F};
static const float GROUND_BOUNCE[3] = {0.44F, 0.4F, 0.35F};

static const struct {
    mm_vector toward;
    float color[3];
} DEFAULT_RIG[] = {
    {{-0.42, 0.76, 0.5}, {1, 0.97F, 0.91F}},
    {{0.62, 0.25, -0.74}, {0.48F, 0.52F, 0.6F}},
};

static double clamp(double value, double most) {
    return fmax(0, fmin(value, most));
}

/* The shaders square a colour to make it linear, and take the root at the end. */
static double linear(double value) {
    return value * value;
}

static float lamp_light(float color) {
    return (float)(LAMP_STRENGTH * linear(clamp(color, BRIGHTEST_LAMP)));
}

static void set_color(float to[4], const float color[3]) {
    for (int i = 0; i < 3; i++) {
        to[i] = (float)clamp(color[i], 1);
    }
}

static void set_sky_light(float to[4], const float color[3]) {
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

static void add_light(mm_lighting *lighting, size_t index, mm_vector toward, const float color[3]) {
    mm_vector_normalise(&toward);
    for (int i = 0; i < 3; i++) {
        const float light = lamp_light(color[i]);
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
    float matrix[16];
    float color[3];
    for (; mm_frame_light(frame, count, matrix, color); count++) {
        add_light(lighting, count, (mm_vector){matrix[8], matrix[9], matrix[10]}, color);
    }
    if (count > 0 || mm_frame_local_light_count(frame) > 0 || mm_frame_ambient(frame, NULL)) {
        return count;
    }
    for (; count < MM_COUNT_OF(DEFAULT_RIG); count++) {
        add_light(lighting, count, DEFAULT_RIG[count].toward, DEFAULT_RIG[count].color);
    }
    return count;
}

static mm_local_light pack_local_light(const mm_spot_light *from, const float color[3]) {
    const double rim = cos(from->angle / 2);
    const double slope =
        from->angle > 0 ? 1 / fmax(cos(INNER_CONE * from->angle / 2) - rim, 1e-6) : 0;
    mm_local_light light = {.place[3] = (float)fmin(1 / (from->range * from->range), FLT_MAX),
                            .color[3] = from->angle > 0 ? (float)(-rim * slope) : 1};
    for (int i = 0; i < 3; i++) {
        light.place[i] = (float)mm_vector_part(from->position, i);
        light.color[i] = lamp_light(color[i]);
        light.cone[i] = (float)(slope * mm_vector_part(from->toward, i));
    }
    return light;
}

/* The first spot light comes first. When all places are taken, a light takes that of the one whose
 * range ends furthest from the eye, if its own comes nearer. */
static void add_local_lights(const mm_frame *frame, mm_vector eye, mm_lighting *lighting,
                             mm_spot_light *spot) {
    double gaps[MM_MOST_LOCAL_LIGHTS];
    size_t count = 0;
    float matrix[16];
    float color[3];
    float reach[2];
    for (size_t i = 0; mm_frame_local_light(frame, i, matrix, color, reach); i++) {
        const mm_spot_light light = {
            mm_vector_subtract((mm_vector){matrix[12], matrix[13], matrix[14]}, eye),
            {matrix[8], matrix[9], matrix[10]},
            reach[0],
            reach[1]};
        const bool casts = light.angle > 0 && spot->range == 0;
        const double gap = casts ? -INFINITY : mm_vector_length(light.position) - light.range;
        size_t place = count < MM_MOST_LOCAL_LIGHTS ? count : 0;
        for (size_t k = 1; count == MM_MOST_LOCAL_LIGHTS && k < count; k++) {
            place = gaps[k] > gaps[place] ? k : place;
        }
        if (place < count && gap >= gaps[place]) {
            continue;
        }
        count += place == count;
        if (casts && place > 0) {
            lighting->local[place] = lighting->local[0];
            gaps[place] = gaps[0];
            place = 0;
        }
        *spot = casts ? light : *spot;
        lighting->local[place] = pack_local_light(&light, color);
        gaps[place] = gap;
    }
    lighting->local_count[0] = (int32_t)count;
}

static void set_ambient(const mm_frame *frame, mm_lighting *lighting) {
    float color[3];
    for (int i = 0; i < 3 && mm_frame_ambient(frame, color); i++) {
        const float light = (float)linear(clamp(color[i], BRIGHTEST_LAMP));
        lighting->from_above[i] = lighting->from_around[i] = lighting->from_below[i] = light;
    }
}

unsigned mm_lighting_of(const mm_frame *frame, mm_vector eye, mm_lighting *lighting,
                        mm_spot_light *spot) {
    *spot = (mm_spot_light){0};
    *lighting = (mm_lighting){0};
    float zenith[3];
    float horizon[3];
    float fog[3];
    const bool has_sky = mm_frame_sky(frame, zenith, horizon);
    const double fog_distance = mm_frame_fog(frame, fog);
    set_sky_light(lighting->from_above, has_sky ? zenith : STUDIO_ZENITH);
    set_sky_light(lighting->from_around, has_sky ? horizon : STUDIO_HORIZON);
    for (int i = 0; i < 3; i++) {
        lighting->from_below[i] = lighting->from_around[i] * GROUND_BOUNCE[i];
    }
    set_color(lighting->zenith, has_sky ? zenith : STUDIO_ZENITH);
    set_color(lighting->horizon, has_sky ? horizon : fog_distance > 0 ? fog : BACKDROP);
    if (fog_distance > 0) {
        set_color(lighting->fog, fog);
        lighting->fog[3] = (float)(1 / fmax(fog_distance, FLT_MIN));
    }
    set_ambient(frame, lighting);
    add_local_lights(frame, eye, lighting, spot);
    const size_t count = add_lights(frame, lighting);
    return count < MM_MOST_LIGHTS ? (unsigned)count : MM_MOST_LIGHTS;
}

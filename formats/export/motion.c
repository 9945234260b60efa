#include "formats/export/motion.h"

#include <math.h>
#include <string.h>

/* A frame's matrices are floats, so what is constant in a program still shivers in its last digits.
 * A change is taken for that noise if it is below a share of the numbers' size, and also moves no
 * point by more than MOST_DRIFT. */
#define MOST_DRIFT 2e-5
#define LEAST_NOISE 3e-7
#define USUAL_NOISE 2e-6
#define MOST_NOISE 1e-5

/* The cosine of half of 30 degrees: a subsample further than that from the short way strays. */
#define NEAR_TURN 0.966

enum {
    POINTS_ON_THE_WAY = 5,
    FIRST_KEYS = 160 /* five seconds at the usual rate */
};

static const float plain_values[MM_PROPERTY_COUNT][4] = {
    {0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}, {0, 0, 0, 1}};

/* A node's properties in one frame, and the noise in each. */
typedef struct pose {
    mm_vector translation;
    mm_decomposition decomposition;
    double noise[MM_PROPERTY_COUNT];
} pose;

/* ---- Channels ---- */

static const float *last_value(const mm_motion *motion, mm_property property) {
    const mm_key_list *channel = &motion->channels[property];
    if (channel->keys.count > 0) {
        return &channel->keys.items[channel->keys.count - mm_property_width(property)];
    }
    return motion->sample_count > 0 ? channel->first : plain_values[property];
}

static mm_vector last_vector(const mm_motion *motion, mm_property property) {
    const float *value = last_value(motion, property);
    return (mm_vector){value[0], value[1], value[2]};
}

static mm_quaternion last_turn(const mm_motion *motion, mm_property property) {
    const double w = last_value(motion, property)[3];
    return mm_quaternion_normalised((mm_quaternion){last_vector(motion, property), w});
}

static bool is_within(const float *a, const float *b, size_t width, double noise) {
    for (size_t i = 0; i < width; i++) {
        if (fabs((double)a[i] - b[i]) > noise) {
            return false;
        }
    }
    return true;
}

bool mm_motion_is_plain(const mm_motion *motion, mm_property property) {
    const mm_key_list *channel = &motion->channels[property];
    return channel->keys.count == 0 &&
           is_within(channel->first, plain_values[property], mm_property_width(property), 0);
}

/* Keys are nearly all of an export's memory, so there is never room for more than `most`. */
static bool reserve_keys(mm_key_list *channel, size_t count, size_t most, size_t width) {
    if (count * width <= channel->keys.capacity) {
        return true;
    }
    const size_t doubled = count < FIRST_KEYS / 2 ? FIRST_KEYS : 2 * count;
    const size_t capacity = (doubled < most ? doubled : most) * width;
    float *keys = realloc(channel->keys.items, capacity * sizeof *keys);
    if (keys) {
        channel->keys.items = keys;
        channel->keys.capacity = capacity;
    }
    return keys;
}

/* Makes `value` the last of `count` samples, and repeats the one before it through any gap. */
static bool add_key(mm_motion *motion, mm_property property, size_t count, size_t most,
                    const float *value, double noise) {
    mm_key_list *channel = &motion->channels[property];
    const size_t width = mm_property_width(property);
    float held[4];
    memcpy(held, last_value(motion, property), width * sizeof(float));
    const bool holds = channel->keys.count == 0 && is_within(value, held, width, noise);
    if (count == 1) {
        memcpy(channel->first, holds ? held : value, width * sizeof(float));
    } else if (!holds) {
        if (!reserve_keys(channel, count, most, width)) {
            return false;
        }
        for (; channel->keys.count < count * width; channel->keys.count += width) {
            const bool is_last = channel->keys.count + width == count * width;
            memcpy(&channel->keys.items[channel->keys.count], is_last ? value : held,
                   width * sizeof(float));
        }
    }
    return true;
}

/* ---- Poses ---- */

static double largest_part(mm_vector a) {
    return fmax(fabs(a.x), fmax(fabs(a.y), fabs(a.z)));
}

/* Players cannot light a mesh whose matrix has no inverse, so what is flat keeps a trace of depth.
 */
static void thicken(double scale[3], const double before[3], double least) {
    for (int i = 0; i < 3; i++) {
        scale[i] = fabs(scale[i]) < least ? copysign(least, before[i]) : scale[i];
    }
}

static pose find_pose(mm_motion *motion, const mm_placing *placing) {
    const mm_quaternion undo = mm_quaternion_inverse(placing->parent->turn);
    const mm_vector origin = mm_affine_origin(placing->matrix);
    mm_basis local;
    double size = 0;
    for (int i = 0; i < 3; i++) {
        local.axes[i] = mm_quaternion_apply(undo, mm_affine_column(placing->matrix, i));
        size = fmax(size, mm_vector_dot(local.axes[i], local.axes[i]));
    }
    size = sqrt(size);
    const double reach = size * placing->radius;
    const double noise =
        reach > 0 ? fmax(LEAST_NOISE, fmin(MOST_NOISE, MOST_DRIFT / reach)) : USUAL_NOISE;
    motion->farthest =
        fmax(motion->farthest, fmax(largest_part(origin), largest_part(placing->parent->origin)));

    pose found = {.translation = mm_quaternion_apply(
                      undo, mm_vector_subtract(origin, placing->parent->origin)),
                  .noise = {fmin(MOST_DRIFT, USUAL_NOISE * fmax(motion->farthest, reach)),
                            noise / 4, noise * size, noise / 4}};
    const mm_vector scale = last_vector(motion, MM_SCALE);
    const mm_decomposition before = {last_turn(motion, MM_ROTATION),
                                     {scale.x, scale.y, scale.z},
                                     last_turn(motion, MM_INNER_ROTATION)};
    if (placing->radius > 0) {
        found.decomposition = mm_decompose(&local, &before, noise);
        thicken(found.decomposition.scale, before.scale, noise * size / 8);
    } else {
        found.decomposition = before;
        found.decomposition.turn = mm_quaternion_beside(mm_quaternion_of(&local), before.turn);
    }
    return found;
}

static void place_in_world(mm_motion *motion, const mm_rigid *parent, mm_quaternion turn,
                           mm_vector translation) {
    motion->world =
        (mm_rigid){mm_quaternion_multiply(parent->turn, turn),
                   mm_vector_add(parent->origin, mm_quaternion_apply(parent->turn, translation))};
}

/* ---- Turns between samples ---- */

static mm_quaternion whole_turn(const mm_decomposition *decomposition) {
    return mm_quaternion_multiply(decomposition->turn, decomposition->inner_turn);
}

static bool is_on_the_way(mm_quaternion subsample, mm_quaternion from, mm_quaternion to) {
    to = mm_quaternion_beside(to, from);
    for (int i = 0; i < POINTS_ON_THE_WAY; i++) {
        const double share = (double)i / (POINTS_ON_THE_WAY - 1);
        const mm_quaternion point = mm_quaternion_normalised((mm_quaternion){
            mm_vector_add(mm_vector_scale(from.axis, 1 - share), mm_vector_scale(to.axis, share)),
            from.w * (1 - share) + to.w * share});
        if (fabs(mm_quaternion_dot(point, subsample)) > NEAR_TURN) {
            return true;
        }
    }
    return false;
}

static void check_subsample(mm_motion *motion, uint32_t sample, const mm_decomposition *now) {
    if (mm_quaternion_dot(motion->subsample, motion->subsample) > 0 &&
        sample == motion->first_sample + motion->sample_count) {
        const mm_quaternion from = mm_quaternion_multiply(last_turn(motion, MM_ROTATION),
                                                          last_turn(motion, MM_INNER_ROTATION));
        motion->strays |= !is_on_the_way(motion->subsample, from, whole_turn(now));
    }
    motion->subsample = (mm_quaternion){0};
}

void mm_motion_subsample(mm_motion *motion, const mm_placing *placing) {
    const pose now = find_pose(motion, placing);
    motion->subsample = whole_turn(&now.decomposition);
    place_in_world(motion, placing->parent, now.decomposition.turn, now.translation);
}

/* ---- Samples ---- */

static void store(mm_vector vector, double last, float out[4]) {
    out[0] = (float)vector.x;
    out[1] = (float)vector.y;
    out[2] = (float)vector.z;
    out[3] = (float)last;
}

bool mm_motion_add(mm_motion *motion, uint32_t sample, uint32_t sample_count,
                   const mm_placing *placing, uint64_t *bytes) {
    if (sample < motion->first_sample + motion->sample_count) {
        return true;
    }
    const pose now = find_pose(motion, placing);
    const mm_decomposition *decomposition = &now.decomposition;
    check_subsample(motion, sample, decomposition);

    float values[MM_PROPERTY_COUNT][4];
    store(now.translation, 0, values[MM_TRANSLATION]);
    store(decomposition->turn.axis, decomposition->turn.w, values[MM_ROTATION]);
    store((mm_vector){decomposition->scale[0], decomposition->scale[1], decomposition->scale[2]}, 0,
          values[MM_SCALE]);
    store(decomposition->inner_turn.axis, decomposition->inner_turn.w, values[MM_INNER_ROTATION]);

    motion->first_sample = motion->sample_count == 0 ? sample : motion->first_sample;
    const uint32_t count = sample - motion->first_sample + 1;
    for (mm_property property = 0; property < MM_PROPERTY_COUNT; property++) {
        const size_t before = motion->channels[property].keys.count;
        if (!add_key(motion, property, count, sample_count - motion->first_sample, values[property],
                     now.noise[property])) {
            return false;
        }
        *bytes += (motion->channels[property].keys.count - before) * sizeof(float);
    }
    motion->sample_count = count;
    place_in_world(motion, placing->parent, last_turn(motion, MM_ROTATION),
                   last_vector(motion, MM_TRANSLATION));
    return true;
}

void mm_motion_free(mm_motion *motion) {
    for (mm_property property = 0; property < MM_PROPERTY_COUNT; property++) {
        free(motion->channels[property].keys.items);
    }
}

/* Sampling a clip, and blending it into a pose. A track's targets go through in batches, with each
 * of their numbers in an array of its own, so that the loops become vector code. */
#include "vm/base/compiler.h"
#include "vm/rig/pose.h"

#include <math.h>

enum {
    BATCH = 32
};

/* The values of some targets. Number N of target I is at[N * stride + I]. */
typedef struct batch_view {
    const float *at;
    size_t stride;
} batch_view;

/* Blending two quaternions in a straight line follows slerp's path, but hurries through its middle.
 * So the share is first corrected, by a polynomial in how far apart they are. Its coefficients are
 * a least-squares fit, which is within 6e-5 radians of slerp for any pair. */
static void slerp(batch_view from, batch_view to, float share, size_t count, float *restrict out) {
    const float off = share - 0.5F;
    const float off2 = off * off;
    const float shape = share * (share - 1) * off;
    const float c0 = shape * 0.66293F;
    const float c1 = shape * (0.15414F + 0.60936F * off2);
    const float c2 = shape * (-0.0035F - 0.01638F * off2);
    const float c3 = shape * (0.04538F + (0.22759F + 1.17428F * off2) * off2);
    const float *restrict a = from.at;
    const float *restrict b = to.at;
    const size_t m = from.stride;
    const size_t n = to.stride;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float cosine = (a[i] * b[i] + a[m + i] * b[n + i]) +
                             (a[2 * m + i] * b[2 * n + i] + a[3 * m + i] * b[3 * n + i]);
        const float apart = 1 - fabsf(cosine);
        const float corrected = share + apart * (c0 + apart * (c1 + apart * (c2 + apart * c3)));
        const float kept = 1 - corrected;
        const float taken = copysignf(corrected, cosine); /* the short way round */
        const float x = kept * a[i] + taken * b[i];
        const float y = kept * a[m + i] + taken * b[n + i];
        const float z = kept * a[2 * m + i] + taken * b[2 * n + i];
        const float w = kept * a[3 * m + i] + taken * b[3 * n + i];
        const float scale = 1 / sqrtf((x * x + y * y) + (z * z + w * w));
        out[i] = x * scale;
        out[BATCH + i] = y * scale;
        out[2 * (size_t)BATCH + i] = z * scale;
        out[3 * (size_t)BATCH + i] = w * scale;
    }
}

static batch_view mix(size_t width, batch_view from, batch_view to, float share, size_t count,
                      float *restrict out) {
    if (width == 4) {
        slerp(from, to, share, count, out);
        return (batch_view){out, BATCH};
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t n = 0; n < width; n++) {
            const float start = from.at[n * from.stride + i];
            out[n * BATCH + i] = start + share * (to.at[n * to.stride + i] - start);
        }
    }
    return (batch_view){out, BATCH};
}

void mm_blend_rotation(float rotation[4], const float goal[4], float share) {
    float blended[4 * BATCH];
    slerp((batch_view){rotation, 1}, (batch_view){goal, 1}, share, 1, blended);
    for (size_t n = 0; n < 4; n++) {
        rotation[n] = blended[n * BATCH];
    }
}

/* ---- Sampling ---- */

/* A time on a track: that share of the way from a key to the next. */
typedef struct moment {
    size_t key;
    float share;
    float gap; /* between the two, in seconds */
} moment;

static moment find_moment(const mm_clip_track *track, double time) {
    /* The keys' times are floats, and 0.1 should be at the key that was written as 0.1. */
    const float rounded = (float)time;
    size_t key = 0;
    for (size_t left = track->key_count; left > 1; left -= left / 2) {
        key += track->times[key + left / 2] <= rounded ? left / 2 : 0;
    }
    if (key + 1 == track->key_count || !(rounded > track->times[key]) ||
        track->interpolation == MM_INTERPOLATE_STEP) {
        return (moment){key, 0, 0};
    }
    const float gap = track->times[key + 1] - track->times[key];
    return (moment){key, (rounded - track->times[key]) / gap, gap};
}

/* Hermite's curve. `value` is a key's; then come its slope, the next key's, and that key's value.
 */
static batch_view sample_cubic(size_t width, batch_view value, moment when, size_t count,
                               float *out) {
    const size_t step = width * value.stride;
    const float s = when.share;
    const float rise = s * s * (3 - 2 * s);
    const float factors[] = {1 - rise, when.gap * s * (1 - s) * (1 - s), when.gap * s * s * (s - 1),
                             rise};
    for (size_t i = 0; i < count; i++) {
        float square = 0;
        for (size_t n = 0; n < width; n++) {
            const float *at = value.at + n * value.stride + i;
            const float sum = factors[0] * at[0] + factors[1] * at[step] +
                              factors[2] * at[2 * step] + factors[3] * at[3 * step];
            out[n * BATCH + i] = sum;
            square += sum * sum;
        }
        for (size_t n = 0; width == 4 && square > 0 && n < width; n++) {
            out[n * BATCH + i] /= sqrtf(square);
        }
    }
    return (batch_view){out, BATCH};
}

static batch_view sample(const mm_clip_track *track, moment when, size_t first, size_t count,
                         float *out) {
    const size_t width = mm_channel_width(track->channel);
    const size_t step = width * track->target_count;
    const bool is_cubic = track->interpolation == MM_INTERPOLATE_CUBIC;
    const batch_view value = {track->values + (is_cubic ? 3 * when.key + 1 : when.key) * step +
                                  first,
                              track->target_count};
    if (when.share == 0) {
        return value;
    }
    return is_cubic ? sample_cubic(width, value, when, count, out)
                    : mix(width, value, (batch_view){value.at + step, value.stride}, when.share,
                          count, out);
}

/* ---- Blending ---- */

static bool is_moved(const mm_rig *rig, uint32_t top, mm_pose_channel channel, uint32_t target) {
    const uint32_t bone = channel == MM_CHANNEL_WEIGHT ? rig->morphs.items[target].bone : target;
    const uint32_t place = rig->bones.items[bone].first;
    return place >= rig->bones.items[top].first && place < rig->bones.items[top].end;
}

/* It is inlined for each width, so that the short loops unroll. */
MM_INLINE void play_track(const mm_rig *rig, const mm_playing *playing, const mm_clip_track *track,
                          double time, size_t width, float *numbers) {
    const moment when = find_moment(track, time);
    float sampled[4 * BATCH];
    float before[4 * BATCH];
    float blended[4 * BATCH];
    for (size_t first = 0; first < track->target_count; first += BATCH) {
        const size_t count =
            track->target_count - first < BATCH ? track->target_count - first : BATCH;
        const uint32_t *targets = track->targets + first;
        batch_view values = sample(track, when, first, count, sampled);
        if (playing->weight < 1) {
            for (size_t i = 0; i < count; i++) {
                for (size_t n = 0; n < width; n++) {
                    before[n * BATCH + i] = numbers[width * targets[i] + n];
                }
            }
            values =
                mix(width, (batch_view){before, BATCH}, values, playing->weight, count, blended);
        }
        for (size_t i = 0; i < count; i++) {
            if (playing->bone == MM_NO_INDEX ||
                is_moved(rig, playing->bone, track->channel, targets[i])) {
                for (size_t n = 0; n < width; n++) {
                    numbers[width * targets[i] + n] = values.at[n * values.stride + i];
                }
            }
        }
    }
}

static double wrapped(double time, double seconds) {
    if (time >= 0 && time <= seconds) {
        return time;
    }
    const double left = time - seconds * floor(time / seconds);
    return left > 0 && left <= seconds ? left : 0;
}

void mm_play(const mm_rig *rig, const mm_playing *playing, const mm_pose_edit *edit) {
    const double time = wrapped(playing->time, playing->clip->seconds);
    for (size_t i = 0; i < playing->clip->track_count; i++) {
        const mm_clip_track *track = &playing->clip->tracks[i];
        float *numbers = edit->channels[track->channel];
        if (track->channel == MM_CHANNEL_ROTATION) {
            play_track(rig, playing, track, time, 4, numbers);
        } else {
            play_track(rig, playing, track, time, mm_channel_width(track->channel), numbers);
        }
    }
}

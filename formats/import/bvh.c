/* Reads a capture, makes its channels fit to interpolate, and writes its program. */
#include "formats/import/bvh_capture.h"
#include "vm/base/text.h"

#include <math.h>

/* Values keep their digits down to this share of a degree, or of the skeleton's size. */
#define STEPS_PER_UNIT 1e6
#define LEAST_SIZE 1e-12

/* ---- Lengths ---- */

/* Where a joint is in its parent, in the first frame. */
static double first_position(const mm_bvh_capture *capture, const mm_bvh_joint *joint, int axis) {
    const size_t channel = joint->position[axis];
    return channel == MM_BVH_NONE ? joint->offset[axis] : capture->values.items[channel];
}

static bool is_collapsed(const mm_bvh_capture *capture, const mm_bvh_joint *joint) {
    double at_rest = 0;
    double moving = 0;
    for (int axis = 0; axis < 3; axis++) {
        at_rest += fabs(joint->offset[axis]);
        moving += fabs(first_position(capture, joint, axis));
    }
    return joint->parent != MM_BVH_NONE && moving < at_rest / 100;
}

/* A few programs write positions as moves from the offset, and nothing in the file says so. */
static void warn_of_collapse(const mm_bvh_capture *capture, const char *name, mm_report *report) {
    size_t count = 0;
    for (size_t i = 0; i < capture->joints.count; i++) {
        count += is_collapsed(capture, &capture->joints.items[i]);
    }
    if (count > 0) {
        mm_report_warning(report, name,
                          "position channels shrink %zu of the bones to nothing; if they are "
                          "moves from each OFFSET, import with --add-offsets",
                          count);
    }
}

static void convert_lengths(mm_bvh_capture *capture, const mm_bvh_options *options) {
    const double scale = options->scale > 0 ? options->scale : 1;
    for (size_t i = 0; i < capture->joints.count; i++) {
        mm_bvh_joint *joint = &capture->joints.items[i];
        for (int axis = 0; axis < 3; axis++) {
            const size_t channel = joint->position[axis];
            const double base = options->add_offsets ? joint->offset[axis] : 0;
            for (size_t frame = 0; channel != MM_BVH_NONE && frame < capture->frame_count;
                 frame++) {
                double *value = &mm_bvh_row(capture, frame)[channel];
                *value = (base + *value) * scale;
            }
            joint->offset[axis] *= scale;
        }
    }
}

/* Both the offsets and the first frame count, since either may be all zeros. `places` has room for
 * every joint. */
static double span(const mm_bvh_capture *capture, int axis, bool at_rest, double *places) {
    double low = 0;
    double high = 0;
    for (size_t i = 0; i < capture->joints.count; i++) {
        const mm_bvh_joint *joint = &capture->joints.items[i];
        const double step = at_rest ? joint->offset[axis] : first_position(capture, joint, axis);
        places[i] = joint->parent == MM_BVH_NONE ? 0 : places[joint->parent] + step;
        low = fmin(low, places[i]);
        high = fmax(high, places[i]);
    }
    return high - low;
}

static double channel_range(const mm_bvh_capture *capture, size_t channel) {
    if (channel == MM_BVH_NONE) {
        return 0;
    }
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t frame = 0; frame < capture->frame_count; frame++) {
        low = fmin(low, mm_bvh_row(capture, frame)[channel]);
        high = fmax(high, mm_bvh_row(capture, frame)[channel]);
    }
    return high - low;
}

static bool measure(const mm_bvh_capture *capture, mm_bvh_measures *measures) {
    double *places = calloc(capture->joints.count, sizeof *places);
    if (!places) {
        return false;
    }
    double size = 0;
    double travel = 0;
    for (int axis = 0; axis < 3; axis++) {
        size = fmax(size, span(capture, axis, true, places));
        size = fmax(size, span(capture, axis, false, places));
        travel = fmax(travel, channel_range(capture, capture->joints.items[0].position[axis]));
    }
    free(places);
    *measures = (mm_bvh_measures){size >= LEAST_SIZE ? size : 1, travel};
    return true;
}

/* ---- Angles ---- */

/* Moves each angle by whole turns to lie nearest the one before, and returns how far they are. */
static double approach(double *angles, const double *before, size_t count) {
    double distance = 0;
    for (size_t i = 0; i < count; i++) {
        angles[i] += 360 * rint((before[i] - angles[i]) / 360);
        distance += fabs(angles[i] - before[i]);
    }
    return distance;
}

/* The channels of a joint that turns once about each axis, in their order. */
static bool find_euler_angles(const mm_bvh_capture *capture, const mm_bvh_joint *joint,
                              size_t channels[3]) {
    size_t count = 0;
    unsigned axes = 0;
    for (size_t i = joint->first_channel; i < joint->first_channel + joint->channel_count; i++) {
        if (capture->channels.items[i].motion == MM_BVH_ROTATION) {
            channels[count++ % 3] = i;
            axes |= 1U << capture->channels.items[i].axis;
        }
    }
    return count == 3 && axes == 7;
}

/* The angles (a, b, c) and (a + 180, 180 - b, c + 180) are one turn, and files jump from one form
 * to the other when b passes 90. This takes the form that is nearer the frame before. */
static void choose_euler_form(const size_t channels[3], double *row, const double *row_before) {
    const double before[3] = {row_before[channels[0]], row_before[channels[1]],
                              row_before[channels[2]]};
    double given[3] = {row[channels[0]], row[channels[1]], row[channels[2]]};
    double other[3] = {given[0] + 180, 180 - given[1], given[2] + 180};
    const double distance = approach(given, before, 3);
    if (distance > 180 && approach(other, before, 3) < distance) {
        for (int i = 0; i < 3; i++) {
            row[channels[i]] = other[i];
        }
    }
}

/* So that between two frames each joint turns the short way. No frame's pose changes. */
static void unwrap_angles(mm_bvh_capture *capture) {
    for (size_t i = 0; i < capture->joints.count; i++) {
        size_t channels[3];
        const bool is_euler = find_euler_angles(capture, &capture->joints.items[i], channels);
        for (size_t frame = 1; is_euler && frame < capture->frame_count; frame++) {
            choose_euler_form(channels, mm_bvh_row(capture, frame), mm_bvh_row(capture, frame - 1));
        }
    }
    const size_t width = capture->channels.count;
    for (size_t i = width; i < capture->values.count; i++) {
        if (capture->channels.items[i % width].motion == MM_BVH_ROTATION) {
            approach(&capture->values.items[i], &capture->values.items[i - width], 1);
        }
    }
}

/* ---- The whole ---- */

static double rounded(double value, double steps_per_unit) {
    return rint(value * steps_per_unit) / steps_per_unit;
}

/* Drops the stray digits that arithmetic leaves, which a person would have to read. */
static void round_values(mm_bvh_capture *capture, double size) {
    double steps[MM_BVH_MOTION_COUNT] = {STEPS_PER_UNIT, STEPS_PER_UNIT, STEPS_PER_UNIT};
    while (steps[MM_BVH_POSITION] * size < STEPS_PER_UNIT) {
        steps[MM_BVH_POSITION] *= 10;
    }
    for (size_t i = 0; i < capture->joints.count; i++) {
        double *offset = capture->joints.items[i].offset;
        for (int axis = 0; axis < 3; axis++) {
            offset[axis] = rounded(offset[axis], steps[MM_BVH_POSITION]);
        }
    }
    for (size_t i = 0; i < capture->values.count; i++) {
        const mm_bvh_motion motion = capture->channels.items[i % capture->channels.count].motion;
        capture->values.items[i] = rounded(capture->values.items[i], steps[motion]);
    }
}

static bool convert(mm_bvh_capture *capture, const char *name, const mm_bvh_options *options,
                    mm_buffer *out, mm_report *report) {
    convert_lengths(capture, options);
    warn_of_collapse(capture, name, report);
    unwrap_angles(capture);
    mm_bvh_measures measures;
    if (!measure(capture, &measures)) {
        return mm_report_no_memory(report);
    }
    round_values(capture, measures.size);
    return mm_bvh_write(capture, measures, options, out) || mm_report_no_memory(report);
}

bool mm_bvh_convert(const void *bytes, size_t size, const char *name, const mm_bvh_options *options,
                    mm_buffer *out, mm_report *report) {
    const mm_bvh_options defaults = {0};
    mm_buffer text = {0};
    mm_bvh_capture capture = {0};
    const bool converted = mm_text_decode(bytes, size, name, &text, report) &&
                           mm_bvh_read(mm_buffer_text(&text), text.size, name, &capture, report) &&
                           convert(&capture, name, options ? options : &defaults, out, report);
    free(capture.joints.items);
    free(capture.channels.items);
    free(capture.values.items);
    mm_buffer_free(&text);
    return converted;
}

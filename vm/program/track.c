#include "vm/program/track.h"

typedef struct segment {
    double length;
    double slope;
} segment;

static segment segment_after(const mm_track *track, size_t key) {
    const double length = mm_track_key_time(track, key + 1) - mm_track_key_time(track, key);
    return (segment){length, (track->values[key + 1] - track->values[key]) / length};
}

/* Fritsch and Butland's weighted harmonic mean: flat at a peak, and never more than three times
 * either neighbour's slope, which is what keeps a cubic between its ends. */
static double slope_between(segment before, segment after) {
    if (!(before.slope * after.slope > 0)) {
        return 0;
    }
    const double share = (before.length + 2 * after.length) / (3 * (before.length + after.length));
    return 1 / (share / before.slope + (1 - share) / after.slope);
}

static void find_slopes(const mm_track *track, double *slopes) {
    const size_t last = track->key_count - 1;
    for (size_t key = 1; key < last; key++) {
        slopes[key] = slope_between(segment_after(track, key - 1), segment_after(track, key));
    }
    /* A track that holds outside its keys must arrive flat; one that loops meets its own start. */
    slopes[0] = track->loops && last > 0
                    ? slope_between(segment_after(track, last - 1), segment_after(track, 0))
                    : 0;
    slopes[last] = slopes[0];
}

static bool is_smooth(const mm_variable *variable) {
    return variable->form == MM_VARIABLE_TRACK && variable->track.curve == MM_CURVE_SMOOTH;
}

bool mm_program_find_slopes(mm_program *program) {
    mm_variable *variables = program->variables.items;
    size_t total = 0;
    for (size_t i = 0; i < program->variables.count; i++) {
        total += is_smooth(&variables[i]) ? variables[i].track.key_count : 0;
    }
    if (!mm_array_reserve(&program->slopes, total)) {
        return false;
    }
    double *next = program->slopes.items;
    for (size_t i = 0; next && i < program->variables.count; i++) {
        if (is_smooth(&variables[i])) {
            find_slopes(&variables[i].track, next);
            variables[i].track.slopes = next;
            next += variables[i].track.key_count;
        }
    }
    return true;
}

#include "render/gl/slices.h"

#include "vm/base/clock.h"

#include <math.h>

static const double SLICE_SECONDS = 0.05;
static const double FIRST_SLICE = 1e6; /* a fifth of a second in software */
static const double SMALLEST_SLICE = 1e4;
static const double FASTEST_GROWTH = 3; /* one quick slice may be luck */

mm_slices mm_slices_start(mm_progress progress, size_t total) {
    return (mm_slices){progress, progress.step ? FIRST_SLICE : INFINITY, 0, mm_clock_seconds(), 0,
                       total};
}

size_t mm_slices_fit(const mm_slices *slices, size_t wanted, double work_each) {
    const double room = (slices->size - slices->used) / work_each;
    return room < (double)wanted - 1 ? (size_t)room + 1 : wanted;
}

bool mm_slices_spend(const mm_gl *gl, mm_slices *slices, double work, size_t instances) {
    slices->used += work;
    slices->done =
        slices->done + instances < slices->total ? slices->done + instances : slices->total;
    if (slices->used < slices->size) {
        return true;
    }
    gl->Finish();
    const double seconds =
        fmax(mm_clock_seconds() - slices->started, SLICE_SECONDS / FASTEST_GROWTH);
    const bool go_on = mm_progress_step(&slices->progress, slices->done, slices->total);
    slices->size = fmax(SMALLEST_SLICE, slices->used * SLICE_SECONDS / seconds);
    slices->used = 0;
    slices->started = mm_clock_seconds();
    return go_on;
}

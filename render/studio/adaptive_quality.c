#include "render/studio/adaptive_quality.h"

#include <math.h>

static const double BUDGET = 1.0 / MM_PACE_RATE;
static const double SECONDS_TO_A_VERDICT = 0.4;
static const size_t FRAMES_TO_A_VERDICT = 3; /* so that one hiccup is not the median */
static const double SECONDS_BEFORE_RISING = 2;

size_t mm_pace_remembered(const mm_pace *pace) {
    return pace->count < MM_PACE_MEMORY ? pace->count : MM_PACE_MEMORY;
}

mm_cost mm_pace_cost(const mm_pace *pace, size_t age) {
    return pace->costs[(pace->count - 1 - age) % MM_PACE_MEMORY];
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *numbers, size_t count) {
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    return count > 0 ? numbers[count / 2] : 0;
}

static mm_cost median_since(const mm_pace *pace, size_t first) {
    double world[MM_PACE_MEMORY];
    double picture[MM_PACE_MEMORY];
    double total[MM_PACE_MEMORY];
    double interval[MM_PACE_MEMORY];
    size_t count = 0;
    for (; count < pace->count - first && count < MM_PACE_MEMORY; count++) {
        const mm_cost cost = mm_pace_cost(pace, count);
        world[count] = cost.world;
        picture[count] = cost.picture;
        total[count] = cost.total;
        interval[count] = cost.interval;
    }
    return (mm_cost){median(world, count), median(picture, count), median(total, count),
                     median(interval, count)};
}

mm_cost mm_pace_usual(const mm_pace *pace) {
    const bool has_just_changed = pace->count > 0 && pace->first_alike == pace->count;
    return median_since(pace, pace->first_alike - has_just_changed);
}

static mm_quality verdict(mm_pace *pace) {
    const mm_cost cost = median_since(pace, pace->first_untold);
    /* Where the time goes elsewhere, a poorer picture would be no faster. */
    if (cost.total > BUDGET && cost.picture > cost.total / 4) {
        pace->easy_seconds = 0;
        return pace->quality < MM_QUALITY_LOWEST ? pace->quality + 1 : pace->quality;
    }
    const bool is_easy = cost.world + 3 * cost.picture < BUDGET;
    pace->easy_seconds = is_easy ? pace->easy_seconds + pace->untold_seconds : 0;
    if (pace->quality > MM_QUALITY_BEST &&
        pace->easy_seconds > ldexp(SECONDS_BEFORE_RISING, pace->rises)) {
        pace->easy_seconds = 0;
        pace->rises++;
        return pace->quality - 1;
    }
    return pace->quality;
}

bool mm_pace_add(mm_pace *pace, mm_cost cost) {
    pace->costs[pace->count++ % MM_PACE_MEMORY] = cost;
    pace->untold_seconds += cost.interval;
    if (pace->is_fixed || pace->untold_seconds < SECONDS_TO_A_VERDICT ||
        pace->count - pace->first_untold < FRAMES_TO_A_VERDICT) {
        return false;
    }
    const mm_quality before = pace->quality;
    pace->quality = verdict(pace);
    pace->first_untold = pace->count;
    pace->untold_seconds = 0;
    if (pace->quality != before) {
        pace->first_alike = pace->count;
    }
    return pace->quality != before;
}

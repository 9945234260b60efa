#include "render/studio/adaptive_quality.h"

#include <math.h>
#include <stdlib.h>

static const double BUDGET = 1.0 / MM_ADAPTIVE_QUALITY_RATE;
static const double SECONDS_TO_A_VERDICT = 0.4;
static const size_t FRAMES_TO_A_VERDICT = 3; /* so that one hiccup is not the median */
static const double SECONDS_BEFORE_RISING = 2;

size_t mm_adaptive_quality_remembered(const mm_adaptive_quality *adaptive) {
    return adaptive->count < MM_ADAPTIVE_QUALITY_MEMORY ? adaptive->count
                                                        : MM_ADAPTIVE_QUALITY_MEMORY;
}

mm_cost mm_adaptive_quality_cost(const mm_adaptive_quality *adaptive, size_t age) {
    return adaptive->costs[(adaptive->count - 1 - age) % MM_ADAPTIVE_QUALITY_MEMORY];
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *numbers, size_t count) {
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    return count > 0 ? numbers[count / 2] : 0;
}

static mm_cost median_since(const mm_adaptive_quality *adaptive, size_t first) {
    double world[MM_ADAPTIVE_QUALITY_MEMORY];
    double picture[MM_ADAPTIVE_QUALITY_MEMORY];
    double total[MM_ADAPTIVE_QUALITY_MEMORY];
    double interval[MM_ADAPTIVE_QUALITY_MEMORY];
    size_t count = 0;
    for (; count < adaptive->count - first && count < MM_ADAPTIVE_QUALITY_MEMORY; count++) {
        const mm_cost cost = mm_adaptive_quality_cost(adaptive, count);
        world[count] = cost.world;
        picture[count] = cost.picture;
        total[count] = cost.total;
        interval[count] = cost.interval;
    }
    return (mm_cost){median(world, count), median(picture, count), median(total, count),
                     median(interval, count)};
}

mm_cost mm_adaptive_quality_usual(const mm_adaptive_quality *adaptive) {
    const bool has_just_changed = adaptive->count > 0 && adaptive->first_alike == adaptive->count;
    return median_since(adaptive, adaptive->first_alike - has_just_changed);
}

static mm_quality verdict(mm_adaptive_quality *adaptive) {
    const mm_cost cost = median_since(adaptive, adaptive->first_untold);
    /* Where the time goes elsewhere, a poorer picture would be no faster. */
    if (cost.total > BUDGET && cost.picture > cost.total / 4) {
        adaptive->easy_seconds = 0;
        return adaptive->quality < MM_QUALITY_LOWEST ? adaptive->quality + 1 : adaptive->quality;
    }
    const bool is_easy = cost.world + 3 * cost.picture < BUDGET;
    adaptive->easy_seconds = is_easy ? adaptive->easy_seconds + adaptive->untold_seconds : 0;
    if (adaptive->quality > MM_QUALITY_BEST &&
        adaptive->easy_seconds > ldexp(SECONDS_BEFORE_RISING, adaptive->rises)) {
        adaptive->easy_seconds = 0;
        adaptive->rises++;
        return adaptive->quality - 1;
    }
    return adaptive->quality;
}

bool mm_adaptive_quality_add(mm_adaptive_quality *adaptive, mm_cost cost) {
    adaptive->costs[adaptive->count++ % MM_ADAPTIVE_QUALITY_MEMORY] = cost;
    adaptive->untold_seconds += cost.interval;
    if (adaptive->is_fixed || adaptive->untold_seconds < SECONDS_TO_A_VERDICT ||
        adaptive->count - adaptive->first_untold < FRAMES_TO_A_VERDICT) {
        return false;
    }
    const mm_quality before = adaptive->quality;
    adaptive->quality = verdict(adaptive);
    adaptive->first_untold = adaptive->count;
    adaptive->untold_seconds = 0;
    if (adaptive->quality != before) {
        adaptive->first_alike = adaptive->count;
    }
    return adaptive->quality != before;
}

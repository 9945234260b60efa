#include "render/scene/quality.h"

static const mm_quality_level LEVELS[MM_QUALITY_COUNT] = {
    [MM_QUALITY_BEST] = {"best", 4, true, 1, 1.5, {3, 2048, 500, 4, true}},
    [MM_QUALITY_HIGH] = {"plainer shadows and textures", 4, false, 1, 1, {2, 1024, 250, 5, true}},
    [MM_QUALITY_MEDIUM] = {"no anti-aliasing", 0, false, 1, 0.5, {2, 1024, 200, 5, false}},
    [MM_QUALITY_LOW] = {"lower resolution", 0, false, 0.7, 0.4, {1, 1024, 70, 1, false}},
    [MM_QUALITY_LOWEST] = {"half resolution, no shadows", 0, false, 0.5, 0.5, {0}},
};

const mm_quality_level *mm_quality_level_of(mm_quality quality) {
    return &LEVELS[(unsigned)quality < MM_QUALITY_COUNT ? quality : MM_QUALITY_LOWEST];
}

const char *mm_quality_name(mm_quality quality) {
    return mm_quality_level_of(quality)->name;
}

/* What each level of quality spends. */
#ifndef MM_RENDER_SCENE_QUALITY_H
#define MM_RENDER_SCENE_QUALITY_H

#include "render/scene/shadows.h"

typedef struct mm_quality_level {
    const char *name;
    int samples;
    bool fine;         /* more taps of textures and shadows */
    double resolution; /* of the scene; text is always at full size */
    double detail;     /* scales the sizes that choose how finely round shapes are cut */
    mm_shadow_budget shadows;
} mm_quality_level;

const mm_quality_level *mm_quality_level_of(mm_quality quality);

#endif

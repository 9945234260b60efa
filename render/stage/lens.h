/* The projection. Its near and far planes fit what is in view, so a scene may be of any size. */
#ifndef MM_RENDER_STAGE_LENS_H
#define MM_RENDER_STAGE_LENS_H

#include "render/stage/stage.h"

typedef struct mm_lens {
    float clip[16]; /* from a position measured from the eye; column-major */
    double near;
    double far;
} mm_lens;

mm_lens mm_lens_fit(const mm_stage *stage, const mm_render_options *options);

#endif

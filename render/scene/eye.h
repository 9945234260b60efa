/* The view, in the form that culling and shadows want. Positions in this folder are measured from
 * the eye, along the world's axes, so that floats are finest where the picture is. */
#ifndef MM_RENDER_SCENE_EYE_H
#define MM_RENDER_SCENE_EYE_H

#include "render/scene/options.h"

typedef struct mm_eye {
    mm_view view;
    mm_vector position; /* in the world */
    mm_vector right;
    mm_vector up;
    mm_vector ahead;
    bool is_parallel;
    double half_width; /* of the picture: one unit ahead, or with parallel rays at any depth */
    double half_height;
    double pixel; /* the size of one, there too */
} mm_eye;

/* For a picture whose scene is drawn `rows` pixels high. */
mm_eye mm_eye_of(const mm_render_options *options, int rows);

/* The size of a pixel that far from the eye. */
static inline double mm_eye_pixel_at(const mm_eye *eye, double distance) {
    return eye->is_parallel ? eye->pixel : eye->pixel * distance;
}

/* Where a point is seen from, in the space that `inverse` takes positions to. With parallel rays
 * that is far back along the point's own ray. */
mm_vector mm_eye_seeing(const mm_eye *eye, mm_vector point, const mm_affine *inverse);

#endif

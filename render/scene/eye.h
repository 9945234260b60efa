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
    double half_width; /* of the picture, one unit ahead */
    double half_height;
    double pixels_per_unit; /* there too */
} mm_eye;

/* For a picture whose scene is drawn `rows` pixels high. */
mm_eye mm_eye_of(const mm_render_options *options, int rows);

#endif

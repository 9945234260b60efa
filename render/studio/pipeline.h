/* A point's way from a shape to the screen, through the model, view and projection matrices. */
#ifndef MM_RENDER_STUDIO_PIPELINE_H
#define MM_RENDER_STUDIO_PIPELINE_H

#include "render/scene/options.h"

typedef struct mm_pipeline {
    mm_affine view;          /* from the world to the eye: the inverse of the camera's matrix */
    double projection[4][4]; /* by rows, as OpenGL's textbooks give it */
    /* The renderer fits its own two planes to each picture, and they change nothing but z. These
     * are round numbers on each side of the point. */
    double near_plane;
    double far_plane;

    mm_vector local;
    mm_vector world;
    mm_vector eye;
    double clip[4];
    bool is_in_front; /* of the eye; if not, the rest means nothing */
    mm_vector device; /* clip over its w: from -1 to 1 on the screen, with y up */
    double pixel[2];  /* from the picture's top left */
} mm_pipeline;

/* For a point in the coordinates of `model`, in a picture with that view and size. */
mm_pipeline mm_pipeline_follow(const mm_render_options *picture, const mm_affine *model,
                               mm_vector local);

#endif

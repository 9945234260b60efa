/* For a software rasteriser, which takes nearly as long over a triangle that covers nothing as over
 * one that shows. Most triangles of a distant box fall between the picture's samples, and this
 * finds them. A GPU is quicker without it. */
#ifndef MM_RENDER_SCENE_SIEVE_H
#define MM_RENDER_SCENE_SIEVE_H

#include "render/scene/scene.h"

/* Those of a box's three front faces: across its x, its y and its z, in turn. See box.vert. */
enum {
    MM_BOX_TRIANGLES = 6
};

/* Where the samples of a picture lie. */
typedef struct mm_sieve {
    mm_float4 columns[4]; /* of the matrix from a position to (x w, y w, 0, w), in pixels */
    mm_float4 sample_x;   /* within a pixel */
    mm_float4 sample_y;
} mm_sieve;

/* For a rasteriser whose four samples lie in the standard places. */
mm_sieve mm_sieve_of(const mm_scene *scene);

/* A bit for each triangle of a distant box that may cover a sample. `handedness` is -1 if it is
 * mirrored, and otherwise 1. */
unsigned mm_sieve_box(const mm_sieve *sieve, const mm_affine *matrix, float handedness);

#endif

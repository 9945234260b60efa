/* Poses and morph targets, laid out as the float textures that skin.glsl reads. */
#ifndef MM_RENDER_SCENE_RIG_TEXELS_H
#define MM_RENDER_SCENE_RIG_TEXELS_H

#include "vm/base/array.h"

#include <motionmachine/shape.h>

enum {
    MM_TEXELS_PER_ROW = 2048 /* the least that WebGL2 allows */
};

typedef struct mm_texel {
    float at[4];
} mm_texel;

/* There is always room to round it up to whole rows. */
typedef MM_ARRAY(mm_texel) mm_texels;

static inline size_t mm_texel_rows(size_t count) {
    return (count + MM_TEXELS_PER_ROW - 1) / MM_TEXELS_PER_ROW;
}

/* Appends a pose: its morph weights, last first, and then the three rows of each matrix. `place` is
 * set to where the matrices start. False when there is no room. */
bool mm_texels_add_pose(mm_texels *texels, const mm_mesh *mesh, const mm_model_pose *pose,
                        float *place);

/* Fills an empty list: the count of vertices; for each, where its deltas start and end; and then
 * each delta, as a position with its target's number, and a normal. False when there is no room. */
bool mm_texels_of_morphs(mm_texels *texels, const mm_mesh *mesh);

#endif

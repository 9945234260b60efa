/* Boxes along the axes, in floats, for ruling things out quickly. */
#ifndef MM_SPATIAL_BOX_H
#define MM_SPATIAL_BOX_H

#include <math.h>
#include <stdbool.h>

typedef struct mm_box {
    float low[3];
    float high[3];
} mm_box;

static inline mm_box mm_box_empty(void) {
    return (mm_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void mm_box_include(mm_box *box, const float low[3], const float high[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = low[axis] < box->low[axis] ? low[axis] : box->low[axis];
        box->high[axis] = high[axis] > box->high[axis] ? high[axis] : box->high[axis];
    }
}

static inline bool mm_boxes_touch(const mm_box *a, const mm_box *b) {
    bool touch = true;
    for (int axis = 0; axis < 3; axis++) {
        touch &= (a->low[axis] <= b->high[axis]) & (b->low[axis] <= a->high[axis]);
    }
    return touch;
}

#endif

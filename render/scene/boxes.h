/* Bounding boxes along the world's axes, measured from the eye, four at a time. */
#ifndef MM_RENDER_SCENE_BOXES_H
#define MM_RENDER_SCENE_BOXES_H

#include "render/scene/simd.h"
#include "vm/maths/affine.h"

/* A mesh's own bounds. The fourth floats only pad them. */
typedef struct mm_local_box {
    float centre[4];
    float half[4];
} mm_local_box;

typedef struct mm_boxes {
    mm_float4 centre[3];
    mm_float4 half[3];
    mm_float4 radius;   /* from the centre to a corner; 0 for one too large for floats */
    mm_float4 distance; /* from the eye; 0 if the eye is inside */
} mm_boxes;

/* A direction, ready to measure boxes along. */
typedef struct mm_direction4 {
    mm_float4 parts[3];
    mm_float4 sizes[3];
} mm_direction4;

static inline mm_direction4 mm_direction4_of(mm_vector direction) {
    mm_direction4 out;
    for (int axis = 0; axis < 3; axis++) {
        out.parts[axis] = mm_splat4((float)mm_vector_part(direction, axis));
        out.sizes[axis] = mm_abs4(out.parts[axis]);
    }
    return out;
}

MM_INLINE mm_float4 mm_dot4(const mm_float4 a[3], const mm_float4 b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* How far along a direction their centres are. */
MM_INLINE mm_float4 mm_boxes_along(const mm_boxes *boxes, const mm_direction4 *direction) {
    return mm_dot4(boxes->centre, direction->parts);
}

/* How far they reach from their centres along a direction. */
MM_INLINE mm_float4 mm_boxes_reach(const mm_boxes *boxes, const mm_direction4 *direction) {
    return mm_dot4(boxes->half, direction->sizes);
}

MM_INLINE void mm_transpose_row(const mm_affine *const matrices[4], int row, mm_float4 out[4]) {
    mm_transpose4(matrices[0]->row[row], matrices[1]->row[row], matrices[2]->row[row],
                  matrices[3]->row[row], out);
}

/* Of the matrices with those rows, times `scale`. */
MM_INLINE mm_float4 mm_determinant4(const mm_float4 x[3], const mm_float4 y[3],
                                    const mm_float4 z[3], mm_float4 scale) {
    const mm_float4 across[3] = {(y[1] * z[2] - y[2] * z[1]) * scale,
                                 (y[2] * z[0] - y[0] * z[2]) * scale,
                                 (y[0] * z[1] - y[1] * z[0]) * scale};
    return mm_dot4(x, across);
}

/* The area that a box shows, taken over all directions: a quarter of its surface. */
MM_INLINE mm_float4 mm_mean_outline4(const mm_float4 half[3]) {
    return 2 * (half[0] * (half[1] + half[2]) + half[1] * half[2]);
}

MM_INLINE mm_boxes mm_boxes_of(const mm_float4 centre[3], const mm_float4 half[3]) {
    mm_boxes boxes;
    mm_float4 gap[3];
    for (int axis = 0; axis < 3; axis++) {
        boxes.centre[axis] = centre[axis];
        boxes.half[axis] = half[axis];
        gap[axis] = mm_max4(mm_splat4(0), mm_abs4(centre[axis]) - half[axis]);
    }
    boxes.distance = mm_sqrt4(mm_dot4(gap, gap));
    boxes.radius = mm_sqrt4(mm_dot4(half, half));
    boxes.radius = mm_select4(boxes.radius + boxes.distance < INFINITY, boxes.radius, 0);
    return boxes;
}

/* The boxes that hold four meshes, each placed by its matrix. */
MM_INLINE mm_boxes mm_boxes_around(const mm_local_box *const locals[4],
                                   const mm_affine *const matrices[4]) {
    mm_float4 centre[4];
    mm_float4 half[4];
    mm_transpose4(locals[0]->centre, locals[1]->centre, locals[2]->centre, locals[3]->centre,
                  centre);
    mm_transpose4(locals[0]->half, locals[1]->half, locals[2]->half, locals[3]->half, half);
    mm_float4 placed[3];
    mm_float4 reach[3];
    for (int axis = 0; axis < 3; axis++) {
        mm_float4 row[4];
        mm_transpose_row(matrices, axis, row);
        const mm_float4 sizes[3] = {mm_abs4(row[0]), mm_abs4(row[1]), mm_abs4(row[2])};
        placed[axis] = mm_dot4(row, centre) + row[3];
        reach[axis] = mm_dot4(sizes, half);
    }
    return mm_boxes_of(placed, reach);
}

#endif

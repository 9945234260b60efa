/* A box of a few pixels has no perspective to speak of, so on the screen each of its three front
 * faces is a parallelogram. Each is tried against the four samples of a pixel at once. */
#include "render/scene/sieve.h"

enum {
    MOST_PIXELS = 12 /* across a box; only at the edge of a very wide view is one larger */
};

/* In pixels. The rasteriser rounds a corner to 1/256 of one. */
static const float ROUNDING = 0.004F;

/* Below this share of the box's outline, the shader may take a face for its opposite. */
static const float EDGE_ON = 1e-4F;

/* A box as it lies on the screen. */
typedef struct outline {
    float centre[2];
    float edges[3][2]; /* along its own x, y and z, towards the corner that is nearest the eye */
    float areas[3];    /* of the faces across them, with the sign that orders their edges */
    float slack;       /* how far a corner may be from where these put it */
    bool is_edge_on;
} outline;

mm_sieve mm_sieve_of(const mm_scene *scene) {
    const bool smooth = scene->quality.samples > 0;
    mm_sieve sieve = {
        .sample_x = smooth ? (mm_float4){0.375F, 0.875F, 0.125F, 0.625F} : mm_splat4(0.5F),
        .sample_y = smooth ? (mm_float4){0.125F, 0.375F, 0.625F, 0.875F} : mm_splat4(0.5F)};
    for (size_t i = 0; i < 4; i++) {
        const float *clip = &scene->clip.matrix[4 * i];
        sieve.columns[i] = (mm_float4){(clip[0] + clip[3]) * (float)scene->width / 2,
                                       (clip[1] + clip[3]) * (float)scene->height / 2, 0, clip[3]};
    }
    return sieve;
}

MM_INLINE mm_float4 project(const mm_sieve *sieve, const mm_affine *matrix, int column) {
    return sieve->columns[0] * matrix->row[0][column] + sieve->columns[1] * matrix->row[1][column] +
           sieve->columns[2] * matrix->row[2][column];
}

MM_INLINE float cross(const float a[2], const float b[2]) {
    return a[0] * b[1] - a[1] * b[0];
}

MM_INLINE float span(const float edge[2]) {
    return fabsf(edge[0]) + fabsf(edge[1]);
}

/* It chooses the same faces as box.vert does. */
MM_INLINE outline outline_of(const mm_sieve *sieve, const mm_affine *matrix, float handedness) {
    const mm_float4 middle = project(sieve, matrix, 3) + sieve->columns[3];
    const float nearness = 1 / middle[3];
    const mm_float4 centre = middle * nearness;
    outline box = {.centre = {centre[0], centre[1]}};
    float depth = 0;
    float size = 0;
    for (int axis = 0; axis < 3; axis++) {
        const mm_float4 along = project(sieve, matrix, axis) * nearness;
        const mm_float4 edge = along - centre * along[3];
        box.edges[axis][0] = edge[0];
        box.edges[axis][1] = edge[1];
        depth += fabsf(along[3]);
        size += span(box.edges[axis]);
    }
    box.slack = ROUNDING + size * depth / 4;
    float signs[3];
    for (int axis = 0; axis < 3; axis++) {
        box.areas[axis] = cross(box.edges[(axis + 1) % 3], box.edges[(axis + 2) % 3]);
        signs[axis] = copysignf(1, box.areas[axis]) * handedness;
        box.is_edge_on |= fabsf(box.areas[axis]) < EDGE_ON * size * size;
    }
    for (int axis = 0; axis < 3; axis++) {
        box.edges[axis][0] *= signs[axis];
        box.edges[axis][1] *= signs[axis];
        box.areas[axis] *= signs[(axis + 1) % 3] * signs[(axis + 2) % 3];
    }
    return box;
}

/* The two bits of a face's triangles, for the samples at (x, y) from the box's centre. `u` and `v`
 * are their places along its edges, from its middle and times its area. */
MM_INLINE mm_int4 try_face(const outline *box, int face, mm_float4 x, mm_float4 y) {
    const float *out = box->edges[face];
    const float *first = box->edges[(face + 1) % 3];
    const float *second = box->edges[(face + 2) % 3];
    const float sign = copysignf(1, box->areas[face]);
    const float half = fabsf(box->areas[face]) / 2;
    const float slacks[2] = {box->slack * span(second), box->slack * span(first)};
    const float either = box->is_edge_on ? INFINITY : slacks[0] + slacks[1];
    const mm_float4 u =
        x * (sign * second[1]) - y * (sign * second[0]) - sign * cross(out, second) / 2;
    const mm_float4 v =
        y * (sign * first[0]) - x * (sign * first[1]) - sign * cross(first, out) / 2;
    const mm_int4 inside = (mm_abs4(u) <= half + slacks[0]) & (mm_abs4(v) <= half + slacks[1]);
    const mm_int4 in_first = u - v <= either;
    const mm_int4 in_second = v - u <= either;
    return (inside & ((in_first & 1) | (in_second & 2))) << 2 * face;
}

unsigned mm_sieve_box(const mm_sieve *sieve, const mm_affine *matrix, float handedness) {
    const outline box = outline_of(sieve, matrix, handedness);
    int low[2];
    int high[2];
    for (int i = 0; i < 2; i++) {
        const float half =
            (fabsf(box.edges[0][i]) + fabsf(box.edges[1][i]) + fabsf(box.edges[2][i])) / 2 +
            box.slack;
        if (!(2 * half < MOST_PIXELS && box.centre[i] > half + 1 && box.centre[i] < UINT16_MAX)) {
            return (1U << MM_BOX_TRIANGLES) - 1;
        }
        /* No sample is within an eighth of its pixel's sides. */
        low[i] = (int)(box.centre[i] - half + 0.125F);
        high[i] = (int)(box.centre[i] + half - 0.125F);
    }
    mm_int4 found = {0};
    for (int row = low[1]; row <= high[1]; row++) {
        const mm_float4 y = sieve->sample_y + ((float)row - box.centre[1]);
        for (int column = low[0]; column <= high[0]; column++) {
            const mm_float4 x = sieve->sample_x + ((float)column - box.centre[0]);
            found |= try_face(&box, 0, x, y) | try_face(&box, 1, x, y) | try_face(&box, 2, x, y);
        }
    }
    return (unsigned)(found[0] | found[1] | found[2] | found[3]);
}

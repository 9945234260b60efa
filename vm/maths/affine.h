/* Single matrices. Every matrix in the machine has 0, 0, 0, 1 as its last row, so three rows are
 * kept. The arithmetic gives the same bits on every processor. */
#ifndef MM_MATHS_AFFINE_H
#define MM_MATHS_AFFINE_H

#include <stdbool.h>

/* Columns 0 to 2 are the x, y and z axes, and column 3 is the origin. */
typedef struct mm_affine {
    float row[3][4];
} mm_affine;

typedef struct mm_vector {
    double x, y, z;
} mm_vector;

static inline mm_vector mm_vector_of(const float parts[3]) {
    return (mm_vector){parts[0], parts[1], parts[2]};
}

static inline mm_vector mm_vector_add(mm_vector a, mm_vector b) {
    return (mm_vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline mm_vector mm_vector_subtract(mm_vector a, mm_vector b) {
    return (mm_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline mm_vector mm_vector_scale(mm_vector a, double factor) {
    return (mm_vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline double mm_vector_dot(mm_vector a, mm_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline mm_vector mm_vector_cross(mm_vector a, mm_vector b) {
    return (mm_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double mm_vector_part(mm_vector a, int axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

double mm_vector_length(mm_vector a);

/* Makes it 1 long. False, changing nothing, if it is zero or not finite. */
bool mm_vector_normalise(mm_vector *a);

static inline mm_affine mm_affine_identity(void) {
    return (mm_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

static inline mm_vector mm_affine_column(const mm_affine *m, int column) {
    return (mm_vector){m->row[0][column], m->row[1][column], m->row[2][column]};
}

static inline void mm_affine_set_column(mm_affine *m, int column, mm_vector to) {
    m->row[0][column] = (float)to.x;
    m->row[1][column] = (float)to.y;
    m->row[2][column] = (float)to.z;
}

static inline mm_vector mm_affine_origin(const mm_affine *m) {
    return mm_affine_column(m, 3);
}

mm_vector mm_affine_point(const mm_affine *m, mm_vector point);
mm_vector mm_affine_direction(const mm_affine *m, mm_vector direction);

/* The unit normal of a surface after `m`, still on its outer side under a mirror. It is zero if the
 * surface has no area left. */
mm_vector mm_affine_normal(const mm_affine *m, mm_vector normal);

/* The unit -z direction; if z is scaled to nothing, that of mm_affine_rigid(). */
mm_vector mm_affine_ahead(const mm_affine *m);

/* The unit direction of the axis 0, 1 or 2, in the same way. */
mm_vector mm_affine_unit_axis(const mm_affine *m, int axis);

/* `local` applied inside `outer`: outer times local. */
mm_affine mm_affine_multiply(const mm_affine *outer, const mm_affine *local);

double mm_affine_determinant(const mm_affine *m);

/* False if there is no finite inverse. */
bool mm_affine_invert(const mm_affine *m, mm_affine *inverse);

/* Without scale, shear, mirror or drift: the same origin and z direction, and the nearest y. */
mm_affine mm_affine_rigid(const mm_affine *m);

/* The `lookAt` instruction. */
mm_affine mm_affine_look_at(const mm_affine *m, mm_vector target);

bool mm_affine_is_finite(const mm_affine *m);

/* As 16 numbers in column-major order. */
void mm_affine_to_columns(const mm_affine *m, float out[16]);

static inline mm_affine mm_affine_of_columns(const float columns[16]) {
    mm_affine m;
    for (int i = 0; i < 12; i++) {
        m.row[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
    }
    return m;
}

#endif

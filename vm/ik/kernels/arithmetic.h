/* Arithmetic on several lanes at once. A comparison gives all ones in the lanes where it holds. */
#ifndef MM_IK_KERNELS_ARITHMETIC_H
#define MM_IK_KERNELS_ARITHMETIC_H

#include "vm/base/compiler.h"
#include "vm/ik/chain.h"
#include "vm/maths/maths.h"

#include <math.h>

#if defined(__AVX2__)
#define WIDTH 8
#else
#define WIDTH 4
#endif

typedef float reals __attribute__((vector_size(WIDTH * sizeof(float)), may_alias));
typedef int32_t flags __attribute__((vector_size(WIDTH * sizeof(float)), may_alias));

typedef struct __attribute__((may_alias)) triple {
    reals x, y, z;
} triple;

/* A matrix, by its columns. */
typedef struct __attribute__((may_alias)) basis {
    triple x, y, z;
} basis;

MM_INLINE reals all(float number) {
    return number - (reals){0};
}

MM_INLINE reals choose(flags where, reals yes, reals no) {
    return (reals)((where & (flags)yes) | (~where & (flags)no));
}

/* These two give `b` if either is NaN. */

MM_INLINE reals lesser(reals a, reals b) {
    return choose(a < b, a, b);
}

MM_INLINE reals greater(reals a, reals b) {
    return choose(a > b, a, b);
}

MM_INLINE reals magnitude(reals a) {
    return (reals)((flags)a & INT32_MAX);
}

MM_INLINE reals square_root(reals a) {
    reals root;
#pragma omp simd
    for (size_t i = 0; i < WIDTH; i++) {
        root[i] = sqrtf(a[i]);
    }
    return root;
}

MM_INLINE int count_of(flags set) {
    int count = 0;
    for (size_t i = 0; i < WIDTH; i++) {
        count -= set[i];
    }
    return count;
}

MM_INLINE triple plus(triple a, triple b) {
    return (triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

MM_INLINE triple minus(triple a, triple b) {
    return (triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

MM_INLINE triple times(triple a, reals factor) {
    return (triple){a.x * factor, a.y * factor, a.z * factor};
}

MM_INLINE reals dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

MM_INLINE triple cross(triple a, triple b) {
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

MM_INLINE triple apply(const basis *m, triple a) {
    return plus(plus(times(m->x, a.x), times(m->y, a.y)), times(m->z, a.z));
}

MM_INLINE triple apply_transposed(const basis *m, triple a) {
    return (triple){dot(m->x, a), dot(m->y, a), dot(m->z, a)};
}

/* Of an angle of up to a few hundred radians: a quarter of it is small enough for a polynomial. */
MM_INLINE void cosine_and_sine(reals angle, reals *cosine, reals *sine) {
    const float rounder = 0x1.8p23F;
    const reals turns = (angle * (float)(0.5 / MM_PI) + rounder) - rounder;
    const reals quarter = 0.25F * angle - turns * (float)(MM_PI / 2);
    const reals u = quarter * quarter;
    const reals c = 1 + u * (-0.5F + u * (0.041666665F + u * (-0.0013888303F + u * 2.454793e-05F)));
    const reals s =
        quarter + quarter * u * (-0.16666665F + u * (0.008332748F - u * 0.00019587889F));
    const reals half_cosine = 1 - 2 * s * s;
    const reals half_sine = 2 * s * c;
    *cosine = 1 - 2 * half_sine * half_sine;
    *sine = 2 * half_sine * half_cosine;
}

#endif

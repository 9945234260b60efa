/* Sine and cosine without a branch or a table, so that a loop over lanes becomes vector code.
 *
 * An angle loses its whole half turns in two steps. The first part of pi has 22 bits, so its
 * product with a count of half turns is exact up to 3e9 radians; past that, the error grows only
 * as fast as the angle's own. The polynomials are Taylor series, shortened by Chebyshev
 * economisation. */
#ifndef MM_MATHS_WAVES_H
#define MM_MATHS_WAVES_H

#include "vm/base/compiler.h"
#include "vm/maths/maths.h"

#include <string.h>

#define MM_PI_HIGH 0x1.921fbp+1
#define MM_PI_LOW 0x1.5110b4611a626p-21

/* Adding this rounds to a whole number, which is then the low bits of the sum. */
#define MM_ROUNDER 0x1.8p52

MM_INLINE uint64_t mm_bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

MM_INLINE double mm_double_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The sine of an angle within a quarter turn of 0, negated if `half_turns` is odd. */
MM_INLINE double mm_reduced_sine(double angle, uint64_t half_turns) {
    const double u = angle * angle;
    const double v = u * u;
    double sum = -7.643970670958955e-13 + 2.731448873171023e-15 * u;
    sum = (-2.5052107617232077e-08 + 1.6058977325821917e-10 * u) + v * sum;
    sum = (-0.00019841269841254982 + 2.755731921916537e-06 * u) + v * sum;
    sum = (-0.16666666666666666 + 0.008333333333333316 * u) + v * sum;
    double sine = angle + angle * u * sum;
    sine = 1 < sine ? 1 : sine;
    sine = -1 > sine ? -1 : sine;
    return mm_double_of(mm_bits_of(sine) ^ half_turns << 63);
}

MM_INLINE double mm_lane_sin(double angle) {
    const double rounded = angle * (1 / MM_PI) + MM_ROUNDER;
    const double halves = rounded - MM_ROUNDER;
    return mm_reduced_sine(angle - halves * MM_PI_HIGH - halves * MM_PI_LOW, mm_bits_of(rounded));
}

MM_INLINE double mm_lane_cos(double angle) {
    const double rounded = angle * (1 / MM_PI) + 0.5 + MM_ROUNDER;
    const double halves = rounded - MM_ROUNDER - 0.5;
    return mm_reduced_sine(angle - halves * MM_PI_HIGH - halves * MM_PI_LOW, mm_bits_of(rounded));
}

typedef struct mm_turn {
    float cosine;
    float sine;
} mm_turn;

/* For a matrix: a finite angle, reduced in double to within an eighth of a turn, and finished in
 * float. */
MM_INLINE mm_turn mm_turn_of(double angle) {
    const double rounded = angle * (2 / MM_PI) + MM_ROUNDER;
    const double quarters = rounded - MM_ROUNDER;
    const uint32_t quadrant = (uint32_t)mm_bits_of(rounded);
    float rest = (float)(angle - quarters * (MM_PI_HIGH / 2) - quarters * (MM_PI_LOW / 2));
    /* An angle too large to have a fraction of a turn must still give a rotation. */
    rest = rest < 0.8F ? rest : 0.8F;
    rest = rest > -0.8F ? rest : -0.8F;

    const float u = rest * rest;
    const float sine = rest + rest * u * (-0.16666665F + u * (0.008332748F - u * 0.00019587889F));
    const float cosine =
        1 + u * (-0.5F + u * (0.041666665F + u * (-0.0013888303F + u * 2.454793e-05F)));
    const float across = quadrant & 1 ? -sine : cosine;
    const float up = quadrant & 1 ? cosine : sine;
    return (mm_turn){quadrant & 2 ? -across : across, quadrant & 2 ? -up : up};
}

#endif

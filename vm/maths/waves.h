/* Sine and cosine without a branch or a table, so that a loop over lanes becomes vector code.
 *
 * An angle loses its whole half turns in two steps. The first part of pi has 22 bits, so its
 * product with a count of half turns is exact up to 3e9 radians; past that, the error grows only
 * as fast as the angle's own. The polynomials are Chebyshev fits. */
#ifndef MM_MATHS_WAVES_H
#define MM_MATHS_WAVES_H

#include "vm/base/compiler.h"
#include "vm/maths/maths.h"

#include <math.h>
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
    const double low = (-0.16666666666665494 + 0.008333333333245934 * u) +
                       v * (-0.00019841269816686319 + 2.755731573786935e-06 * u);
    const double high = (-2.5051833609258598e-08 + 1.604682175493868e-10 * u) + v * -7.3595005e-13;
    const double size = fabs(angle + angle * u * (low + v * v * high));
    const uint64_t sign = (mm_bits_of(angle) ^ half_turns << 63) & mm_bits_of(-0.0);
    return mm_double_of(mm_bits_of(1 < size ? 1 : size) | sign);
}

/* The count of half turns to take from an angle, still with MM_ROUNDER added. */
MM_INLINE double mm_half_turns(double angle, bool for_cosine) {
    const double exact = angle * (1 / MM_PI);
    return (for_cosine ? exact + 0.5 : exact) + MM_ROUNDER;
}

MM_INLINE double mm_less_half_turns(double angle, double rounded, bool for_cosine) {
    const double halves = for_cosine ? rounded - MM_ROUNDER - 0.5 : rounded - MM_ROUNDER;
    return angle - halves * MM_PI_HIGH - halves * MM_PI_LOW;
}

MM_INLINE double mm_wave(double angle, bool is_cosine) {
    const double rounded = mm_half_turns(angle, is_cosine);
    return mm_reduced_sine(mm_less_half_turns(angle, rounded, is_cosine), mm_bits_of(rounded));
}

MM_INLINE double mm_lane_sin(double angle) {
    return mm_wave(angle, false);
}

MM_INLINE double mm_lane_cos(double angle) {
    return mm_wave(angle, true);
}

typedef struct mm_turn {
    float cosine;
    float sine;
} mm_turn;

/* An angle of this size or less is not changed by reducing it. */
#define MM_SMALL_ANGLE 0.785F

MM_INLINE mm_turn mm_small_turn(float angle) {
    const float u = angle * angle;
    return (mm_turn){
        1 + u * (-0.5F + u * (0.041666665F + u * (-0.0013888303F + u * 2.454793e-05F))),
        angle + angle * u * (-0.16666665F + u * (0.008332748F - u * 0.00019587889F))};
}

typedef struct mm_quartered {
    float rest;
    uint32_t quarter_turns;
} mm_quartered;

/* A finite angle, reduced in double to within an eighth of a turn. */
MM_INLINE mm_quartered mm_quarter(double angle) {
    const double rounded = angle * (2 / MM_PI) + MM_ROUNDER;
    const double quarters = rounded - MM_ROUNDER;
    const float rest = (float)(angle - quarters * (MM_PI_HIGH / 2) - quarters * (MM_PI_LOW / 2));
    /* An angle too large to have a fraction of a turn must still give a rotation. */
    return (mm_quartered){fabsf(rest) < 0.8F ? rest : 0, (uint32_t)mm_bits_of(rounded)};
}

/* `number`, negated if bit 1 of `quarter_turns` is set. */
MM_INLINE float mm_past_half_turn(float number, uint32_t quarter_turns) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    bits ^= quarter_turns << 30 & 0x80000000U;
    memcpy(&number, &bits, sizeof number);
    return number;
}

MM_INLINE mm_turn mm_quartered_turn(mm_quartered angle) {
    const mm_turn turn = mm_small_turn(angle.rest);
    const bool is_odd = angle.quarter_turns & 1;
    return (mm_turn){mm_past_half_turn(is_odd ? turn.sine : turn.cosine, angle.quarter_turns + 1),
                     mm_past_half_turn(is_odd ? turn.cosine : turn.sine, angle.quarter_turns)};
}

/* For a matrix, so in float. */
MM_INLINE mm_turn mm_turn_of(double angle) {
    return mm_quartered_turn(mm_quarter(angle));
}

/* The same bits. With its branch, it is quicker for one angle, but cannot become vector code. */
MM_INLINE mm_turn mm_turn_of_one(double angle) {
    return fabs(angle) <= MM_SMALL_ANGLE ? mm_small_turn((float)angle) : mm_turn_of(angle);
}

#endif

/* What each MATHS opcode computes from its operands a, b and c; those left out are 0. The same
 * text is compiled for one value and for lanes. A NaN in gives a NaN out, so that a fault is not
 * hidden on its way to an instruction. */
#ifndef MM_MATHS_FORMULAS_H
#define MM_MATHS_FORMULAS_H

#include "vm/maths/waves.h"

#include <math.h>

/* X(opcode, operands, formula) */
/* clang-format off */
#define MM_FORMULAS(X)                                                                             \
    X(ADD,           2, a + b)                                                                     \
    X(SUBTRACT,      2, a - b)                                                                     \
    X(MULTIPLY,      2, a * b)                                                                     \
    X(DIVIDE,        2, a / b)                                                                     \
    X(MODULO,        2, mm_modulo(a, b))                                                           \
    X(POWER,         2, mm_pow(a, b))                                                              \
    X(NEGATE,        1, -a)                                                                        \
    X(LESS,          2, a < b ? 1.0 : 0.0)                                                         \
    X(LESS_EQUAL,    2, a <= b ? 1.0 : 0.0)                                                        \
    X(GREATER,       2, a > b ? 1.0 : 0.0)                                                         \
    X(GREATER_EQUAL, 2, a >= b ? 1.0 : 0.0)                                                        \
    X(SIN,           1, mm_lane_sin(a))                                                            \
    X(COS,           1, mm_lane_cos(a))                                                            \
    X(TAN,           1, mm_lane_sin(a) / mm_lane_cos(a))                                           \
    X(ASIN,          1, mm_asin(a))                                                                \
    X(ACOS,          1, mm_acos(a))                                                                \
    X(ATAN,          1, mm_atan(a))                                                                \
    X(ATAN2,         2, mm_atan2(a, b))                                                            \
    X(SQRT,          1, sqrt(a))                                                                   \
    X(EXP,           1, mm_exp(a))                                                                 \
    X(LOG,           1, mm_log(a))                                                                 \
    X(ABS,           1, fabs(a))                                                                   \
    X(SIGN,          1, a > 0 ? 1.0 : a < 0 ? -1.0 : a)                                            \
    X(FLOOR,         1, mm_floor(a))                                                               \
    X(CEIL,          1, -mm_floor(-a))                                                             \
    X(ROUND,         1, mm_round(a))                                                               \
    X(FRACT,         1, mm_fract(a))                                                               \
    X(MIN,           2, mm_min(a, b))                                                              \
    X(MAX,           2, mm_max(a, b))                                                              \
    X(CLAMP,         3, mm_clamp(a, b, c))                                                         \
    X(MIX,           3, mm_mix(a, b, c))                                                           \
    X(SMOOTHSTEP,    3, mm_smoothstep(a, b, c))                                                    \
    X(LENGTH,        3, mm_length(a, b, c))                                                        \
    X(HASH,          3, mm_hash(a, b, c))                                                          \
    X(NOISE,         3, mm_noise(a, b, c))

/* The same, for the opcodes of vm/program/fused.h. */
#define MM_FUSED_FORMULAS(X)                                                                       \
    X(TERM,          3, a * b + c)                                                                 \
    X(SIN_OF_TERM,   3, mm_lane_sin(a * b + c))                                                    \
    X(COS_OF_TERM,   3, mm_lane_cos(a * b + c))
/* clang-format on */

MM_INLINE double mm_floor(double value) {
#if defined(__x86_64__) && !defined(__SSE4_1__)
    /* SSE2 cannot round, and floor() would be a call for each lane. */
    const double nearest = copysign(fabs(value) + 0x1p52 - 0x1p52, value);
    const double below = nearest - (nearest > value ? 1.0 : 0.0);
    return fabs(value) < 0x1p52 ? below : value;
#else
    return floor(value);
#endif
}

MM_INLINE double mm_round(double value) {
    const double whole = mm_floor(fabs(value));
    return copysign(whole + (fabs(value) - whole >= 0.5 ? 1.0 : 0.0), value);
}

MM_INLINE double mm_fract(double value) {
    const double below_one = 1 - 0x1p-53;
    const double part = value - mm_floor(value);
    return below_one < part ? below_one : part;
}

/* The quotient is rounded, so the remainder may fall just outside its range, and is put back. */
MM_INLINE double mm_modulo(double value, double period) {
    const double sign = copysign(1, period);
    const double size = fabs(period);
    double rest = (value - period * mm_floor(value / period)) * sign;
    rest = rest < 0 ? rest + size : rest;
    rest = rest < 0 ? 0 : rest;
    return (rest >= size ? 0 : rest) * sign;
}

MM_INLINE double mm_min(double a, double b) {
    const double smaller = b < a ? b : a;
    return isnan(b) ? b : smaller;
}

MM_INLINE double mm_max(double a, double b) {
    const double larger = b > a ? b : a;
    return isnan(b) ? b : larger;
}

MM_INLINE double mm_clamp(double value, double low, double high) {
    return mm_min(mm_max(value, low), high);
}

/* Exact at both ends, and where they are equal. */
MM_INLINE double mm_mix(double from, double to, double share) {
    const double between = from + (to - from) * share;
    return share == 1 ? to : between;
}

/* With equal ends it is a step. */
MM_INLINE double mm_smoothstep(double low, double high, double value) {
    const double share = mm_clamp((value - low) / (high - low), 0, 1);
    return value == high ? 1 : share * share * (3 - 2 * share);
}

/* Scaled by a power of two where the squares would overflow or vanish. */
MM_INLINE double mm_length(double x, double y, double z) {
    const double rough = fabs(x) + fabs(y) + fabs(z);
    const double in = rough > 0x1p500 ? 0x1p-600 : rough < 0x1p-500 ? 0x1p600 : 1;
    const double out = rough > 0x1p500 ? 0x1p600 : rough < 0x1p-500 ? 0x1p-600 : 1;
    return sqrt(x * in * (x * in) + y * in * (y * in) + z * in * (z * in)) * out;
}

/* Programs depend on these very values: they may never change. */
MM_INLINE double mm_hash(double a, double b, double c) {
    const uint64_t odd = 0x9e3779b97f4a7c15U;
    /* Adding 0 makes -0 the same as 0. */
    uint64_t bits = mm_stir(mm_bits_of(a + 0.0) + odd);
    bits = mm_stir((bits ^ mm_bits_of(b + 0.0)) + odd);
    bits = mm_stir((bits ^ mm_bits_of(c + 0.0)) + odd);
    const double unit = mm_double_of(mm_bits_of(1) | bits >> 12) - 1;
    return unit + (a * 0 + b * 0 + c * 0);
}

double mm_noise(double x, double y, double z);

/* Each row as a function, such as mm_formula_ADD(). */
#define X(id, operand_count, formula)                                                              \
    MM_INLINE double mm_formula_##id(double a, double b, double c) {                               \
        (void)b, (void)c;                                                                          \
        return formula;                                                                            \
    }
MM_FORMULAS(X)
MM_FUSED_FORMULAS(X)
#undef X

#endif

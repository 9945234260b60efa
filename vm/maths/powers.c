/* exp, log and pow. A power magnifies the error of its logarithm, so that is carried in two
 * doubles; then 8^(1/3) is 2, and not just under it. */
#include "vm/maths/waves.h"

#include <math.h>

/* The first part has 32 bits, so its product with any exponent is exact. */
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

enum {
    LARGEST_MULTIPLIED_POWER = 64
};

/* The number high + low, where low is what rounding took from high. */
typedef struct pair {
    double high;
    double low;
} pair;

static pair exact_sum(double a, double b) {
    const double sum = a + b;
    const double from_b = sum - a;
    return (pair){sum, (a - (sum - from_b)) + (b - from_b)};
}

static pair halves_of(double value) {
    const double spread = value * (0x1p27 + 1);
    const double high = spread - (spread - value);
    return (pair){high, value - high};
}

static pair exact_product(double a, double b) {
    const pair x = halves_of(a);
    const pair y = halves_of(b);
    const double product = a * b;
    return (pair){product,
                  x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

static double two_to_the(int exponent) {
    return mm_double_of((uint64_t)(exponent + 1023) << 52);
}

static double exp_of_pair(pair power) {
    static const double series[] = {
        1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320,
        1.0 / 5040,       1.0 / 720,       1.0 / 120,      1.0 / 24,      1.0 / 6,      1.0 / 2};
    if (!(fabs(power.high) < 800)) {
        return power.high < 0 ? 0 : power.high * INFINITY;
    }
    const double doublings = power.high * (1 / (LN2_HIGH + LN2_LOW)) + MM_ROUNDER - MM_ROUNDER;
    const pair rest = exact_sum(power.high - doublings * LN2_HIGH, power.low - doublings * LN2_LOW);
    double sum = 0;
    for (size_t i = 0; i < MM_COUNT_OF(series); i++) {
        sum = (sum + series[i]) * rest.high;
    }
    const pair start = exact_sum(1, rest.high);
    const double near_one = start.high + (start.low + (rest.low + rest.high * sum));
    /* In two steps, since 2^doublings may itself be out of range. */
    const int half = (int)doublings / 2;
    return near_one * two_to_the(half) * two_to_the((int)doublings - half);
}

/* For a positive, finite value m * 2^e with m near 1: e ln 2 + 2 atanh((m - 1) / (m + 1)). */
static pair log_as_pair(double value) {
    static const double series[] = {2.0 / 23, 2.0 / 21, 2.0 / 19, 2.0 / 17, 2.0 / 15, 2.0 / 13,
                                    2.0 / 11, 2.0 / 9,  2.0 / 7,  2.0 / 5,  2.0 / 3};
    int exponent = 0;
    double mantissa = frexp(value, &exponent);
    if (mantissa * mantissa < 0.5) {
        mantissa *= 2;
        exponent--;
    }
    const pair divisor = exact_sum(mantissa, 1);
    const double ratio = (mantissa - 1) / divisor.high;
    const pair back = exact_product(ratio, divisor.high);
    const double ratio_low =
        (mantissa - 1 - back.high - back.low - ratio * divisor.low) / divisor.high;
    double sum = 0;
    for (size_t i = 0; i < MM_COUNT_OF(series); i++) {
        sum = (sum + series[i]) * (ratio * ratio);
    }
    const pair most = exact_sum(exponent * LN2_HIGH, 2 * ratio);
    return exact_sum(most.high, most.low + (2 * ratio_low + exponent * LN2_LOW + ratio * sum));
}

double mm_exp(double power) {
    return exp_of_pair((pair){power, 0});
}

double mm_log(double value) {
    if (value > 0) {
        return isinf(value) ? value : log_as_pair(value).high;
    }
    return value == 0 ? -INFINITY : NAN;
}

static double multiplied_out(double base, int power) {
    double result = 1;
    for (; power > 0; power /= 2) {
        result *= power % 2 ? base : 1;
        base *= base;
    }
    return result;
}

static double positive_power(double base, double power) {
    if (base == 1) {
        return 1;
    }
    if (base == 0 || isinf(base) || fabs(power) > 0x1p64) {
        return (base > 1) == (power > 0) ? INFINITY : 0;
    }
    const pair logarithm = log_as_pair(base);
    const pair product = exact_product(logarithm.high, power);
    return exp_of_pair((pair){product.high, product.low + logarithm.low * power});
}

double mm_pow(double base, double power) {
    if (isnan(base) || isnan(power)) {
        return NAN;
    }
    if (fabs(power) <= LARGEST_MULTIPLIED_POWER && power == (int)power) {
        const double result = multiplied_out(base, (int)fabs(power));
        return power < 0 ? 1 / result : result;
    }
    if (power == 0.5) {
        return sqrt(base);
    }
    if (base >= 0) {
        return positive_power(base, power);
    }
    if (power != floor(power)) {
        return NAN;
    }
    const bool odd = power / 2 != floor(power / 2);
    return odd ? -positive_power(-base, power) : positive_power(-base, power);
}

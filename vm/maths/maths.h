/* The VM's own functions. The C library's give other bits on other processors, so whatever reaches
 * a trace uses these. sqrt, floor and fabs are exact everywhere, and need no twin. */
#ifndef MM_MATHS_MATHS_H
#define MM_MATHS_MATHS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MM_PI 3.14159265358979323846

/* In this order, 90 degrees are exactly pi/2. */
static inline double mm_radians(double degrees) {
    return degrees / 180 * MM_PI;
}

double mm_sin(double angle);
double mm_cos(double angle);
double mm_tan(double angle);
double mm_asin(double sine);
double mm_acos(double cosine);
double mm_atan(double tangent);
double mm_atan2(double y, double x);
double mm_exp(double power);
double mm_log(double value);
double mm_pow(double base, double power);

/* Stirs 64 bits, so that each bit in changes about half of the bits out. */
static inline uint64_t mm_stir(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U; /* the constants of SplitMix64 */
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Bits as a number in [0, 1). */
static inline double mm_unit_interval(uint64_t bits) {
    return (double)(int64_t)(bits >> 11) * 0x1p-53;
}

#endif

/* Between a colour as it is stored and shown, and the light that it stands for. */
#ifndef MM_MATHS_SRGB_H
#define MM_MATHS_SRGB_H

#include "vm/maths/maths.h"

/* For a colour, metallic or roughness. A NaN becomes 0. */
static inline float mm_within_unit(double value) {
    return value > 1 ? 1 : value > 0 ? (float)value : 0;
}

static inline double mm_srgb_decode(double value) {
    return value <= 0.04045 ? value / 12.92 : mm_pow((value + 0.055) / 1.055, 2.4);
}

static inline double mm_srgb_encode(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * mm_pow(light, 1 / 2.4) - 0.055;
}

#endif

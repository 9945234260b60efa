/* Motion blur: the mean of several pictures, taken in linear light, as film takes it. */
#ifndef MM_RENDER_FILM_BLUR_H
#define MM_RENDER_FILM_BLUR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct mm_blur {
    size_t pixel_count;
    size_t sample_count;
    float *sums;       /* four for each pixel: the light, times alpha, and alpha */
    float linear[256]; /* the light that each sRGB byte stands for */
} mm_blur;

/* False when memory runs out. Close it either way. */
bool mm_blur_open(mm_blur *blur, size_t pixel_count);
void mm_blur_close(mm_blur *blur);

/* Pixels are sRGB and straight alpha, four bytes each. */
void mm_blur_add(mm_blur *blur, const uint8_t *pixels);
void mm_blur_mean(const mm_blur *blur, uint8_t *pixels);

#endif

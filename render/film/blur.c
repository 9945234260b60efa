#include "render/film/blur.h"

#include "vm/maths/srgb.h"

#include <stdlib.h>

bool mm_blur_open(mm_blur *blur, size_t pixel_count) {
    *blur = (mm_blur){.pixel_count = pixel_count, .sums = calloc(pixel_count, 4 * sizeof(float))};
    for (int i = 0; i < 256; i++) {
        blur->linear[i] = (float)mm_srgb_decode(i / 255.0);
    }
    return blur->sums;
}

void mm_blur_close(mm_blur *blur) {
    free(blur->sums);
}

void mm_blur_add(mm_blur *blur, const uint8_t *pixels) {
    for (size_t i = 0; i < 4 * blur->pixel_count; i += 4) {
        const float alpha = (float)pixels[i + 3];
        for (size_t c = 0; c < 3; c++) {
            blur->sums[i + c] += blur->linear[pixels[i + c]] * alpha;
        }
        blur->sums[i + 3] += alpha;
    }
    blur->sample_count++;
}

/* The byte whose light is nearest, by a binary search of the table. */
static uint8_t encode(const mm_blur *blur, float light) {
    int byte = 0;
    for (int step = 128; step > 0; step /= 2) {
        byte += 2 * light > blur->linear[byte + step - 1] + blur->linear[byte + step] ? step : 0;
    }
    return (uint8_t)byte;
}

void mm_blur_mean(const mm_blur *blur, uint8_t *pixels) {
    for (size_t i = 0; i < 4 * blur->pixel_count; i += 4) {
        const float alpha = blur->sums[i + 3];
        for (size_t c = 0; c < 3; c++) {
            pixels[i + c] = alpha > 0 ? encode(blur, blur->sums[i + c] / alpha) : 0;
        }
        pixels[i + 3] = (uint8_t)(alpha / (float)blur->sample_count + 0.5F);
    }
}

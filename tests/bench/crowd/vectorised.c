/* The crowd as fast as we can write it by hand: vectorised FIGURES FRAMES. It poses eight figures
 * at once in AVX2, with floats and fused multiply-adds. It knows that every angle is small, shares
 * each sine, checks nothing, and records only matrices. FIGURES is a multiple of 8. */
#include "tests/bench/crowd/timing.h"

#include <immintrin.h>
#include <stdlib.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 12")

enum {
    LANES = 8,
    BOXES = 15,
    CELLS = 12,
    X = 0,
    Y = 1,
    Z = 2
};

static const float pi = 3.14159265F;

typedef struct matrix {
    __m256 at[3][4];
} matrix;

/* The matrices lie by group of eight figures, then by box, then by figure. */
typedef struct scene {
    float *boxes;
    long figures;
} scene;

INLINE __m256 all(float number) {
    return _mm256_set1_ps(number);
}

INLINE __m256 sine(__m256 angle) {
    const __m256i halves = _mm256_cvtps_epi32(angle * (1 / pi));
    const __m256 rest = angle - _mm256_cvtepi32_ps(halves) * pi;
    const __m256 u = rest * rest;
    const __m256 size = rest + rest * u * (-0.16665681F + u * (0.0083123660F - u * 0.00018492176F));
    return _mm256_xor_ps(size, _mm256_castsi256_ps(_mm256_slli_epi32(halves, 31)));
}

INLINE void rotate(matrix *m, int axis, __m256 angle) {
    const __m256 u = angle * angle;
    const __m256 c = 1 + u * (-0.49999895F + u * (0.041656294F - u * 0.0013597823F));
    const __m256 s = angle + angle * u * (-0.16662834F + u * 0.0081529920F);
    UNROLLED for (int row = 0; row < 3; row++) {
        const __m256 a = m->at[row][(axis + 1) % 3];
        const __m256 b = m->at[row][(axis + 2) % 3];
        m->at[row][(axis + 1) % 3] = a * c + b * s;
        m->at[row][(axis + 2) % 3] = b * c - a * s;
    }
}

INLINE void translate(matrix *m, int axis, float distance) {
    UNROLLED for (int row = 0; row < 3; row++) {
        m->at[row][3] += m->at[row][axis] * distance;
    }
}

/* Writes eight whole matrices, as a renderer wants them, and moves `out` on. */
INLINE void box(float **out, const matrix *m) {
    __m256 rows[3][4];
    UNROLLED for (int row = 0; row < 3; row++) {
        const __m256 *in = m->at[row];
        const __m256 low[] = {_mm256_unpacklo_ps(in[0], in[1]), _mm256_unpacklo_ps(in[2], in[3])};
        const __m256 high[] = {_mm256_unpackhi_ps(in[0], in[1]), _mm256_unpackhi_ps(in[2], in[3])};
        rows[row][0] = _mm256_shuffle_ps(low[0], low[1], 0x44);
        rows[row][1] = _mm256_shuffle_ps(low[0], low[1], 0xee);
        rows[row][2] = _mm256_shuffle_ps(high[0], high[1], 0x44);
        rows[row][3] = _mm256_shuffle_ps(high[0], high[1], 0xee);
    }
    UNROLLED for (size_t n = 0; n < CELLS; n += 2) {
        const __m256 one = rows[n % 3][n / 3];
        const __m256 next = rows[(n + 1) % 3][(n + 1) / 3];
        STORE(*out + 4 * n, _mm256_permute2f128_ps(one, next, 0x20));
        STORE(*out + 4 * (n + CELLS), _mm256_permute2f128_ps(one, next, 0x31));
    }
    *out += (size_t)LANES * CELLS;
}

INLINE void limb(float **out, matrix *m, float length, int axis, __m256 angle) {
    translate(m, Y, length);
    rotate(m, axis, angle);
    box(out, m);
}

INLINE __m256 wave(double start, __m256 phase) {
    return sine((float)(start - 2 * M_PI * floor(start / (2 * M_PI))) + phase);
}

static void crowd(double t, void *user) {
    const scene *s = user;
    float *out = s->boxes;
    for (long first = 0; first < s->figures; first += LANES) {
        matrix pelvis = {{{all(1)}, {all(0), all(1), all(0), all(1)}, {all(0), all(0), all(1)}}};
        const __m256 steps = {0, 1, 2, 3, 4, 5, 6, 7};
        const __m256 i = (float)first + steps;
        const __m256 row = _mm256_floor_ps((i + 0.5F) * 0.01F);
        const __m256 turns =
            (float)(0.618034 * (double)first - floor(0.618034 * (double)first)) + 0.618034F * steps;
        const __m256 phase = 2 * pi * turns;
        pelvis.at[X][3] = 2 * (i - 100 * row) - 100;
        pelvis.at[Z][3] = 2 * row - 100;
        rotate(&pelvis, Y, 0.2F * wave(0.7 * t, phase));
        rotate(&pelvis, Z, 0.04F * wave(5 * t + 1.5, phase));
        box(&out, &pelvis);
        matrix chest = pelvis;
        limb(&out, &chest, 0.12F, X, 0.05F * wave(10 * t, phase));
        matrix m = chest;
        limb(&out, &m, 0.45F, Y, 0.4F * wave(1.3 * t, phase));

        const __m256 swing = wave(5 * t, phase);
        const __m256 spread = 0.05F * wave(5.2 * t, phase) + 0.15F;
        const __m256 elbow = wave(5 * t + 0.4, phase);
        const __m256 wrist = wave(3 * t, phase);
        UNROLLED for (int sign = -1; sign <= 1; sign += 2) {
            const float side = (float)sign;
            m = chest;
            translate(&m, X, 0.22F * side);
            translate(&m, Y, 0.35F);
            rotate(&m, Z, side * spread);
            rotate(&m, X, 0.6F * side * swing);
            box(&out, &m);
            limb(&out, &m, -0.3F, X, 0.3F * side * elbow + 0.5F);
            limb(&out, &m, -0.27F, Z, 0.2F * side * wrist);
        }
        const __m256 knee = wave(5 * t - 1.2, phase);
        const __m256 ankle = wave(5 * t + 0.8, phase);
        UNROLLED for (int sign = -1; sign <= 1; sign += 2) {
            const float side = (float)sign;
            m = pelvis;
            translate(&m, X, 0.1F * side);
            limb(&out, &m, -0.08F, X, -0.5F * side * swing);
            limb(&out, &m, -0.44F, X, -0.4F * side * knee - 0.4F);
            limb(&out, &m, -0.42F, X, 0.2F * side * ankle);
        }
    }
}

int main(int argc, char **argv) {
    scene s = {.figures = argc == 3 ? strtol(argv[1], NULL, 10) : 0};
    if (s.figures <= 0 || s.figures % LANES != 0) {
        fputs("usage: vectorised FIGURES FRAMES\n", stderr);
        return 2;
    }
    s.boxes = aligned_alloc(64, (size_t)s.figures * BOXES * CELLS * sizeof(float));
    if (!s.boxes) {
        return 1;
    }
    put_time(least_ms(crowd, &s, strtol(argv[2], NULL, 10)));
    for (long i = 0; i < s.figures * BOXES; i++) {
        const long figure = i / BOXES;
        put_floats(s.boxes +
                       ((figure / LANES * BOXES + i % BOXES) * LANES + figure % LANES) * CELLS,
                   CELLS);
    }
    free(s.boxes);
    return 0;
}

/* wave.mm in plain C: wave CELLS FRAMES. Each frame sets the positions,
 * then takes each normal from the corner's four neighbours. */
#include "tests/bench/crowd/timing.h"

#include <cglm/cglm.h>

#include <stdlib.h>

typedef struct vertex {
    vec3 position;
    vec3 normal;
} vertex;

typedef struct sheet {
    vertex *vertices;
    long cells;
} sheet;

static float *position_at(const sheet *s, long column, long row) {
    column = column < 0 ? 0 : column > s->cells ? s->cells : column;
    row = row < 0 ? 0 : row > s->cells ? s->cells : row;
    return s->vertices[row * (s->cells + 1) + column].position;
}

static void wave(double time, void *user) {
    const sheet *s = user;
    const float t = (float)time;
    vertex *next = s->vertices;
    for (long row = 0; row <= s->cells; row++) {
        for (long column = 0; column <= s->cells; column++) {
            const float u = (float)column / (float)s->cells;
            const float v = (float)row / (float)s->cells;
            glm_vec3_copy((vec3){10 * u, 0.5F * sinf(12 * u + 2 * t) * cosf(9 * v + t), -10 * v},
                          next++->position);
        }
    }
    next = s->vertices;
    for (long row = 0; row <= s->cells; row++) {
        for (long column = 0; column <= s->cells; column++) {
            vec3 across;
            vec3 up;
            glm_vec3_sub(position_at(s, column + 1, row), position_at(s, column - 1, row), across);
            glm_vec3_sub(position_at(s, column, row + 1), position_at(s, column, row - 1), up);
            glm_vec3_crossn(across, up, next++->normal);
        }
    }
}

int main(int argc, char **argv) {
    sheet s = {.cells = argc == 3 ? strtol(argv[1], NULL, 10) : 0};
    const size_t count = (size_t)((s.cells + 1) * (s.cells + 1));
    s.vertices = s.cells > 0 ? calloc(count, sizeof *s.vertices) : NULL;
    if (!s.vertices) {
        fputs("usage: wave CELLS FRAMES\n", stderr);
        return 2;
    }
    put_time(least_ms(wave, &s, strtol(argv[2], NULL, 10)));
    put_floats((const float *)s.vertices, 6 * count);
    free(s.vertices);
    return 0;
}

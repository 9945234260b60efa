/* The benchmark's scenes, written by hand with cglm: twins SCENE FIGURES FRAMES.
 * It is built twice, with WAVE as sin and as sinf. */
#include "tests/bench/crowd/timing.h"

#include <cglm/cglm.h>

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BOXES = 150000,
    TREE_DEPTH = 11
};

typedef struct scene {
    mat4 *boxes;
    size_t count;
    long figures;
} scene;

static inline float wave(double angle) {
    return (float)WAVE(angle); /* NOLINT(bugprone-narrowing-conversions): sinf is meant to */
}

static inline double fract(double value) {
    return value - floor(value);
}

static inline void box(scene *s, mat4 m) {
    glm_mat4_copy(m, s->boxes[s->count++]);
}

static inline void place(mat4 m, long i) {
    const long row = i / 100;
    glm_translate_make(m, (vec3){(float)(2 * (i % 100) - 100), 1, (float)(2 * row - 100)});
}

static inline double phase_of(long i) {
    return 2 * GLM_PI * fract(0.618034 * (double)i);
}

static inline void arm(scene *s, mat4 parent, float side, double t, double phase) {
    mat4 m;
    glm_translate_to(parent, (vec3){0.22F * side, 0.35F, 0}, m);
    glm_rotate_z(m, side * (0.05F * wave(5.2 * t + phase) + 0.15F), m);
    glm_rotate_x(m, 0.6F * side * wave(5 * t + phase), m);
    box(s, m);
    glm_translate_y(m, -0.3F);
    glm_rotate_x(m, 0.3F * side * wave(5 * t + phase + 0.4) + 0.5F, m);
    box(s, m);
    glm_translate_y(m, -0.27F);
    glm_rotate_z(m, 0.2F * side * wave(3 * t + phase), m);
    box(s, m);
}

static inline void leg(scene *s, mat4 parent, float side, double t, double phase) {
    mat4 m;
    glm_translate_to(parent, (vec3){0.1F * side, -0.08F, 0}, m);
    glm_rotate_x(m, -0.5F * side * wave(5 * t + phase), m);
    box(s, m);
    glm_translate_y(m, -0.44F);
    glm_rotate_x(m, -0.4F * side * wave(5 * t + phase - 1.2) - 0.4F, m);
    box(s, m);
    glm_translate_y(m, -0.42F);
    glm_rotate_x(m, 0.2F * side * wave(5 * t + phase + 0.8), m);
    box(s, m);
}

static void crowd(double t, void *user) {
    scene *s = user;
    s->count = 0;
    for (long i = 0; i < s->figures; i++) {
        const double phase = phase_of(i);
        mat4 pelvis;
        mat4 chest;
        mat4 head;
        place(pelvis, i);
        glm_rotate_y(pelvis, 0.2F * wave(0.7 * t + phase), pelvis);
        glm_rotate_z(pelvis, 0.04F * wave(5 * t + phase + 1.5), pelvis);
        box(s, pelvis);
        glm_translate_to(pelvis, (vec3){0, 0.12F, 0}, chest);
        glm_rotate_x(chest, 0.05F * wave(10 * t + phase), chest);
        box(s, chest);
        glm_translate_to(chest, (vec3){0, 0.45F, 0}, head);
        glm_rotate_y(head, 0.4F * wave(1.3 * t + phase), head);
        box(s, head);
        arm(s, chest, -1, t, phase);
        arm(s, chest, 1, t, phase);
        leg(s, pelvis, -1, t, phase);
        leg(s, pelvis, 1, t, phase);
    }
}

static inline void waving_arm(scene *s, mat4 parent, float side, double t, double phase) {
    mat4 m;
    glm_translate_to(parent, (vec3){0.22F * side, 0.35F, 0}, m);
    glm_rotate_z(m, side * (0.3F * wave(6 * t + phase) + 2.4F), m);
    box(s, m);
    glm_translate_y(m, -0.3F);
    glm_rotate_z(m, 0.5F * side * wave(6 * t + phase - 0.8), m);
    box(s, m);
}

static inline void sitting_leg(scene *s, mat4 parent, float side, double t, double phase) {
    mat4 m;
    glm_translate_to(parent, (vec3){0.1F * side, -0.08F, 0}, m);
    glm_rotate_x(m, 1.5F, m);
    box(s, m);
    glm_translate_y(m, -0.44F);
    glm_rotate_x(m, 0.3F * side * wave(3 * t + phase) - 1.5F, m);
    box(s, m);
}

static void branching(double t, void *user) {
    scene *s = user;
    s->count = 0;
    for (long i = 0; i < s->figures; i++) {
        const double phase = phase_of(i);
        mat4 body;
        place(body, i);
        glm_rotate_y(body, 0.2F * wave(0.7 * t + phase), body);
        box(s, body);
        if (fract(0.754878 * (double)i) < 0.5) {
            waving_arm(s, body, -1, t, phase);
            waving_arm(s, body, 1, t, phase);
        } else {
            arm(s, body, -1, t, phase);
            arm(s, body, 1, t, phase);
        }
        if (fract(0.56984 * (double)i) < 0.3) {
            sitting_leg(s, body, -1, t, phase);
            sitting_leg(s, body, 1, t, phase);
        } else {
            leg(s, body, -1, t, phase);
            leg(s, body, 1, t, phase);
        }
    }
}

static inline float sway(double t) {
    static const float times[] = {0, 0.2F, 0.5F, 0.9F, 1.2F, 1.5F, 1.8F, 2};
    static const float values[] = {0, 0.3F, 0.35F, -0.1F, -0.4F, -0.3F, -0.05F, 0};
    const float time = (float)(2 * fract(t / 2));
    int key = 0;
    for (int i = 1; i < 7; i++) {
        key += times[i] <= time;
    }
    return glm_lerp(values[key], values[key + 1],
                    (time - times[key]) / (times[key + 1] - times[key]));
}

static inline float curl(double t) {
    static const float values[] = {0, 0.1F, 0.25F, 0.2F, 0, -0.15F, -0.2F, -0.1F, 0, 0};
    const double position = 8 * fract(t / 2);
    const int key = (int)position;
    return glm_lerp(values[key], values[key + 1], (float)(position - key));
}

static void tracks(double t, void *user) {
    scene *s = user;
    s->count = 0;
    for (long i = 0; i < s->figures; i++) {
        const double delay = 2 * fract(0.618034 * (double)i);
        mat4 m;
        place(m, i);
        for (int link = 0; link < 15; link++) {
            glm_rotate_z(m, sway(t - delay - 0.05 * link), m);
            glm_rotate_x(m, curl(t - delay - 0.03 * link), m);
            box(s, m);
            glm_translate_y(m, 0.2F);
        }
    }
}

static void branch(scene *s, mat4 m, int depth, double t, double phase) {
    box(s, m);
    if (depth > 1) {
        const float lean = 0.6F + 0.1F * wave(2 * t + phase);
        glm_translate_y(m, 1);
        glm_scale_uni(m, 0.7F);
        for (int fork = 0; fork < 3; fork++) {
            mat4 shoot;
            glm_rotate_y(m, (float)fork * 2 * GLM_PIf / 3, shoot);
            glm_rotate_x(shoot, lean, shoot);
            branch(s, shoot, depth - 1, t, phase + fork + 1);
        }
    }
}

static void tree(double t, void *user) {
    scene *s = user;
    mat4 root = GLM_MAT4_IDENTITY_INIT;
    s->count = 0;
    branch(s, root, TREE_DEPTH, t, 0);
}

static void spiders(double t, void *user) {
    scene *s = user;
    s->count = 0;
    for (long i = 0; i < 5000; i++) {
        const double phase = phase_of(i);
        const long row = i / 100;
        const float stride = wave(7 * t + phase);
        mat4 body;
        glm_translate_make(body, (vec3){(float)(4 * (i % 100)), 0.5F, (float)(4 * row)});
        glm_rotate_y(body, (float)(phase + 0.3 * t), body);
        box(s, body);
        for (int number = 0; number < 8; number++) {
            const float swing = number % 2 ? -stride : stride;
            mat4 m;
            glm_rotate_y(body, GLM_PI_4f * ((float)number + 0.5F) + 0.25F * swing, m);
            glm_translate_x(m, 0.3F);
            glm_rotate_z(m, 0.7F + 0.3F * glm_max(swing, 0), m);
            box(s, m);
            glm_translate_x(m, 0.5F);
            glm_rotate_z(m, -1.3F, m);
            box(s, m);
            glm_translate_x(m, 0.6F);
            glm_rotate_z(m, -0.5F, m);
            box(s, m);
        }
    }
}

static void flowers(double t, void *user) {
    scene *s = user;
    s->count = 0;
    for (long i = 0; i < 12000; i++) {
        const long row = i / 120;
        const float link = (float)(0.2 + 0.1 * fract(0.754878 * (double)i));
        const float gust = 0.12F * wave(2 * t - 0.1 * (double)(i % 120));
        const float opening = 0.9F + 0.4F * wave(t + phase_of(i));
        mat4 stem;
        glm_translate_make(stem, (vec3){(float)(i % 120), 0, (float)row});
        for (int part = 0; part < 4; part++) {
            glm_rotate_z(stem, gust, stem);
            box(s, stem);
            glm_translate_y(stem, link);
        }
        for (int petal = 0; petal < 6; petal++) {
            mat4 m;
            glm_rotate_y(stem, GLM_PIf / 3 * (float)petal, m);
            glm_rotate_x(m, opening, m);
            glm_scale(m, (vec3){0.5F, 1, 0.2F});
            box(s, m);
        }
    }
}

static inline void axle(scene *s, mat4 chassis, float along, float steer, float roll) {
    for (int side = 0; side < 2; side++) {
        mat4 m;
        glm_translate_to(chassis, (vec3){1.2F * (float)side - 0.6F, 0.3F, along}, m);
        if (steer != 0) {
            glm_rotate_y(m, steer, m);
        }
        glm_rotate_x(m, roll, m);
        box(s, m);
    }
}

static void lorries(double t, void *user) {
    scene *s = user;
    const float roll = (float)(13 * t);
    s->count = 0;
    for (long i = 0; i < 15000; i++) {
        const long ring = i / 150;
        const double radius = (double)(20 + ring);
        mat4 m = GLM_MAT4_IDENTITY_INIT;
        glm_rotate_y(m, (float)(2 * GLM_PI * (double)(i % 150) / 150 + 4 * t / radius), m);
        glm_translate_x(m, (float)radius);
        box(s, m);
        axle(s, m, -0.7F, atanf((float)(1.4 / radius)), roll);
        axle(s, m, 0.7F, 0, roll);
        if (i % 3 == 0) {
            glm_translate_z(m, 1.2F);
            glm_rotate_y(m, 0.1F * wave(3 * t + (double)i), m);
            box(s, m);
            axle(s, m, 1.5F, 0, roll);
        }
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*draw)(double time, void *user);
    } scenes[] = {{"crowd", crowd},    {"branching", branching}, {"tracks", tracks},
                  {"tree", tree},      {"spiders", spiders},     {"flowers", flowers},
                  {"lorries", lorries}};
    static mat4 boxes[MOST_BOXES];
    for (size_t i = 0; argc == 4 && i < sizeof scenes / sizeof *scenes; i++) {
        scene s = {boxes, .figures = strtol(argv[2], NULL, 10)};
        if (strcmp(argv[1], scenes[i].name) == 0 && s.figures <= MOST_BOXES / 15) {
            put_time(least_ms(scenes[i].draw, &s, strtol(argv[3], NULL, 10)));
            for (size_t k = 0; k < s.count; k++) {
                glm_mat4_transpose(boxes[k]);
                put_floats((const float *)boxes[k], 12);
            }
            return 0;
        }
    }
    fputs("usage: twins SCENE FIGURES FRAMES\n", stderr);
    return 2;
}

/* Random transforms, against the same matrices multiplied out by cglm. */
#include "tests/support/scene.h"
#include "vm/base/buffer.h"
#include "vm/base/number.h"

#include <cglm/cglm.h>

enum {
    STEPS = 40
};

typedef struct twin {
    mm_buffer source;
    uint64_t seed;
    mat4 stack[STEPS + 1];
    size_t top;
    mat4 drawn[STEPS];
} twin;

/* Writes the next operand, and gives its value. */
static float operand(twin *t, const char *before, double low, double high) {
    const float value = (float)(low + (high - low) * test_random(&t->seed));
    mm_buffer_printf(&t->source, "%s%s", before, mm_number_exact(value).text);
    return value;
}

static void three_operands(twin *t, const char *name, double low, double high, vec3 out) {
    for (int i = 0; i < 3; i++) {
        out[i] = operand(t, i == 0 ? name : ", ", low, high);
    }
}

static void look_at(mat4 m, vec3 target) {
    vec3 sizes;
    mat4 view;
    glm_decompose_scalev(m, sizes);
    glm_lookat(m[3], target, GLM_YUP, view);
    glm_mat4_inv(view, m);
    glm_scale(m, sizes);
}

static void transform(twin *t, int choice, int axis) {
    static const char *const rotate[] = {"rotate x ", "rotate y ", "rotate z "};
    static const char *const translate[] = {"translate x ", "translate y ", "translate z "};
    static const char *const scale[] = {"scale x ", "scale y ", "scale z "};
    vec4 *m = t->stack[t->top];
    vec3 v = {0, 0, 0};
    switch (choice) {
    case 0:
        v[axis] = 1;
        glm_rotate(m, operand(t, rotate[axis], -7, 7), v);
        break;
    case 1:
        three_operands(t, "rotate ", -2, 2, v);
        glm_rotate(m, operand(t, ", ", -7, 7), v);
        break;
    case 2:
        v[axis] = operand(t, translate[axis], -2, 2);
        glm_translate(m, v);
        break;
    case 3:
        three_operands(t, "translate ", -2, 2, v);
        glm_translate(m, v);
        break;
    case 4:
        glm_vec3_one(v);
        v[axis] = operand(t, scale[axis], 0.5, 1.5);
        glm_scale(m, v);
        break;
    case 5:
        three_operands(t, "scale ", 0.5, 1.5, v);
        glm_scale(m, v);
        break;
    case 6:
        glm_scale_uni(m, operand(t, "scale ", 0.5, 1.5));
        break;
    default:
        three_operands(t, "lookAt ", 40, 90, v);
        look_at(m, v);
        break;
    }
}

static void step(twin *t) {
    const int choice = (int)(test_random(&t->seed) * 12);
    if (choice < 8) {
        transform(t, choice, (int)(test_random(&t->seed) * 3));
    } else if (choice < 10) {
        mm_buffer_append_text(&t->source, "push");
        glm_mat4_copy(t->stack[t->top], t->stack[t->top + 1]);
        t->top++;
    } else if (t->top > 0) {
        mm_buffer_append_text(&t->source, "pop");
        t->top--;
    } else {
        mm_buffer_append_text(&t->source, "identity");
        glm_mat4_identity(t->stack[0]);
    }
    mm_buffer_append_text(&t->source, "\ndrawSphere 1\n");
}

static void random_programs_match_cglm(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        twin t = {.seed = seed * 104729, .stack = {GLM_MAT4_IDENTITY_INIT}};
        for (size_t i = 0; i < STEPS; i++) {
            step(&t);
            glm_mat4_copy(t.stack[t.top], t.drawn[i]);
        }
        test_scene scene = scene_open(t.source.bytes);
        const mm_frame *frame = scene_draw(&scene, 0);
        for (size_t i = 0; i < STEPS; i++) {
            float matrix[16];
            assert_true(mm_frame_draw_matrix(frame, i, matrix));
            for (size_t cell = 0; cell < 16; cell++) {
                assert_near(matrix[cell], t.drawn[i][cell / 4][cell % 4], 2e-4);
            }
        }
        scene_close(&scene);
        mm_buffer_free(&t.source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_programs_match_cglm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

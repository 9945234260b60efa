/* Linked with programs/c/humanoid.c in place of the viewer, so it sees just what the viewer would.
 */
#include "tests/support/unit.h"

#include <motionmachine/assemble.h>
#include <motionmachine/viewer.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct example {
    mm_machine *machine;
    mm_draw_function *draw;
    void *user;
} example;

static void assert_same_draw(const mm_frame *called, const mm_frame *assembled, size_t draw) {
    float a[16] = {0};
    float b[16] = {0};
    assert_true(mm_frame_draw_matrix(called, draw, a) && mm_frame_draw_matrix(assembled, draw, b));
    for (int i = 0; i < 16; i++) {
        assert_near(a[i], b[i], 1e-6);
    }
    assert_int_equal(mm_frame_draw_operands(called, draw, a, 6), 6);
    assert_int_equal(mm_frame_draw_operands(assembled, draw, b, 6), 6);
    for (int i = 0; i < 6; i++) {
        assert_near(a[i], b[i], 0);
    }
}

static void the_calls_give_the_matrices_of_the_program(void **state) {
    const example *figure = *state;
    char path[4096];
    snprintf(path, sizeof path, "%s/programs/humanoid-basic.mm", getenv("MM_SOURCE_DIR"));
    mm_program *program = mm_assemble_file(path, NULL, NULL);
    assert_non_null(program);
    mm_world *world = mm_world_new(program, 0, NULL);
    assert_non_null(world);
    for (int step = 0; step < 40; step++) {
        const double time = step * 0.073;
        mm_begin_frame(figure->machine, time);
        figure->draw(figure->machine, time, figure->user);
        assert_null(mm_error(figure->machine));
        const mm_frame *called = mm_machine_frame(figure->machine);
        const mm_frame *assembled = mm_world_draw(world, time, NULL);
        assert_int_equal(mm_frame_draw_count(called), 12);
        assert_int_equal(mm_frame_draw_count(assembled), 12);
        for (size_t draw = 0; draw < 12; draw++) {
            assert_same_draw(called, assembled, draw);
        }
    }
    mm_world_free(world);
    mm_program_free(program);
}

bool mm_show_machine(mm_machine *m, mm_draw_function *draw, void *user, const char *title,
                     mm_report *report) {
    (void)title;
    (void)report;
    example figure = {m, draw, user};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_calls_give_the_matrices_of_the_program, &figure)};
    return cmocka_run_group_tests(tests, NULL, NULL) == 0;
}

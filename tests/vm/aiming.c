/* `transform`, `aim`, `hinge`, `right` and `up`, against matrices worked out by geometry. */
#include "tests/support/scene.h"
#include "vm/base/buffer.h"
#include "vm/frame/frame.h"

#define ROOT_HALF 0.70710678F

static const struct {
    const char *source;
    mm_affine expected;
} cases[] = {
    {"scale 2\ntransform 1,2,3,4, 5,6,7,8, 9,10,11,12",
     {{{2, 4, 6, 8}, {10, 12, 14, 16}, {18, 20, 22, 24}}}},
    {"translate 1,1,1\nscale 2,3,4\naim x 1,9,1", {{{0, -3, 0, 1}, {2, 0, 0, 1}, {0, 0, 4, 1}}}},
    {"aim x 0,9,0, 0.5", {{{ROOT_HALF, -ROOT_HALF}, {ROOT_HALF, ROOT_HALF}, {0, 0, 1}}}},
    {"aim 0,0,-5, 3,0,0", {{{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}}},
    /* Exactly opposite, it turns about the next axis. */
    {"aim x -1,0,0", {{{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}}},
    {"aim z 0,0,-1", {{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}},
    {"translate 0.1,0,0\naim y 0.1,0,0", {{{1, 0, 0, 0.1F}, {0, 1, 0}, {0, 0, 1}}}},
    {"scale x -1\naim x 0,1,0", {{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}}},
    {"hinge z 3, 0, pi/2", {{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}}},
    {"hinge 1,1,1, tau/3", {{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}}},
    {"rotate z pi/2\nscale 5\nlet a = right.y\nlet b = up.x\nidentity\ntranslate a, b, 0",
     {{{1, 0, 0, 1}, {0, 1, 0, -1}, {0, 0, 1}}}},
    {"scale x 0\nlet a = right.x\nidentity\ntranslate x a", {{{1, 0, 0, 1}, {0, 1, 0}, {0, 0, 1}}}},
};

static void each_gives_its_matrix_in_and_out_of_lanes(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * MM_COUNT_OF(cases); i++) {
        mm_buffer source = {0};
        mm_buffer_printf(&source, "repeat %d\npush\n%s\ndrawSphere 1\npop\nend\n", i % 2 ? 20 : 1,
                         cases[i / 2].source);
        test_scene scene = scene_open(source.bytes);
        const mm_frame *frame = scene_draw(&scene, 0);
        const mm_affine *found = mm_frame_draw(frame, frame->draw_count - 1).matrix;
        for (size_t cell = 0; cell < 12; cell++) {
            if (fabsf(found->row[cell / 4][cell % 4] -
                      cases[i / 2].expected.row[cell / 4][cell % 4]) > 1e-6F) {
                fail_msg("cell %zu is wrong after:\n%s", cell, cases[i / 2].source);
            }
        }
        scene_close(&scene);
        mm_buffer_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_gives_its_matrix_in_and_out_of_lanes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The studio as a face uses it: lines and shapes, gizmos, and work that the host interrupts. */
#include "tests/viewer/face.h"

#include "render/studio/gizmos.h"

static const char BALLS[] = "def ball\n drawSphere 0.4\nend\n"
                            "translate x -1\nball\n"
                            "repeat 2\n translate x 1\n ball\nend\n"
                            "identity\ntranslate z 4\ncamera 90deg\n";

static void a_line_lights_what_it_draws_through_calls_and_loops(void **state) {
    (void)state;
    face self;
    face_open(&self, BALLS);
    static const struct {
        uint32_t line;
        bool lit[3];
    } cases[] = {{2, {true, true, true}}, {5, {true, false, false}}, {6, {false, true, true}}};
    for (size_t i = 0; i < MM_COUNT_OF(cases); i++) {
        mm_highlight_line(&self.studio->highlight, 0, cases[i].line);
        finish(&self);
        assert_memory_equal(self.studio->picture.highlighted, cases[i].lit, sizeof cases[i].lit);
    }
    mm_highlight_line(&self.studio->highlight, 0, 7);
    finish(&self);
    assert_null(self.studio->picture.highlighted);
    assert_int_equal(self.studio->highlight.axes_count, 2);
    assert_near(mm_affine_origin(&self.studio->highlight.axes[1]).x, 1, 0);
    face_close(&self);
}

static void keep_disc(const mm_gizmo *gizmo, void *user) {
    if (gizmo->kind == MM_GIZMO_DISC) {
        *(mm_pixel *)user = gizmo->points[0];
    }
}

/* From 4 away, a view of 90 degrees puts x = -1 an eighth of the width left of the middle. */
static void shapes_and_gizmos_are_where_the_camera_puts_them(void **state) {
    (void)state;
    face self;
    face_open(&self, BALLS);
    mm_shape_hit shape;
    assert_true(mm_studio_find_shape(self.studio, (mm_pixel){150, 200}, &shape));
    assert_int_equal(shape.draw, 0);
    assert_int_equal(mm_line_of_draw(&self.studio->session, shape.draw).line, 2);
    assert_false(mm_studio_find_shape(self.studio, (mm_pixel){150, 100}, &shape));

    mm_highlight_line(&self.studio->highlight, 0, 4);
    finish(&self);
    mm_pixel origin = {0};
    mm_studio_gizmos(self.studio, keep_disc, &origin);
    assert_near(origin.x, 150, 1e-3);
    assert_near(origin.y, 200, 1e-3);
    face_close(&self);
}

static void work_that_is_interrupted_anywhere_ends_the_same(void **state) {
    (void)state;
    static const char GAME[] = "var twice = 2*t\nstate n = 0\non tick\n set n = n + 1\nend\n"
                               "repeat 60000\n rotate y 0\nend\ntranslate x n\ndrawSphere 1\n"
                               "identity\ncamera\n";
    for (int patience = 0; patience < 120; patience += 17) {
        face self;
        face_open(&self, GAME);
        mm_studio *studio = self.studio;
        mm_timeline_go(&studio->timeline, 1);
        mm_curves_toggle(&studio->curves, studio->session.program, 0);
        mm_studio_debug(studio, (mm_move){.kind = MM_MOVE_TO_DRAW});
        mm_studio_act(studio, MM_ACTION_BACK_INTO);
        self.patience = patience;
        assert_true(mm_studio_advance(studio, 0) && studio->session.is_interrupted);
        finish(&self);
        assert_int_equal(studio->session.report.errors, 0);
        assert_int_equal(studio->debugger.listing.focus.line, 9);
        assert_near(mm_affine_origin(&mm_stepper_top(&studio->debugger.stepper)->matrix).x, 60, 0);
        assert_near(studio->curves.plots[0].values[MM_CURVE_SAMPLES - 1],
                    2 * studio->timeline.span.length, 1e-12);
        face_close(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_lights_what_it_draws_through_calls_and_loops),
        cmocka_unit_test(shapes_and_gizmos_are_where_the_camera_puts_them),
        cmocka_unit_test(work_that_is_interrupted_anywhere_ends_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The debugger beyond the stack: a point's way to the screen, values, and ticks. */
#include "tests/viewer/face.h"

#include "render/studio/describe.h"
#include "render/studio/input.h"

static void go_to_line(face *self, uint32_t line) {
    mm_studio_debug(self->studio, (mm_move){.kind = MM_MOVE_TO_LINE, .place = {.line = line}});
    finish(self);
    assert_int_equal(self->studio->debugger.listing.focus.line, line);
}

/* The values as "name=value", with a ! after one that has changed. */
static void assert_values(const face *self, const char *wanted) {
    const mm_named_values *values = &self->studio->debugger.stepper.values;
    mm_buffer text = {0};
    for (const mm_named_value *named = values->items; named < values->items + values->count;
         named++) {
        mm_buffer_printf(&text, "%s%s=", text.size > 0 ? " " : "",
                         mm_phrase_element(named->name, named->element).text);
        if (named->value.kind == MM_NUMBER) {
            mm_buffer_printf(&text, "%g", named->value.number);
        } else {
            mm_buffer_append_text(
                &text, mm_phrase_value(self->studio->session.program, named->value).text);
        }
        mm_buffer_append_text(&text, named->has_changed ? "!" : "");
    }
    assert_string_equal(mm_buffer_text(&text), wanted);
    mm_buffer_free(&text);
}

#define WALL "translate x 1 + t\nscale 2\ndrawBox -1,-1,-1, 1,1,0\nidentity\ntranslate z 4\n"

/* Either camera sees 8 units of the wall from top to bottom, so a pixel is 0.02 of them. */
static void a_clicked_point_is_followed_back_to_its_pixel(void **state) {
    (void)state;
    static const char *const sources[] = {WALL "camera 90deg\n", WALL "orthoCamera 8\n"};
    for (size_t i = 0; i < MM_COUNT_OF(sources); i++) {
        face self;
        face_open(&self, sources[i]);
        mm_studio_pick(self.studio, (mm_pixel){300, 150});
        finish(&self);
        mm_pipeline way = mm_studio_pipeline(self.studio);
        assert_near(way.local.x, 0.5, 1e-5);
        assert_near(way.world.y, 1, 1e-5);
        assert_near(way.view.row[2][3], -4, 0);
        assert_near(way.eye.z, -4, 1e-5);
        assert_near(way.clip[3], i == 0 ? 4 : 1, 1e-5);
        /* With planes at 0.1 and 100, by the textbook's two formulas for depth. */
        assert_near(way.device.z, i == 0 ? 2 * (10 - 0.25) / (10 - 0.01) - 1 : 2 * 3.9 / 99.9 - 1,
                    1e-5);
        assert_near(way.pixel[0], 300, 1e-2);
        assert_near(way.pixel[1], 150, 1e-2);

        mm_timeline_go(&self.studio->timeline, 1);
        finish(&self);
        way = mm_studio_pipeline(self.studio);
        assert_near(way.pixel[0], 350, 1e-2);
        face_close(&self);
    }
}

static void locals_and_arrays_are_named_where_they_are_in_scope(void **state) {
    (void)state;
    face self;
    face_open(
        &self,
        "const primes[] = 2, 3\ndef ball list, n\n let size = list[n]\n drawSphere size\nend\n"
        "let sum = 0\nrepeat 2 as i\n ball primes, i\n push\n set sum = sum + primes[i]\n "
        "pop\nend\n"
        "translate x sum\n");
    go_to_line(&self, 4);
    assert_values(&self, "list=primes[] n=0 size=2 primes[0]=2 primes[1]=3");
    go_to_line(&self, 10);
    go_to_line(&self, 10);
    assert_values(&self, "sum=5! i=1 primes[0]=2 primes[1]=3");
    go_to_line(&self, 13);
    assert_values(&self, "sum=5 primes[0]=2 primes[1]=3");
    face_close(&self);
}

static const char GAME[] =
    "state ticks = 0\nstate last[2] = 7\n"
    "actor walker pace\n on tick\n  translate x pace\n  set last[1] = here.x\n end\nend\n"
    "on start\n spawn walker, 2\nend\n"
    "on tick\n set ticks = ticks + 1\n rotate y 1/(ticks < 100)\nend\n"
    "drawSphere 1\n";

static void a_tick_is_stepped_through_and_leaves_the_game_as_it_was(void **state) {
    (void)state;
    face self;
    face_open(&self, GAME);
    mm_studio *studio = self.studio;
    const mm_stepper *stepper = &studio->debugger.stepper;
    mm_timeline_go(&studio->timeline, 1);
    go_to_line(&self, 13);
    assert_int_equal(stepper->phase, MM_PHASE_TICK);
    assert_values(&self, "ticks=61! last[0]=7 last[1]=120");
    go_to_line(&self, 5);
    assert_near(mm_affine_origin(&stepper->before).x, 120, 0);
    assert_near(mm_affine_origin(&mm_stepper_top(stepper)->matrix).x, 122, 0);
    go_to_line(&self, 6);
    assert_values(&self, "pace=2 vx=0 vy=0 vz=0 ticks=61 last[0]=7 last[1]=122!");
    go_to_line(&self, 10);
    assert_int_equal(stepper->phase, MM_PHASE_START);
    assert_near(mm_world_state(studio->session.world, "ticks"), 60, 0);
    assert_false(studio->picture.ghosts);
    face_close(&self);
}

static void the_first_step_of_a_phase_or_a_handler_marks_what_it_changed(void **state) {
    (void)state;
    face self;
    face_open(&self, "state a = 1\nstate same = 2\n"
                     "actor counter\n state n = 0\n on tick\n  set n = n + 1\n end\nend\n"
                     "on start\n set a = 5\n spawn counter\nend\n"
                     "on tick\n set same = 2\nend\n"
                     "let b = 1\nset b = 2\n");
    go_to_line(&self, 17);
    assert_values(&self, "b=2! a=5 same=2");
    go_to_line(&self, 6);
    assert_values(&self, "n=1! vx=0 vy=0 vz=0 a=5 same=2");
    go_to_line(&self, 14);
    assert_values(&self, "a=5 same=2");
    go_to_line(&self, 10);
    assert_values(&self, "a=5! same=2");
    face_close(&self);
}

static void a_tick_that_fails_can_be_followed_up_to_its_fault(void **state) {
    (void)state;
    face self;
    face_open(&self, GAME);
    mm_timeline_go(&self.studio->timeline, 99.0 / 60);
    go_to_line(&self, 13);
    assert_int_equal(self.studio->debugger.stepper.count, 1);
    assert_values(&self, "ticks=100! last[0]=7 last[1]=198");
    assert_near(mm_world_state(self.studio->session.world, "ticks"), 99, 0);
    face_close(&self);
}

static void a_surface_is_one_step_that_a_click_finds(void **state) {
    (void)state;
    face self;
    face_open(&self,
              "surface 2, 2 as u, v\n translate u, v, 0\nend\ntranslate z 4\ncamera 90deg\n");
    mm_studio_pick(self.studio, (mm_pixel){225, 175});
    finish(&self);
    assert_int_equal(self.studio->debugger.listing.focus.line, 1);
    assert_true(self.studio->picture.highlights);
    assert_near(self.studio->debugger.hit.x, 0.5, 1e-5);
    face_close(&self);
}

/* The picture is square, so its right edge is 45 degrees off the middle. */
static void a_pointing_game_is_told_the_pictures_shape(void **state) {
    (void)state;
    face self;
    face_open(
        &self,
        "state slope = 0\non tick\n atPointer\n set slope = -ahead.x/ahead.z\nend\ncamera 90deg\n");
    mm_studio_act(self.studio, MM_ACTION_PLAY);
    mm_studio_point(self.studio, (mm_pixel){300, 200});
    mm_timeline_go(&self.studio->timeline, 1);
    finish(&self);
    assert_near(mm_world_state(self.studio->session.world, "slope"), 0.5, 1e-5);
    face_close(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clicked_point_is_followed_back_to_its_pixel),
        cmocka_unit_test(locals_and_arrays_are_named_where_they_are_in_scope),
        cmocka_unit_test(a_tick_is_stepped_through_and_leaves_the_game_as_it_was),
        cmocka_unit_test(the_first_step_of_a_phase_or_a_handler_marks_what_it_changed),
        cmocka_unit_test(a_tick_that_fails_can_be_followed_up_to_its_fault),
        cmocka_unit_test(a_surface_is_one_step_that_a_click_finds),
        cmocka_unit_test(a_pointing_game_is_told_the_pictures_shape)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The matrix debugger's moves, and what it reads at each step. */
#include "tests/viewer/shown.h"

#include "render/studio/stepper.h"

static const char ARMS[] = "def arm reach\n"         /*  1 */
                           "  push\n"                /*  2 */
                           "    joint \"arm\"\n"     /*  3 */
                           "    translate x reach\n" /*  4 */
                           "    drawSphere 1\n"      /*  5 */
                           "  pop\n"                 /*  6 */
                           "end\n"                   /*  7 */
                           "rotate y pi/2\n"         /*  8 */
                           "arm 1\n"                 /*  9 */
                           "repeat 3 as i\n"         /* 10 */
                           "  arm 2 + i\n"           /* 11 */
                           "end\n"                   /* 12 */
                           "drawBox 0,0,0, 1,1,1\n"; /* 13 */

typedef struct debugged {
    shown shown;
    mm_stepper stepper;
} debugged;

static void start(debugged *self, const char *source) {
    shown_open(&self->shown, source, 0);
    self->stepper = (mm_stepper){0};
    mm_stepper_refresh(&self->stepper, &self->shown.session);
}

static void finish(debugged *self) {
    mm_stepper_free(&self->stepper);
    shown_close(&self->shown);
}

static uint32_t line_of(const debugged *self, uint32_t pc) {
    return self->shown.scene.program->places.items[pc].line;
}

static uint32_t go(debugged *self, mm_move_kind kind, uint32_t number) {
    const mm_move move = {kind, number, {.line = number}};
    assert_true(mm_stepper_move(&self->stepper, &self->shown.session, move));
    return line_of(self, self->stepper.pc);
}

static void assert_origin(const mm_affine *matrix, double x, double y, double z) {
    assert_near(matrix->row[0][3], x, 1e-6);
    assert_near(matrix->row[1][3], y, 1e-6);
    assert_near(matrix->row[2][3], z, 1e-6);
}

static void steps_go_into_over_and_out_of_a_def(void **state) {
    (void)state;
    debugged self;
    start(&self, ARMS);
    assert_int_equal(self.stepper.count, 27);
    static const struct {
        mm_move_kind kind;
        uint32_t line;
    } moves[] = {{MM_MOVE_BACK_INTO, 8}, {MM_MOVE_OVER, 9},      {MM_MOVE_OVER, 10},
                 {MM_MOVE_BACK_INTO, 6}, {MM_MOVE_BACK_OVER, 5}, {MM_MOVE_OUT, 10},
                 {MM_MOVE_BACK_OVER, 9}, {MM_MOVE_INTO, 2},      {MM_MOVE_OUT, 10},
                 {MM_MOVE_OVER, 11},     {MM_MOVE_OVER, 11},     {MM_MOVE_OVER, 11},
                 {MM_MOVE_OVER, 13},     {MM_MOVE_OVER, 13},     {MM_MOVE_INTO, 13}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        assert_int_equal(go(&self, moves[i].kind, 0), moves[i].line);
    }
    assert_int_equal(self.stepper.index, 26);
    assert_int_equal(go(&self, MM_MOVE_TO_LINE, 11), 11);
    assert_int_equal(go(&self, MM_MOVE_OUT, 0), 13);
    finish(&self);
}

static void a_draw_has_its_stack_and_its_chain_of_calls(void **state) {
    (void)state;
    debugged self;
    start(&self, ARMS);
    assert_int_equal(go(&self, MM_MOVE_TO_DRAW, 2), 5);
    const mm_stepper *stepper = &self.stepper;
    assert_int_equal(stepper->draw_count, 3);
    assert_int_equal(stepper->levels.count, 2);
    assert_origin(&stepper->levels.items[0].matrix, 0, 0, 0);
    assert_null(stepper->levels.items[0].joint);
    assert_origin(&mm_stepper_top(stepper)->matrix, 0, 0, -3);
    assert_string_equal(mm_stepper_top(stepper)->joint, "arm");
    assert_int_equal(line_of(&self, mm_stepper_top(stepper)->pushed_at), 2);
    assert_int_equal(stepper->path.count, 2);
    assert_int_equal(line_of(&self, stepper->path.items[0].pc), 10);
    assert_int_equal(stepper->path.items[0].round, 1);
    assert_int_equal(line_of(&self, stepper->path.items[1].pc), 11);
    finish(&self);
}

static void a_transform_shows_its_own_matrix(void **state) {
    (void)state;
    debugged self;
    start(&self, ARMS);
    mm_affine factor;
    assert_int_equal(go(&self, MM_MOVE_TO_JOINT, 3), 3);
    assert_false(mm_stepper_factor(&self.stepper, self.shown.scene.program, &factor));
    assert_int_equal(go(&self, MM_MOVE_INTO, 0), 4);
    assert_true(mm_stepper_factor(&self.stepper, self.shown.scene.program, &factor));
    assert_origin(&factor, 4, 0, 0);
    assert_near(factor.row[0][0], 1, 1e-6);
    finish(&self);
}

static void a_line_is_found_again_and_again(void **state) {
    (void)state;
    debugged self;
    start(&self, ARMS);
    for (int turn = 0; turn < 6; turn++) {
        assert_int_equal(go(&self, MM_MOVE_TO_LINE, 4), 4);
        assert_origin(&mm_stepper_top(&self.stepper)->matrix, 0, 0, -1 - turn % 4);
    }
    const size_t index = self.stepper.index;
    const mm_move nowhere = {.kind = MM_MOVE_TO_LINE, .place = {.line = 7}};
    assert_false(mm_stepper_move(&self.stepper, &self.shown.session, nowhere));
    assert_int_equal(self.stepper.index, index);
    finish(&self);
}

static void an_actor_starts_from_its_pose(void **state) {
    (void)state;
    debugged self;
    start(&self, "actor a\n on draw\n translate y 1\n end\nend\n"
                 "on start\n translate x 5\n spawn a\n translate x 2\n spawn a\nend\n"
                 "translate z 9\n");
    go(&self, MM_MOVE_TO_STEP, 2);
    assert_int_equal(self.stepper.actor, 2);
    assert_int_equal(self.stepper.levels.count, 1);
    assert_origin(&self.stepper.before, 7, 0, 0);
    assert_origin(&mm_stepper_top(&self.stepper)->matrix, 7, 1, 0);
    finish(&self);
}

static void an_empty_program_has_no_step(void **state) {
    (void)state;
    debugged self;
    start(&self, "");
    for (mm_move_kind kind = 0; kind <= MM_MOVE_TO_LINE; kind++) {
        mm_stepper_move(&self.stepper, &self.shown.session, (mm_move){.kind = kind});
        assert_int_equal(self.stepper.count, 0);
    }
    finish(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_go_into_over_and_out_of_a_def),
        cmocka_unit_test(a_draw_has_its_stack_and_its_chain_of_calls),
        cmocka_unit_test(a_transform_shows_its_own_matrix),
        cmocka_unit_test(a_line_is_found_again_and_again),
        cmocka_unit_test(an_actor_starts_from_its_pose),
        cmocka_unit_test(an_empty_program_has_no_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Blocks, the scope of locals, and the balance of push and pop. */
#include "tests/grammar/sources.h"

static void one_arm_of_an_if_runs(void **state) {
    (void)state;
    EXPECT_PRINTS(
        {"repeat 4 as i\n"
         "if i == 0\n"
         "print \"a\"\n"
         "else if i == 1\n"
         "let b = \"b\"\n"
         "print \"{}\", b\n"
         "else if 0\n"
         "print \"never\"\n"
         "else if i == 2\n"
         "else\n"
         "let d = i\n"
         "print \"{}\", d\n"
         "end\n"
         "end",
         "a|b|3"},
        {"repeat 2.9 as i\nrepeat i + 1 as j\nprint \"{}{}\", i, j\nend\nend", "00|10|11"});
}

static void a_let_lasts_to_the_end_of_its_block(void **state) {
    (void)state;
    EXPECT_PRINTS({"let a = t\n"
                   "if t\n"
                   "let a = a + 1\n"
                   "let a = a*10\n"
                   "print \"{}\", a\n"
                   "end\n"
                   "let b = a + 5\n"
                   "print \"{} {}\", a, b",
                   "20|1 6"},
                  {"push\nlet a = t\npop\nprint \"{}\", a", "1"},
                  {"const a = 1\ndef f\nprint \"{}\", a\nend\nlet a = 2\nf", "1"},
                  {"def count n\n"
                   "let next = n - 1\n"
                   "if n\n"
                   "count next\n"
                   "end\n"
                   "print \"{}\", n\n"
                   "end\n"
                   "count 2",
                   "0|1|2"});
    EXPECT_MESSAGES(
        {"if t\nlet a = 1\nend\nscale a",
         "4:7: error: unknown name 'a'; the one of line 2 lasts only to the end of its block"},
        {"let a = 1\ndef f\nscale a\nend",
         "3:7: error: unknown name 'a'; the one of line 1 is local to the top level"},
        {"let a = a", "1:9: error: unknown name 'a'"});
}

static void every_block_pops_what_it_pushes(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"pop", "1:1: error: this 'pop' has nothing to pop"},
        {"if t\n  push\nend\npop",
         "2:3: error: this 'push' has no 'pop' before its block ends on line 3\n"
         "3:1: note"},
        {"if t\n  push\nelse\nend", "2:3: error: *on line 3\n3:1: note"},
        {"if 0\n  push\nend", "2:3: error: \n3:1: note"},
        {"push\nrepeat 2\n  pop\nend",
         "3:3: error: this 'pop' cannot undo the 'push' of line 1\n1:1: note"},
        {"def f\n  pop\nend", "2:3: error: this 'pop' has nothing to pop\n"
                              "1:5: note: 'f' starts on line 1"},
        {"def f\n  push\n    push\n  pop\nend",
         "2:3: error: *on line 5\n5:1: note\n3:5: note: by its indentation"},
        {"psuh\npop\npushMatrix\npop",
         "1:1: error: *did you mean 'push'?\n3:1: error: *write: push"},
        {"push\n    scale 2\n  pop\npop",
         "4:1: error: this 'pop' has nothing to pop\n3:3: note: by its indentation"},
        {"push 1\npop()", "1:1: error: 'push' cannot take 1 operand\n2:4: error: *write: pop"});
}

static void an_open_push_warns_once_and_every_frame_starts_afresh(void **state) {
    (void)state;
    static const char source[] = "translate x 1\npush\ntranslate x 2\ndrawSphere 1";
    mm_limits *limits = mm_limits_new();
    assert_true(mm_limits_set(limits, "stack", 2));
    test_scene scene = scene_open_limited(source, limits);
    for (int frame = 0; frame < 10000; frame++) {
        float matrix[16];
        assert_true(mm_frame_draw_matrix(scene_draw(&scene, frame / 60.0), 0, matrix));
        assert_true(matrix[12] == 3);
    }
    expect_report(scene.report, source, "2:1: warning: this 'push' has no 'pop'");
    scene_close(&scene);
    mm_limits_free(limits);
}

static void a_missing_end_is_blamed_on_its_block(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"if t\nscale 2", "1:1: error: this 'if' has no 'end'"},
        {"def f\n  repeat 2\n    scale 2\nend\nf", "2:3: error: this 'repeat' has no 'end'"},
        {"def f\n  scale 2\ndef g\n  f\nend\ng", "1:1: error: this 'def' has no 'end'"},
        {"if t\n  repeat 2\n    scale 2\nelse\nend", "2:3: error: this 'repeat' has no 'end'"},
        {"actor a\n  on tick\n    scale 2\n  on draw\n  end\nend",
         "2:3: error: this 'on' has no 'end'"},
        {"push\nend\npop", "2:1: error: this 'end' has no block to close"},
        {"def f\n    scale 2\n  end\nend",
         "4:1: error: this 'end' has no block\n3:3: note: by its indentation"},
        {"else", "1:1: error: this 'else' is in no 'if'"},
        {"if t\nelse\nelse if t\nend", "3:1: error: the 'if' of line 1 already has its 'else'"});
}

static void declarations_stay_at_the_top_level(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"if t\nconst a = 1\nscale a\nend",
         "2:1: error: 'const' belongs at the top level, not inside the 'if' of line 1; inside a "
         "block, name a value with 'let'"},
        {"def f\n  def g\n  end\n  g\nend", "2:3: error: 'def' belongs at the top level"},
        {"repeat 2\n  include \"std/moves.mm\"\n  turnLeft 1\nend",
         "2:3: error: 'include' belongs"},
        {"on tick\n  state a = 1\nend",
         "2:3: error: 'state' belongs at the top level or in an actor"},
        {"actor a\n  drawSphere 1\nend", "2:3: error: an actor holds only"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_arm_of_an_if_runs),
        cmocka_unit_test(a_let_lasts_to_the_end_of_its_block),
        cmocka_unit_test(every_block_pops_what_it_pushes),
        cmocka_unit_test(an_open_push_warns_once_and_every_frame_starts_afresh),
        cmocka_unit_test(a_missing_end_is_blamed_on_its_block),
        cmocka_unit_test(declarations_stay_at_the_top_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Actors, state and handlers, and what may run where. */
#include "tests/grammar/sources.h"

/* Directly, and through two defs, one of them recursive. */
static void expect_only_in(const char *line, const char *allowed, const char *barred,
                           const char *cause) {
    for (int way = 0; way < 4; way++) {
        const bool is_called = way % 2;
        mm_buffer source = {0};
        mm_buffer expected = {0};
        mm_buffer_printf(&source,
                         "state s = 0\nactor a\non %s\n%s\nend\nbody 1\nend\n"
                         "def outer\nouter\ninner\nend\ndef inner\n%s\nend",
                         way < 2 ? allowed : barred, is_called ? "outer" : line, line);
        if (way >= 2) {
            mm_buffer_printf(&expected, "4:*error: *cannot be used %s%s", cause,
                             is_called ? "\n10:1: note: 'outer' calls 'inner'\n13:*note" : "");
        }
        expect_messages_within(source.bytes, NULL, mm_buffer_text(&expected));
        mm_buffer_free(&source);
        mm_buffer_free(&expected);
    }
}

static void fields_are_set_in_order_before_on_start(void **state) {
    (void)state;
    EXPECT_PRINTS({"actor a first\n"
                   "  on start\n"
                   "    print \"{} {} {}\", first, second, self.third\n"
                   "  end\n"
                   "  state second = first + 1\n"
                   "  state third = self.second*2\n"
                   "end\n"
                   "on start\n"
                   "  spawn a 1\n"
                   "end",
                   "1 2 4"},
                  {"actor a\n"
                   "  state n = 7\n"
                   "end\n"
                   "on start\n"
                   "  spawn a\n"
                   "end\n"
                   "print \"{}\", nearest(a).n",
                   "7"});
    EXPECT_MESSAGES({"actor a\nstate b = c\nstate c = 1\nend", "2:11: error: 'c' has no value yet"},
                    {"actor a b\nstate b = 1\nend", "2:7: error: 'a' has the field 'b' twice"},
                    {"actor a age\nend", "1:9: error: every actor already has the field 'age'"});
}

static void global_state_is_set_after_what_it_reads(void **state) {
    (void)state;
    EXPECT_PRINTS(
        {"state a = b + f()\nstate b = 2\nstate c = 3\nfunc f() = c\nprint \"{}\", a", "5"});
}

static void set_reaches_state_and_fields(void **state) {
    (void)state;
    EXPECT_PRINTS({"state n = 0\n"
                   "actor a n\n"
                   "  body n\n"
                   "  on start\n"
                   "    let n = n + 1\n"
                   "    set self.n = n\n"
                   "    set self.X = 3\n"
                   "    grow\n"
                   "  end\n"
                   "end\n"
                   "def grow\n"
                   "  set n = n + 10\n"
                   "  set self.n = self.n*2\n"
                   "end\n"
                   "on start\n"
                   "  spawn a 1\n"
                   "  set nearest(a).vy = 2\n"
                   "end\n"
                   "each a as one\n"
                   "  print \"{} {} {} {} {}\", n, one.n, one.x, one.vy, is(one, a)\n"
                   "end",
                   "10 4 3 2 1"});
    EXPECT_MESSAGES(
        {"repeat 2 as a\nscale 1\nset a = 2\nend",
         "3:5: error: 'a' is given by its block, and cannot be set"},
        {"var a = 1\non tick\nset a = 2\nend", "3:5: error: only state and locals can be set"},
        {"on tick\nset here.x = 2\nend", "2:5: error: the current matrix cannot be set"},
        {"def f\nset self.age = 2\nend", "2:10: error: an actor's age cannot be set"},
        {"def f\nset x = 2\nend", "2:5: error: 'x' is an axis*set self.x"},
        {"def f\nset self.x = \"a\"\nend", "2:14: error: 'set' needs a number here"},
        {"def f\nself.x = 2\nend",
         "2:1: error: a field is changed with 'set'; write: set self.x = 2"},
        {"def f\nset nothing = 2\nend", "2:5: error: unknown name 'nothing'"});
}

static void drawing_is_pure_and_ticks_draw_nothing(void **state) {
    (void)state;
    static const char *const in_ticks[] = {
        "set s = 1",        "set self.x = 1", "spawn a",   "despawn",
        "restart",          "scale random()", "at pick()", "scale pickDistance(1)",
        "at self, \"hand\""};
    static const char *const in_drawing[] = {"drawSphere 1",    "color 1,1,1", "useTexture none",
                                             "joint \"a\"",     "camera",      "light 1,1,1",
                                             "text 0,0,1,\"a\""};
    for (size_t i = 0; i < MM_COUNT_OF(in_ticks); i++) {
        expect_only_in(in_ticks[i], "tick", "draw", "while drawing");
    }
    for (size_t i = 0; i < MM_COUNT_OF(in_drawing); i++) {
        expect_only_in(in_drawing[i], "draw", "collide", "in a tick");
    }
}

static void self_and_other_need_their_handlers(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"scale self.x", "1:7: error: there is no 'self' here"},
        {"actor a\non tick\nat other\nend\nend", "3:4: error: there is no 'other' here"},
        {"on tick\ndespawn\nend", "2:1: error: *write: despawn A"},
        {"def f\nat other\nend\nactor a\nbody 1\non collide\nf\nat other\nend\nend", ""});
}

static void handlers_are_checked(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"on update\nend", "1:4: error: there is no 'on update'"},
        {"on draw\nend", "1:4: error: only an actor has 'on draw'"},
        {"on collide\nend", "1:4: error: only an actor has 'on collide'"},
        {"on tick\nend\non tick\nend", "3:4: error: 'on tick' is declared twice\n1:4: note"},
        {"actor a\nbody 1\nbody 2\nend", "3:1: error: 'body' is declared twice\n2:1: note"},
        {"actor a\nbody\nend", "2:1: error: 'body' cannot take 0 operands"},
        {"body 1", "1:1: error: *a body belongs directly inside an 'actor'"},
        {"on\nscale 1\nend", "1:1: error: something is missing after 'on'; write: on start"});
}

static void kinds_and_fields_are_checked(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"actor mouse speed\nend\non start\nspawn mose 1\nspawn mouse\nend",
         "4:7: error: unknown kind of actor 'mose'; did you mean 'mouse'?\n"
         "5:7: error: 'mouse' takes 1 operand, not 0; write: spawn mouse speed"},
        {"scale count(\"a\")", "1:13: error: a kind of actor goes here"},
        {"actor a\nend\nscale is(a)", "3:7: error: 'is' cannot take 1 operand; write: is(A, KIND)"},
        {"actor a\nend\nat a", "3:4: error: 'a' is a kind*nearest(a)"},
        {"actor a\nend\na", "3:1: error: 'a' is a kind of actor*spawn a"},
        {"actor a speed\nend\nscale nearest(a).sped",
         "3:18: error: no actor has the field 'sped'; did you mean 'speed'?"},
        {"actor a speed\nend\nactor b\non tick\nscale self.speed\nend\nend",
         "5:12: error: 'b' has no field 'speed'; declare it"},
        {"actor a speed\nend\ndef f\nscale speed\nend",
         "4:7: error: 'speed' is a field*self.speed"},
        {"scale here", "1:7: error: there are no vectors*here.x"},
        {"scale ahead.vx", "1:13: error: 'ahead' has only .x, .y and .z"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_are_set_in_order_before_on_start),
        cmocka_unit_test(global_state_is_set_after_what_it_reads),
        cmocka_unit_test(set_reaches_state_and_fields),
        cmocka_unit_test(drawing_is_pure_and_ticks_draw_nothing),
        cmocka_unit_test(self_and_other_need_their_handlers),
        cmocka_unit_test(handlers_are_checked),
        cmocka_unit_test(kinds_and_fields_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

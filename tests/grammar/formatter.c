#include "grammar/editor/formatter.h"
#include "tests/grammar/mutations.h"

static mm_buffer formatted(const char *source, const char *path) {
    mm_buffer out = {0};
    mm_report *report = mm_report_new();
    if (!mm_format_source(source, strlen(source), path, &(mm_assembly_options){0}, &out, report)) {
        fail_msg("%s", mm_report_text(report));
    }
    mm_report_free(report);
    return out;
}

static void expect_format(const char *source, const char *expected) {
    mm_buffer out = formatted(source, "scene.mm");
    assert_string_equal(mm_buffer_text(&out), expected);
    mm_buffer_free(&out);
}

static void the_style(void **state) {
    (void)state;
    static const test_case cases[] = {
        {"", ""},
        {"if t\npush\n\n\n# a\nscale 2 \t\n# b\npop\nelse\n\tscale 3\n  end",
         "if t\n  push\n\n\n    # a\n    scale 2\n    # b\n  pop\nelse\n  scale 3\nend\n"},
        {"const a [ ]=1,\n2\nshot a [0]as k\nsurface 1,1 as u,v\nset k=a[ u ]-1\nend\nend",
         "const a[] = 1,\n            2\nshot a[0] as k\n  surface 1,1 as u,v\n    set k = a[u] - "
         "1\n  end\nend\n"},
        {"shot 1\nscale 2\ndef shot a\nend", "shot 1\nscale 2\ndef shot a\nend\n"},
        {"push\nscale 2\n", "push\nscale 2\n"},
        {"def push\nend\npush\nscale 2\npop\n", "def push\nend\npush\nscale 2\npop\n"},
        {"drawBox  0,0,0 ,  1,1,1", "drawBox 0,0,0, 1,1,1\n"},
        {"let a=( 1+2 ) * - sin (t) ^ 2%3<here . x", "let a = (1 + 2)*-sin(t)^2 % 3 < here.x\n"},
        {"rotate y - 1\nspawn a - 1\nspawn a(1)\nif not(t)\nend",
         "rotate y -1\nspawn a -1\nspawn a (1)\nif not (t)\nend\n"},
        {"scale 1 -1 -1\npush; pop\nscale 2#c", "scale 1 -1 -1\npush; pop\nscale 2 #c\n"},
        {"track a\n0,    1\n0.5, -2\nend", "track a\n  0,    1\n  0.5, -2\nend\n"},
        {"var a   = 1\nvar abc = 2\nvar d    = 3", "var a   = 1\nvar abc = 2\nvar d = 3\n"},
        {"push      # a\nscale 2   # b\n          # c\npop       # d",
         "push      # a\n  scale 2 # b\n          # c\npop       # d\n"},
        {"push    # a\nscale 2 # b\npop", "push      # a\n  scale 2 # b\npop\n"},
        {"push\ntranslate 1,\n# a\nmin(2,\n 3), 4\npop",
         "push\n  translate 1,\n            # a\n            min(2,\n                3), 4\npop\n"},
        {"print\xc2\xa0\"a\xc2\xa0  b\" #  c\xc2\xa0!", "print \"a\xc2\xa0  b\" #  c\xc2\xa0!\n"}};
    for (size_t i = 0; i < MM_COUNT_OF(cases); i++) {
        expect_format(cases[i].source, cases[i].expected);
        expect_format(cases[i].expected, cases[i].expected);
    }
}

/* Adds and drops spaces, breaks lines and adds comments, wherever that changes no token. */
static void respace(const char *text, uint64_t *seed, size_t rarity, mm_buffer *out) {
    static const char *const gaps[] = {" ", "  ", "\t", "     "};
    bool is_quoted = false;
    bool is_comment = false;
    for (const char *at = text; *at != '\0'; at++) {
        is_comment = *at != '\n' && (is_comment || (!is_quoted && *at == '#'));
        is_quoted ^= !is_comment && *at == '"';
        const bool changes = !is_quoted && !is_comment && chance_below(seed, rarity) == 0;
        const char *gap = gaps[chance_below(seed, MM_COUNT_OF(gaps))];
        if (changes && *at == ' ' && at > text && strchr(" \n,+-=", at[-1])) {
            continue;
        }
        if (changes && *at == '\n') {
            mm_buffer_printf(out, "%s# more", gap);
        }
        mm_buffer_append_char(out, *at);
        if (changes && strchr(" \n,()*/^+-", *at)) {
            mm_buffer_printf(out, "%s%s",
                             *at == '(' && at[1] != ')' && chance_below(seed, 2) ? "\n" : "", gap);
        }
    }
}

static mm_program *assembled(const mm_buffer *source, const char *path, mm_report *report) {
    mm_program *program = mm_assemble(source->bytes, source->size, path, NULL, report);
    if (!program) {
        fail_msg("%s", mm_report_text(report));
    }
    return program;
}

static void expect_same_program(const mm_buffer *before, const mm_buffer *after, const char *path) {
    mm_report *reports[] = {mm_report_new(), mm_report_new()};
    mm_program *a = assembled(before, path, reports[0]);
    mm_program *b = assembled(after, path, reports[1]);
    assert_int_equal(a->code.count, b->code.count);
    assert_memory_equal(a->code.items, b->code.items, a->code.count * sizeof *a->code.items);
    assert_int_equal(a->constants.count, b->constants.count);
    for (size_t i = 0; i < a->constants.count; i++) {
        assert_memory_equal(&a->constants.items[i].number, &b->constants.items[i].number,
                            sizeof(double));
    }
    assert_int_equal(mm_report_warning_count(reports[0]), mm_report_warning_count(reports[1]));
    mm_program_free(a);
    mm_program_free(b);
    mm_report_free(reports[0]);
    mm_report_free(reports[1]);
}

static void expect_only_spaces_differ(const char *a, const char *b) {
    for (; *a != '\0' || *b != '\0'; a++, b++) {
        a += strspn(a, " \t");
        b += strspn(b, " \t");
        assert_int_equal(*a, *b);
        if (*a == '\0') {
            return;
        }
    }
}

static void formatting_is_final_and_keeps_the_program(void **state) {
    (void)state;
    uint64_t seed = 0;
    for (size_t round = 0; round < 300; round++) {
        mm_buffer path = {0};
        mm_buffer text = {0};
        mm_buffer messy = {0};
        read_example(round, &path, &text);
        mm_buffer_append_text(&text, "scale 1 -1 -1\n");
        respace(text.bytes, &seed, 2 + round % 29, &messy);
        mm_buffer once = formatted(mm_buffer_text(&messy), path.bytes);
        mm_buffer twice = formatted(once.bytes, path.bytes);
        assert_string_equal(once.bytes, twice.bytes);
        expect_only_spaces_differ(mm_buffer_text(&messy), mm_buffer_text(&once));
        expect_same_program(&messy, &once, path.bytes);
        mm_buffer *const buffers[] = {&path, &text, &messy, &once, &twice};
        for (size_t i = 0; i < MM_COUNT_OF(buffers); i++) {
            mm_buffer_free(buffers[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_style),
                                       cmocka_unit_test(formatting_is_final_and_keeps_the_program)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Properties of the analysis. tests/editors has its answers to particular questions. */
#include "grammar/editor/analysis.h"
#include "grammar/assembler.h"
#include "tests/grammar/mutations.h"

typedef struct project {
    mm_file_set files;
    mm_file_host host;
    mm_assembly_options options;
} project;

static mm_analysis *analyse(project *p, const mm_buffer *text) {
    p->host = mm_file_set_host(&p->files);
    p->options.files = &p->host;
    assert_true(mm_file_set_put(&p->files, "a.mm", text->bytes, text->size));
    mm_analysis *analysis = mm_analyse("a.mm", &p->options);
    assert_non_null(analysis);
    return analysis;
}

/* The examples are ASCII. */
static size_t offset_of(const mm_buffer *text, mm_text_position at) {
    const char *line = text->bytes;
    for (uint32_t i = 0; i < at.line; i++) {
        line = strchr(line, '\n');
        assert_non_null(line++);
    }
    assert_in_range(at.character, 0, strcspn(line, "\n"));
    return (size_t)(line - text->bytes) + at.character;
}

static mm_text_position position_of(const mm_buffer *text, size_t offset) {
    const mm_location where = mm_locate(NULL, text->bytes, offset);
    return (mm_text_position){(uint32_t)where.line - 1, (uint32_t)where.column - 1};
}

static void expect_within(const mm_buffer *text, mm_text_range range) {
    assert_true(offset_of(text, range.start) <= offset_of(text, range.end));
}

static void splice(mm_buffer *text, size_t start, size_t end, const char *inserted) {
    mm_buffer out = {0};
    mm_buffer_printf(&out, "%.*s%s%s", (int)start, text->bytes, inserted, text->bytes + end);
    mm_buffer_free(text);
    *text = out;
}

static void ask_everything(mm_analysis *analysis, const mm_buffer *text, mm_text_position at) {
    expect_within(text, mm_analysis_complete(analysis, "a.mm", at)->replaced);
    expect_within(text, mm_analysis_hover(analysis, "a.mm", at)->range);
    const mm_signatures *signatures = mm_analysis_signatures(analysis, "a.mm", at);
    assert_true(signatures->active == 0 || signatures->active < signatures->list.count);
    assert_non_null(mm_analysis_definitions(analysis, "a.mm", at));
    assert_non_null(mm_analysis_references(analysis, "a.mm", at, true));
    const mm_rename *rename = mm_analysis_rename(analysis, "a.mm", at, "side");
    for (size_t i = 0; i < rename->places.count; i++) {
        expect_within(text, rename->places.items[i].range);
    }
}

static void half_written_text_gets_answers(void **state) {
    (void)state;
    static const char *const typed[] = {"",
                                        "\n",
                                        "(",
                                        ")",
                                        ",",
                                        ".",
                                        "\"",
                                        "{",
                                        "}",
                                        "=",
                                        " as ",
                                        "[",
                                        "]",
                                        " x ",
                                        "#",
                                        "\nend\n",
                                        "\nelse\n",
                                        "\ndef ",
                                        "\nactor ",
                                        "\non ",
                                        "\ntrack a\n",
                                        "\nmesh ",
                                        "\nspawn ",
                                        "\nset ",
                                        "\npush {\n",
                                        "\nfunc ",
                                        "\ninclude ",
                                        "\nlet ",
                                        "\nrepeat ",
                                        "\nterrain a = ",
                                        "\nstate ",
                                        "\ncolor 1,",
                                        "\nsurface 1, 1 as ",
                                        "\ncurve ",
                                        "\nshot 1",
                                        "\nreach ",
                                        "\nmesh\n",
                                        "\nclip a = ",
                                        "\nconst a[] = ",
                                        "\nstate a[2] = 1\n",
                                        "\nmoveBone 1"};
    uint64_t seed = 0;
    project p = {0};
    for (size_t round = 0; round < 1500; round++) {
        mm_buffer path = {0};
        mm_buffer text = {0};
        read_example(round, &path, &text);
        size_t cursor = 0;
        for (size_t edit = 0; edit <= round % 7; edit++) {
            const size_t start = edit % 2 ? cursor : chance_below(&seed, text.size + 1);
            const size_t most = text.size - start;
            const size_t cut =
                chance_below(&seed, 20) == 0 ? most : chance_below(&seed, 30) % (most + 1);
            const char *inserted = typed[chance_below(&seed, MM_COUNT_OF(typed))];
            splice(&text, start, start + cut, inserted);
            cursor = start + strlen(inserted);
        }
        mm_analysis *analysis = analyse(&p, &text);
        for (size_t near = cursor > 4 ? cursor - 4 : 0; near <= cursor + 2 && near <= text.size;
             near++) {
            ask_everything(analysis, &text, position_of(&text, near));
        }
        const mm_outline *outline = mm_analysis_outline(analysis, "a.mm");
        for (size_t i = 0; i < outline->count; i++) {
            expect_within(&text, outline->items[i].range);
        }
        assert_non_null(mm_analysis_folds(analysis, "a.mm"));
        assert_non_null(mm_analysis_swatches(analysis, "a.mm"));
        mm_analysis_free(analysis);
        mm_buffer_free(&text);
        mm_buffer_free(&path);
    }
    mm_file_set_free(&p.files);
}

/* The new name is one that the program uses already, which is when a rename can go wrong. */
static void a_rename_that_is_allowed_keeps_the_code(void **state) {
    (void)state;
    static const char *const names[] = {"side", "phase", "t",     "i",    "radius", "sin",
                                        "push", "ball",  "speed", "name", "pitch",  "matte",
                                        "loop", "fresh", "tau",   "end"};
    uint64_t seed = 0;
    size_t renamed = 0;
    project p = {0};
    for (size_t round = 0; round < 1500; round++) {
        mm_buffer path = {0};
        mm_buffer text = {0};
        read_example(round, &path, &text);
        mm_analysis *analysis = analyse(&p, &text);
        const char *name = names[chance_below(&seed, MM_COUNT_OF(names))];
        const mm_rename *rename = mm_analysis_rename(
            analysis, "a.mm", position_of(&text, chance_below(&seed, text.size)), name);
        if (!rename->refusal) {
            mm_buffer changed = {0};
            mm_buffer_append_text(&changed, text.bytes);
            for (size_t i = rename->places.count; i-- > 0;) {
                const mm_text_range range = rename->places.items[i].range;
                splice(&changed, offset_of(&text, range.start), offset_of(&text, range.end), name);
            }
            expect_same_code(text.bytes, changed.bytes);
            mm_buffer_free(&changed);
            renamed++;
        }
        mm_analysis_free(analysis);
        mm_buffer_free(&text);
        mm_buffer_free(&path);
    }
    assert_true(renamed > 100);
    mm_file_set_free(&p.files);
}

static void many_errors_hide_no_names(void **state) {
    (void)state;
    project p = {0};
    mm_buffer text = {0};
    append_repeated(&text, "oops )\nscale absent\n", 100);
    mm_buffer_append_text(&text, "const a = 1\nscale a");
    mm_analysis *analysis = analyse(&p, &text);
    assert_int_equal(mm_analysis_diagnostics(analysis)->count, 51);
    assert_int_equal(
        mm_analysis_references(analysis, "./a.mm", (mm_text_position){201, 6}, true)->count, 2);
    mm_analysis_free(analysis);
    mm_buffer_free(&text);
    mm_file_set_free(&p.files);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(half_written_text_gets_answers),
                                       cmocka_unit_test(a_rename_that_is_allowed_keeps_the_code),
                                       cmocka_unit_test(many_errors_hide_no_names)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

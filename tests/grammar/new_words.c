/* Words that were added to the language yield to a program's own names, but never inside std/. */
#include "grammar/assembler.h"
#include "grammar/tree/words.h"
#include "tests/grammar/sources.h"
#include "vm/base/embedded.h"

#define LIBRARY "def tube\ncurve 2, 1 as u\ntranslate y size(list)*u\nend\nend\nconst list[] = 1\n"

/* The linker takes this in place of the real library. */
const mm_embedded mm_std_files[] = {{"tube.mm", LIBRARY, sizeof LIBRARY - 1}, {0}};

static void each_yields_to_a_def_before_or_after_its_use(void **state) {
    (void)state;
    for (mm_keyword keyword = MM_KEYWORD_SURFACE; keyword < MM_NO_KEYWORD; keyword++) {
        const char *word = mm_keyword_spelling(keyword);
        mm_buffer source = {0};
        mm_buffer_printf(&source,
                         "%s 1\n  DEF %s a # own\nprint \"{}\", a\nend\n%s eval(k, 0)\n"
                         "const %s = 2\ntrack k every 1\n%s\nend",
                         word, word, word, word, word);
        expect_prints_at(source.bytes, 0, "1|2");
        mm_buffer_free(&source);
    }
    EXPECT_PRINTS({"const up = 1\nfunc size(a) = 2\nconst as = 3\nhinge up\ndef hinge a\nprint "
                   "\"{}{}{}\", a, size(0), as\nend",
                   "123"},
                  {"def Shot\nprint \"own\"\nend\nshot 1\nShot\nend", "own"});
}

static void the_def_may_be_in_any_file(void **state) {
    (void)state;
    static const test_case files[] = {{"main.mm", "include \"a.mm\"\nsurface\ninclude \"b.mm\""},
                                      {"a.mm", "reach 1"},
                                      {"b.mm", "def surface\nend\ninclude \"c.mm\""},
                                      {"c.mm", "def reach a\nend"}};
    mm_file_set set = {0};
    for (size_t i = 0; i < MM_COUNT_OF(files); i++) {
        assert_true(
            mm_file_set_put(&set, files[i].source, files[i].expected, strlen(files[i].expected)));
    }
    const mm_file_host host = mm_file_set_host(&set);
    mm_program *program =
        mm_assemble_file_with("main.mm", &(mm_assembly_options){.files = &host}, NULL);
    assert_non_null(program);
    mm_program_free(program);
    mm_file_set_free(&set);
}

static void the_library_keeps_the_built_in_meaning(void **state) {
    (void)state;
    test_scene scene =
        open_clean("def curve\nend\nfunc size() = 0\ninclude \"std/tube.mm\"\ncurve\ntube");
    assert_int_equal(mm_frame_draw_count(scene_draw(&scene, 0)), 1);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_yields_to_a_def_before_or_after_its_use),
        cmocka_unit_test(the_def_may_be_in_any_file),
        cmocka_unit_test(the_library_keeps_the_built_in_meaning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A host's locale changes nothing. The build makes a Turkish one, where it can. */
#include "tests/grammar/sources.h"

#include <locale.h>
#include <stdio.h>

enum {
    SKIPPED = 77
};

static void a_decimal_comma_changes_no_byte(void **state) {
    (void)state;
    static const char source[] = "IF PI > 3\ntranslate x 12.34\nEND\n"
                                 "translate y 0.12345678901234567890e1\ndrawSphere 1";
    void *bytes[2];
    size_t sizes[2];
    for (size_t i = 0; i < 2; i++) {
        assert_non_null(setlocale(LC_ALL, i == 0 ? "C" : "comma"));
        assert_string_equal(localeconv()->decimal_point, i == 0 ? "." : ",");
        test_scene scene = open_clean(source);
        float matrix[16];
        assert_true(mm_frame_draw_matrix(scene_draw(&scene, 0), 0, matrix));
        assert_true(matrix[12] == 12.34F && matrix[13] == 1.2345678901F);
        bytes[i] = mm_program_save(scene.program, true, &sizes[i]);
        scene_close(&scene);
        expect_prints_at("print \"{} {.1}\", 12.34, 0.5", 0, "12.34 0.5");
        expect_messages_within("color 1.5, 0, 0", NULL, "1:7: warning: *this is 1.5");
    }
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(bytes[0], bytes[1], sizes[0]);
    free(bytes[0]);
    free(bytes[1]);
}

int main(void) {
    if (!setlocale(LC_ALL, "comma")) {
        puts("skipped: localedef, or its Turkish locale, is absent");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_decimal_comma_changes_no_byte)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

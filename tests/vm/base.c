/* Text, numbers and reports, where they are unusual. */
#include "tests/support/unit.h"
#include "vm/base/limits.h"
#include "vm/base/number.h"
#include "vm/base/report.h"
#include "vm/base/text.h"

#include <motionmachine/program.h>

#define DECODES(bytes, expected) expect_decoded(bytes, sizeof(bytes) - 1, expected)
#define REPLACEMENT "\xef\xbf\xbd"

static void expect_decoded(const char *bytes, size_t size, const char *expected) {
    mm_buffer out = {0};
    assert_true(mm_text_decode(bytes, size, "a.txt", &out, NULL));
    assert_string_equal(mm_buffer_text(&out), expected);
    mm_buffer_free(&out);
}

static void utf16_has_pairs_and_may_be_cut_short(void **state) {
    (void)state;
    DECODES("\xff\xfe\x3d\xd8\x00\xde", "\xf0\x9f\x98\x80"); /* U+1F600 */
    DECODES("\xfe\xff\xd8\x3d\xde\x00", "\xf0\x9f\x98\x80");
    DECODES("\xff\xfe\x3d\xd8!\0", REPLACEMENT "!");
    DECODES("\xff\xfe\x00\xde", REPLACEMENT);
    DECODES("\xff\xfe!\0?", "!" REPLACEMENT);
}

static void what_is_not_utf8_is_latin1(void **state) {
    (void)state;
    DECODES("\xe0\x80\xaf", "\xc3\xa0\xc2\x80\xc2\xaf");             /* too long for a slash */
    DECODES("\xed\xb1\xb1", "\xc3\xad\xc2\xb1\xc2\xb1");             /* half of a pair */
    DECODES("\xf4\xb1\xb1\xb1", "\xc3\xb4\xc2\xb1\xc2\xb1\xc2\xb1"); /* past U+10FFFF */
}

static double parsed(const char *text, size_t used) {
    double number = NAN;
    assert_int_equal(mm_number_parse(text, strlen(text), &number), used);
    return number;
}

/* 2^53 + 1 lies half way between two doubles, so the very last digit decides. */
static void a_number_may_have_any_count_of_digits(void **state) {
    (void)state;
    for (int last = 0; last < 2; last++) {
        mm_buffer text = {0};
        mm_buffer_printf(&text, "9007199254740993.%01000d", last);
        assert_near(parsed(text.bytes, text.size), 0x1p53 + 2 * last, 0);
        mm_buffer_free(&text);
    }
    assert_near(parsed("1e-99999999999999999999", 23), 0, 0);
    assert_near(parsed("1.5.2", 3), 1.5, 0);
    assert_string_equal(mm_number_short(-INFINITY).text, "-infinity");
}

static void a_report_may_be_absent_or_take_anothers_text(void **state) {
    (void)state;
    mm_report_clear(NULL);
    assert_int_equal(mm_report_error_count(NULL) + mm_report_warning_count(NULL), 0);
    assert_int_equal(mm_report_message_count(NULL), 0);

    mm_report *report = mm_report_new();
    mm_report plain = {0};
    mm_report_append(report, &plain);
    mm_report_warning(&plain, "a.mm", "first");
    mm_report_append(report, &plain);
    mm_report_append(NULL, &plain);
    mm_report_error(&plain, "a.mm", "second");
    mm_report_append(report, &plain);
    assert_int_equal(mm_report_message_count(report), 2);
    assert_int_equal(mm_message_severity(mm_report_message(report, 0)), MM_SEVERITY_WARNING);
    assert_int_equal(mm_message_severity(mm_report_message(report, 1)), MM_SEVERITY_ERROR);
    assert_true(mm_report_error_count(report) == 1 && mm_report_warning_count(report) == 2);

    report->text.failed = true;
    assert_int_equal(mm_report_message_count(report), 1);
    assert_contains(mm_message_text(mm_report_message(report, 0)), "out of memory");
    mm_buffer_free(&plain.text);
    mm_report_free(report);
}

static void a_size_that_overflows_is_refused(void **state) {
    (void)state;
    mm_arena arena = {0};
    assert_null(mm_arena_take(&arena, SIZE_MAX));
    assert_null(mm_arena_zeroed(&arena, SIZE_MAX / 2, 4));
    assert_null(mm_arena_copy(&arena, "", SIZE_MAX));
    MM_ARRAY(double) numbers = {0};
    assert_false(mm_array_reserve(&numbers, SIZE_MAX / 4));
    mm_limits limits = mm_limits_or_defaults(NULL);
    assert_false(mm_limits_set(&limits, "draws", 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf16_has_pairs_and_may_be_cut_short),
        cmocka_unit_test(what_is_not_utf8_is_latin1),
        cmocka_unit_test(a_number_may_have_any_count_of_digits),
        cmocka_unit_test(a_report_may_be_absent_or_take_anothers_text),
        cmocka_unit_test(a_size_that_overflows_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

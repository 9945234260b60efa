/* The tables in docs/language.md say what the opcode table and the limits say. */
#include "tests/grammar/sources.h"

#include "formats/files/file.h"
#include "grammar/tree/words.h"

#include <inttypes.h>

static int read_manual(void **state) {
    static mm_buffer manual;
    mm_buffer path = {0};
    const char *root = getenv("MM_SOURCE_DIR");
    mm_buffer_printf(&path, "%s/docs/language.md", root ? root : ".");
    const int cause = mm_file_read(path.bytes, UINT32_MAX, &manual);
    mm_buffer_free(&path);
    *state = &manual;
    return cause;
}

static int free_manual(void **state) {
    mm_buffer_free(*state);
    return 0;
}

static const char *place_name(mm_places places) {
    switch (places) {
    case MM_IN_ANYWHERE:
        return "anywhere";
    case MM_IN_TIMED:
        return "draw, tick, var";
    case MM_IN_SPATIAL:
        return "draw, tick, mesh";
    case MM_IN_WORLD:
        return "draw, tick";
    case MM_IN_MODEL:
        return "draw, mesh";
    case MM_IN_DRAW:
        return "draw";
    default:
        return "tick";
    }
}

static void append_row(mm_buffer *out, const mm_opcode_info *info) {
    const bool is_function = info->form == MM_FORM_FUNCTION;
    const bool is_spaced = info->form == MM_FORM_INSTRUCTION && *info->usage != '\0';
    mm_buffer_printf(out, "\n| `%s%s%s%s` | %s | %s |\n", info->name,
                     is_function ? "("
                     : is_spaced ? " "
                                 : "",
                     info->usage, is_function ? ")" : "", info->help, place_name(info->places));
}

static void expect_line(const mm_buffer *manual, mm_buffer *line) {
    if (!strstr(manual->bytes, line->bytes)) {
        fail_msg("the manual lacks: %s", line->bytes);
    }
    mm_buffer_free(line);
}

/* The rows of all the tables that have this heading. */
static size_t count_rows(const mm_buffer *manual, const char *heading) {
    size_t count = 0;
    for (const char *at = strstr(manual->bytes, heading); at;
         at = at ? strstr(at, heading) : NULL) {
        for (at = strchr(at, '\n'); at && at[1] == '|'; at = strchr(at + 1, '\n')) {
            count += at[2] != '-';
        }
    }
    return count;
}

static void it_lists_every_word_of_the_opcode_table_and_no_other(void **state) {
    size_t count = 0;
    for (mm_opcode op = 0; op < MM_OPCODE_COUNT; op++) {
        if (mm_opcode_describe(op)->form != MM_FORM_CORE) {
            mm_buffer row = {0};
            append_row(&row, mm_opcode_describe(op));
            expect_line(*state, &row);
            count++;
        }
    }
    assert_int_equal(count_rows(*state, "| where |"), count);
}

static void it_shows_every_statement_word(void **state) {
    for (mm_keyword keyword = 0; keyword < MM_NO_KEYWORD; keyword++) {
        mm_buffer word = {0};
        mm_buffer_printf(&word, "`%s", mm_keyword_spelling(keyword));
        expect_line(*state, &word);
    }
}

static void it_lists_every_limit(void **state) {
    const mm_limits limits = mm_limits_or_defaults(NULL);
    for (mm_limit limit = 0; limit < MM_LIMIT_COUNT; limit++) {
        mm_buffer row = {0};
        mm_buffer_printf(&row, "\n| `%s` | %" PRIu64 " |", mm_limit_name(limit),
                         limits.most[limit]);
        expect_line(*state, &row);
    }
    assert_int_equal(count_rows(*state, "| limit | default |"), MM_LIMIT_COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lists_every_word_of_the_opcode_table_and_no_other),
        cmocka_unit_test(it_shows_every_statement_word),
        cmocka_unit_test(it_lists_every_limit),
    };
    return cmocka_run_group_tests(tests, read_manual, free_manual);
}

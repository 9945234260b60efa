#include "tests/grammar/sources.h"

#include "vm/base/number.h"

test_scene open_clean(const char *source) {
    const test_scene scene = scene_open(source);
    assert_string_equal(mm_report_text(scene.report), "");
    return scene;
}

static void collect(const char *line, void *user) {
    mm_buffer *lines = user;
    mm_buffer_printf(lines, "%s%s", lines->size > 0 ? "|" : "", line);
}

void expect_prints_at(const char *source, double time, const char *expected) {
    test_scene scene = open_clean(source);
    mm_buffer lines = {0};
    mm_world_set_print(scene.world, collect, &lines);
    scene_draw(&scene, time);
    if (strcmp(mm_buffer_text(&lines), expected) != 0) {
        fail_msg("%s\nprinted %s\nand not %s", source, mm_buffer_text(&lines), expected);
    }
    mm_buffer_free(&lines);
    scene_close(&scene);
}

void expect_prints(const test_case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        expect_prints_at(cases[i].source, 1, cases[i].expected);
    }
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static bool starts_like(const char *line, const char *pattern) {
    if (*pattern == '\0' || *pattern == '\n') {
        return true;
    }
    const bool has_more = *line != '\0' && *line != '\n';
    if (*pattern == '*') {
        return starts_like(line, pattern + 1) || (has_more && starts_like(line + 1, pattern));
    }
    return has_more && *line == *pattern && starts_like(line + 1, pattern + 1);
}

void expect_report(const mm_report *report, const char *source, const char *expected) {
    static const char file[] = "scene.mm:";
    const char *pattern = expected;
    bool matches = true;
    for (const char *line = mm_report_text(report); *line != '\0'; line = next_line(line)) {
        if (*line != ' ') { /* or it is a line of the source, or its caret */
            const size_t skipped = strncmp(line, file, strlen(file)) == 0 ? strlen(file) : 0;
            matches = matches && *pattern != '\0' && starts_like(line + skipped, pattern);
            pattern = next_line(pattern);
        }
    }
    if (!matches || *pattern != '\0') {
        print_error("%.600s\n", source);
        fail_msg("gave:\n%.1200s\nand not:\n%s", mm_report_text(report), expected);
    }
}

void expect_messages_within(const char *source, const mm_limits *limits, const char *expected) {
    mm_report *report = mm_report_new();
    mm_program *program = mm_assemble(source, strlen(source), "scene.mm", limits, report);
    expect_report(report, source, expected);
    assert_int_equal(program == NULL, strstr(expected, "error: ") != NULL);
    mm_program_free(program);
    mm_report_free(report);
}

void expect_messages(const test_case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        expect_messages_within(cases[i].source, NULL, cases[i].expected);
    }
}

static void append_instruction(mm_buffer *out, const mm_program *program, mm_instruction code) {
    const mm_opcode_info *info = mm_opcode_describe((mm_opcode)code.op);
    if (code.op != MM_OP_CONSTANT) {
        mm_buffer_append_text(out, info->name);
        if (info->immediate != MM_IMMEDIATE_NONE) {
            mm_buffer_printf(out, ":%u", code.immediate);
        }
        return;
    }
    const mm_value value = program->constants.items[code.immediate];
    const char *name = value.kind == MM_NONE ? "none" : mm_program_handle_name(program, value);
    const mm_number_text number = mm_number_exact(value.number);
    mm_buffer_append_text(out, name ? name : number.text);
}

mm_buffer listing_of(const void *source, size_t size) {
    mm_report *report = mm_report_new();
    mm_program *program = mm_assemble(source, size, "scene.mm", NULL, report);
    assert_string_equal(mm_report_text(report), "");
    mm_buffer out = {0};
    for (size_t pc = 0; pc < program->code.count; pc++) {
        mm_buffer_append_text(&out, pc > 0 ? " " : "");
        append_instruction(&out, program, program->code.items[pc]);
    }
    mm_program_free(program);
    mm_report_free(report);
    return out;
}

void expect_same_code(const char *source, const char *twin) {
    mm_buffer first = listing_of(source, strlen(source));
    mm_buffer second = listing_of(twin, strlen(twin));
    assert_string_equal(first.bytes, second.bytes);
    mm_buffer_free(&first);
    mm_buffer_free(&second);
}

void append_repeated(mm_buffer *out, const char *text, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mm_buffer_append_text(out, text);
    }
}

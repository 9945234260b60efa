/* The head of a golden file: its version, options and input events. */
#include "cli/golden/golden.h"
#include "vm/base/text.h"

#include <string.h>

#define BLANKS " \t"

static const cli_option request_options[] = {CLI_TRACE_OPTIONS, {0}};

typedef struct reader {
    cli_golden *golden;
    mm_report *report;
    char *next; /* the lines that are left */
    size_t line;
    bool has_version;
} reader;

static mm_location locate(const reader *r, const char *line) {
    return (mm_location){r->golden->name, r->line, 1, line};
}

/* What follows `word` and its blanks; NULL if the text does not start with that word. */
static const char *after_word(const char *text, const char *word) {
    const size_t size = strcspn(text, BLANKS "\n");
    return mm_text_is_word(text, size, word) ? text + size + strspn(text + size, BLANKS) : NULL;
}

/* Ends the next line with a NUL, in place of its line end or trailing blanks. */
static const char *take_line(reader *r) {
    char *line = r->next;
    char *end = line + strcspn(line, "\n");
    r->next = *end == '\n' ? end + 1 : end;
    while (end > line && strchr(BLANKS, end[-1])) {
        end--;
    }
    *end = '\0';
    return line;
}

static bool read_version(reader *r, const char *line) {
    const char *rest = after_word(line, "motionmachine");
    const char *number = rest ? after_word(rest, "golden") : NULL;
    uint64_t version = 0;
    if (!number || !cli_parse_whole(number, strlen(number), &version) || version == 0) {
        return mm_report_at(r->report, MM_SEVERITY_ERROR, locate(r, line),
                            "this is not a golden file, which starts 'motionmachine golden %d'",
                            CLI_GOLDEN_VERSION);
    }
    if (version > CLI_GOLDEN_VERSION) {
        return mm_report_at(
            r->report, MM_SEVERITY_ERROR, locate(r, line),
            "this golden file is from a later version of Motion Machine: its format "
            "is %s, and this one reads up to %d",
            number, CLI_GOLDEN_VERSION);
    }
    r->has_version = true;
    return true;
}

static bool read_option(reader *r, const char *line) {
    const size_t size = strcspn(line, BLANKS);
    const char *value = line + size + strspn(line + size, BLANKS);
    const cli_option *option = cli_option_find(request_options, line, size);
    void *values = &r->golden->request;
    if (after_word(line, "--set") || after_word(line, "--seed")) {
        option = cli_option_find(cli_world_options, line, size);
        values = &r->golden->settings;
    }
    if (!option) {
        return mm_report_at(r->report, MM_SEVERITY_ERROR, locate(r, line),
                            "a golden file's options are --time, --steps, --set and --seed");
    }
    const char *expected =
        !option->value && *value != '\0' ? "no value" : cli_option_read(option, value, values);
    return !expected || mm_report_at(r->report, MM_SEVERITY_ERROR, locate(r, line), "%s needs %s",
                                     option->name, expected);
}

/* An event keeps its line and column, for the world's messages. */
static bool read_line(reader *r) {
    const char *whole = take_line(r);
    const char *line = whole + strspn(whole, BLANKS);
    const char *event = r->has_version ? after_word(line, "input") : NULL;
    mm_buffer_printf(&r->golden->input, "%*s%s\n", event ? (int)(event - whole) : 0, "",
                     event ? event : "");
    if (event || *line == '\0' || *line == '#') {
        return true;
    }
    return r->has_version ? read_option(r, line) : read_version(r, line);
}

static bool at_trace(const reader *r) {
    return r->has_version && after_word(r->next + strspn(r->next, BLANKS), "time");
}

static bool read_head(reader *r) {
    for (r->line = 1; *r->next != '\0' && !at_trace(r); r->line++) {
        if (!read_line(r)) {
            return false;
        }
    }
    r->golden->trace = r->next;
    r->golden->first_trace_line = r->line;
    return !r->golden->input.failed || mm_report_no_memory(r->report);
}

bool cli_golden_read(cli_golden *golden, const void *bytes, size_t size, const char *name,
                     const cli_settings *settings, mm_report *report) {
    *golden = (cli_golden){.name = name,
                           .settings = {.threads = settings->threads, .limits = settings->limits}};
    if (!mm_text_decode(bytes, size, name, &golden->text, report)) {
        return false;
    }
    reader r = {.golden = golden, .report = report, .next = golden->text.bytes};
    if (r.next && !read_head(&r)) {
        return false;
    }
    return r.has_version || mm_report_error(report, name, "this golden file is empty");
}

void cli_golden_free(cli_golden *golden) {
    cli_settings_free(&golden->settings);
    mm_buffer_free(&golden->input);
    mm_buffer_free(&golden->text);
}

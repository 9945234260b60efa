/* Running a golden file's options, to check it or to write it. */
#include "cli/common/world.h"
#include "cli/golden/compare.h"
#include "cli/golden/golden.h"
#include "cli/trace/tracer.h"
#include "vm/base/number.h"
#include "vm/base/text.h"

#include <inttypes.h>
#include <string.h>

static bool trace(const cli_golden *golden, const mm_program *program, cli_trace_sink *sink,
                  void *user, mm_report *report) {
    mm_world *world = NULL;
    const bool ran = cli_world_new(program, &golden->settings, &world, report) == CLI_OK &&
                     mm_world_input_text(world, mm_buffer_text(&golden->input), golden->input.size,
                                         golden->name, report) &&
                     cli_trace(world, &golden->request, cli_trace_plain, sink, user, report);
    mm_world_free(world);
    return ran;
}

/* ---- Checking ---- */

typedef struct checker {
    const cli_golden *golden;
    const mm_program *program;
    cli_cursor expected;
    const char *frame; /* the `time` line that was last matched, or NULL */
    mm_buffer *difference;
    mm_buffer decoded;
    bool differs;
} checker;

static void show_entry(mm_buffer *out, const char *text) {
    text += strspn(text, "\n");
    const size_t size = cli_entry_size(text);
    mm_buffer_append_text(out, size == 0 ? "    nothing more\n" : "");
    for (size_t i = 0; i < size; i++) {
        mm_buffer_append_text(out, i == 0 || text[i - 1] == '\n' ? "    " : "");
        mm_buffer_append_char(out, text[i]);
    }
    mm_buffer_append_text(out, size > 0 && text[size - 1] != '\n' ? "\n" : "");
}

static void show_difference(checker *c, const char *actual, uint32_t pc) {
    const mm_location in_golden = {.file = c->golden->name, .line = c->expected.line};
    const mm_location where =
        pc == MM_NO_INDEX ? in_golden : mm_program_locate(c->program, c->program->places.items[pc]);
    mm_report heading = {0};
    if (c->frame) {
        mm_report_at(&heading, MM_SEVERITY_ERROR, where, "the trace first differs here, at %.*s",
                     (int)strcspn(c->frame, "\n"), c->frame);
    } else {
        mm_report_at(&heading, MM_SEVERITY_ERROR, where, "the trace differs from its start");
    }
    mm_buffer_printf(c->difference, "%s  expected (line %zu of the golden file):\n",
                     mm_report_text(&heading), c->expected.line);
    mm_buffer_free(&heading.text);
    show_entry(c->difference, c->expected.text);
    mm_buffer_append_text(c->difference, "  found:\n");
    show_entry(c->difference, actual);
    c->differs = true;
}

static bool check_entry(const mm_buffer *entry, uint32_t pc, void *user) {
    checker *c = user;
    const char *line = c->expected.text + strspn(c->expected.text, " \t");
    /* Reading the golden file made its no-break spaces plain, so the trace is read the same way. */
    mm_buffer_clear(&c->decoded);
    mm_text_decode(entry->bytes, entry->size, NULL, &c->decoded, NULL);
    if (!cli_take_entry(&c->expected, mm_buffer_text(&c->decoded))) {
        show_difference(c, entry->bytes, pc);
    } else if (strncmp(line, "time", strlen("time")) == 0) {
        c->frame = line;
    }
    return !c->differs;
}

bool cli_golden_check(const cli_golden *golden, const mm_program *program, mm_buffer *difference,
                      mm_report *report) {
    checker c = {.golden = golden,
                 .program = program,
                 .expected = {golden->trace, golden->first_trace_line},
                 .difference = difference};
    const bool ran = trace(golden, program, check_entry, &c, report);
    mm_buffer_free(&c.decoded);
    if (!ran) {
        return false;
    }
    if (!c.differs && *c.expected.text != '\0') {
        show_difference(&c, "", MM_NO_INDEX);
    }
    return !c.differs;
}

/* ---- Writing ---- */

static void write_events(mm_buffer *out, const char *input) {
    for (input += strspn(input, " \t\n"); *input != '\0'; input += strspn(input, " \t\n")) {
        size_t size = strcspn(input, "\n");
        while (strchr(" \t", input[size - 1])) {
            size--;
        }
        mm_buffer_append_text(out, "input ");
        mm_buffer_append(out, input, size);
        mm_buffer_append_char(out, '\n');
        input += size;
    }
}

static void write_head(const cli_golden *golden, mm_buffer *out) {
    const cli_settings *settings = &golden->settings;
    mm_buffer_printf(out, "motionmachine golden %d\n--time %s\n%s", CLI_GOLDEN_VERSION,
                     golden->request.times ? golden->request.times : "0",
                     golden->request.steps ? "--steps\n" : "");
    for (size_t i = 0; i < settings->sets.count; i++) {
        const cli_set *set = &settings->sets.items[i];
        mm_buffer_printf(out, "--set %.*s=%s\n", (int)set->name_size, set->name,
                         mm_number_exact(set->value).text);
    }
    if (settings->has_seed) {
        mm_buffer_printf(out, "--seed %" PRIu64 "\n", settings->seed);
    }
    write_events(out, mm_buffer_text(&golden->input));
    mm_buffer_append_char(out, '\n');
}

typedef struct writer {
    mm_buffer *out;
    uint64_t most_bytes;
} writer;

static bool write_entry(const mm_buffer *entry, uint32_t pc, void *user) {
    (void)pc;
    const writer *w = user;
    mm_buffer_append(w->out, entry->bytes, entry->size);
    return !w->out->failed && w->out->size <= w->most_bytes;
}

bool cli_golden_write(const cli_golden *golden, const mm_program *program, mm_buffer *out,
                      mm_report *report) {
    const mm_limits *limits = &golden->settings.limits;
    writer w = {out, limits->most[MM_LIMIT_SOURCE]};
    write_head(golden, out);
    if (!trace(golden, program, write_entry, &w, report)) {
        return false;
    }
    if (out->size > w.most_bytes) { /* it could not be read back */
        return mm_report_error(report, NULL, "the golden file would be %s",
                               mm_limit_message(limits, MM_LIMIT_SOURCE).text);
    }
    return !out->failed || mm_report_no_memory(report);
}

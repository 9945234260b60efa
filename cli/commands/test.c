/* mm test */
#include "cli/common/console.h"
#include "cli/common/source.h"
#include "cli/golden/golden.h"
#include "cli/golden/search.h"
#include "cli/marking/marking.h"
#include "formats/files/output.h"
#include "vm/base/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct test_options {
    cli_trace_request request;
    bool update;
    cli_marking marking;
    const char *by; /* as it was typed, or NULL */
} test_options;

typedef struct tester {
    const cli_call *call;
    const test_options *options;
    bool has_trace_options; /* they replace those of the golden file */
    mm_report report;
    mm_buffer difference;
    size_t passed;
    size_t failed;
} tester;

static bool read_golden(tester *t, const char *path, cli_golden *golden) {
    const cli_settings *settings = &t->call->settings;
    mm_buffer bytes = {0};
    const bool read =
        cli_read_file(path, &settings->limits, MM_LIMIT_SOURCE, &bytes, &t->report) &&
        cli_golden_read(golden, mm_buffer_text(&bytes), bytes.size, path, settings, &t->report);
    mm_buffer_free(&bytes);
    return read;
}

/* Gives `golden` the options of the command line. */
static bool start_golden(tester *t, const char *path, cli_golden *golden) {
    const cli_settings *given = &t->call->settings;
    *golden = (cli_golden){.name = given->input ? given->input : path,
                           .request = t->options->request,
                           .settings = *given};
    golden->settings.input = NULL;
    golden->settings.sets = (cli_sets){0};
    for (size_t i = 0; i < given->sets.count; i++) {
        if (!mm_array_push(&golden->settings.sets, given->sets.items[i])) {
            return mm_report_no_memory(&t->report);
        }
    }
    return !given->input || (cli_read_file(given->input, &given->limits, MM_LIMIT_SOURCE,
                                           &golden->text, &t->report) &&
                             mm_text_decode(mm_buffer_text(&golden->text), golden->text.size,
                                            given->input, &golden->input, &t->report));
}

static bool save_golden(tester *t, const char *path, const cli_golden *golden,
                        const mm_program *program) {
    mm_buffer text = {0};
    bool saved = cli_golden_write(golden, program, &text, &t->report);
    if (saved) {
        cli_catch_interrupts();
        saved = mm_output_save(path, text.bytes, text.size, &t->report);
        cli_release_interrupts();
    }
    mm_buffer_free(&text);
    return saved;
}

static bool update(tester *t, const char *path, const mm_program *program, cli_paths *inputs) {
    const char *input = t->call->settings.input;
    if (input && !cli_paths_add(inputs, input)) {
        return mm_report_no_memory(&t->report);
    }
    cli_golden golden = {0};
    const bool afresh = t->has_trace_options || access(path, F_OK) != 0;
    const bool known = afresh ? start_golden(t, path, &golden) : read_golden(t, path, &golden);
    if (!known && !afresh) {
        mm_report_at(&t->report, MM_SEVERITY_NOTE, (mm_location){.file = path},
                     "to write it afresh, give trace options, such as --time 0");
    }
    const bool saved = known && cli_check_output(path, inputs, &t->report) &&
                       save_golden(t, path, &golden, program);
    cli_golden_free(&golden);
    return saved;
}

static bool check(tester *t, const char *path, const mm_program *program) {
    cli_golden golden = {0};
    const bool passed = read_golden(t, path, &golden) &&
                        cli_golden_check(&golden, program, &t->difference, &t->report);
    cli_golden_free(&golden);
    return passed;
}

static bool test_program(tester *t, const char *golden, const char *path) {
    cli_paths inputs = {0};
    mm_program *program = cli_open_program(path, &t->call->settings.limits, &inputs, &t->report);
    const bool passed = program && (t->options->update ? update(t, golden, program, &inputs)
                                                       : check(t, golden, program));
    mm_program_free(program);
    cli_paths_free(&inputs);
    return passed;
}

static void conclude(tester *t, const char *name, bool passed) {
    const char *success = t->options->update ? "wrote" : "ok";
    cli_blank_controls(&t->difference);
    printf("%-5s %s\n%s", passed ? success : "FAIL", name, mm_buffer_text(&t->difference));
    cli_print_report(&t->report);
    mm_buffer_clear(&t->difference);
    t->passed += passed;
    t->failed += !passed;
}

static void test_golden(tester *t, const char *golden) {
    mm_buffer program = {0};
    const bool passed =
        cli_find_program(golden, &program)
            ? test_program(t, golden, program.bytes)
            : mm_report_error(&t->report, golden, "no .mm or .mmb of this name lies beside it");
    conclude(t, golden, passed);
    mm_buffer_free(&program);
}

/* For a program whose own golden file is to be written. */
static void test_first(tester *t, const char *program) {
    mm_buffer golden = {0};
    mm_buffer_append(&golden, program, cli_stem_size(program));
    mm_buffer_append_text(&golden, ".golden");
    if (golden.failed) {
        conclude(t, program, mm_report_no_memory(&t->report));
    } else {
        conclude(t, golden.bytes, test_program(t, golden.bytes, program));
    }
    mm_buffer_free(&golden);
}

/* A call such as `mm test ref.golden answer.mm` wants one held against the other. Writing a golden
 * file from the answer would only make it pass against itself. */
static void fail_untested(tester *t, const char *path) {
    const char *first = t->call->files[0];
    if (path == first && t->call->file_count == 1) {
        mm_report_error(&t->report, path,
                        "no golden test was found; 'mm test --update NAME.mm' writes one");
        return;
    }
    const char *other = path == first ? t->call->files[1] : first;
    mm_buffer program = {0};
    const bool is_golden = cli_has_extension(other, ".golden");
    const bool is_known = is_golden && cli_find_program(other, &program);
    mm_report_error(&t->report, path,
                    "no golden test was found, and each tests only the program of its own name; to "
                    "compare two programs, run 'mm test --against %s %s'",
                    is_known ? program.bytes : "REF.mm", path);
    mm_buffer_free(&program);
}

static void test_all(tester *t, const char *path) {
    const bool is_folder = cli_is_folder(path);
    cli_paths goldens = {0};
    if (!cli_find_goldens(path, &goldens, &t->report)) {
        conclude(t, path, false);
    } else if (goldens.count == 0 && t->options->update && !is_folder) {
        test_first(t, path);
    } else if (goldens.count == 0) {
        fail_untested(t, path);
        conclude(t, path, false);
    }
    for (size_t i = 0; i < goldens.count; i++) {
        if (is_folder) {
            test_golden(t, goldens.items[i]);
        } else {
            conclude(t, goldens.items[i], test_program(t, goldens.items[i], path));
        }
    }
    cli_paths_free(&goldens);
}

static void test_path(tester *t, const char *path) {
    if (cli_has_extension(path, ".golden") && !cli_is_folder(path)) {
        test_golden(t, path);
    } else if (access(path, F_OK) != 0) {
        conclude(t, path, mm_report_error(&t->report, path, "cannot read it: %s", strerror(errno)));
    } else if (t->has_trace_options) {
        test_first(t, path);
    } else {
        test_all(t, path);
    }
}

static cli_status check_call(const tester *t) {
    if (t->has_trace_options && !t->options->update) {
        return cli_wrong_call(t->call, "trace options go with --update; a test is run with the "
                                       "options in its golden file");
    }
    for (size_t i = 0; i < t->call->file_count && t->has_trace_options; i++) {
        if (cli_is_folder(t->call->files[i])) {
            return cli_wrong_call(t->call,
                                  "trace options would replace those of every test in the folder "
                                  "'%s'; name the programs instead",
                                  t->call->files[i]);
        }
    }
    return CLI_OK;
}

static cli_status mark(const cli_call *call) {
    const test_options *options = call->options;
    cli_marking marking = options->marking;
    if (!marking.reference) {
        return cli_wrong_call(call, "--by and --json go with --against REF.mm");
    }
    if (options->update || options->request.steps) {
        return cli_wrong_call(call, "--against uses no golden file, and so takes no %s",
                              options->update ? "--update" : "--steps");
    }
    if (cli_has_extension(marking.reference, ".golden")) {
        return cli_wrong_call(call, "--against takes the reference program, not its golden file");
    }
    marking.times = options->request.times;
    marking.by = options->by && strcmp(options->by, "joints") == 0 ? CLI_BY_JOINTS : CLI_BY_SHAPES;
    return cli_mark(call, &marking);
}

static cli_status run(const cli_call *call) {
    const test_options *options = call->options;
    if (options->marking.reference || options->marking.json || options->by) {
        return mark(call);
    }
    const cli_settings *settings = &call->settings;
    tester t = {.call = call,
                .options = options,
                .has_trace_options = options->request.times || options->request.steps ||
                                     settings->sets.count > 0 || settings->has_seed ||
                                     settings->input};
    if (check_call(&t) != CLI_OK) {
        return CLI_WRONG_CALL;
    }
    for (size_t i = 0; i < call->file_count; i++) {
        test_path(&t, call->files[i]);
    }
    printf("%zu %s, %zu failed\n", t.passed, options->update ? "written" : "passed", t.failed);
    mm_buffer_free(&t.report.text);
    mm_buffer_free(&t.difference);
    return t.failed == 0 ? CLI_OK : CLI_FAULT;
}

static const char *read_criterion(const char *text, void *place) {
    *(const char **)place = text;
    return strcmp(text, "shapes") == 0 || strcmp(text, "joints") == 0 ? NULL : "shapes or joints";
}

static const cli_option option_table[] = {
    {"--update", NULL, NULL, cli_read_flag, offsetof(test_options, update),
     "write the golden files instead"},
    CLI_TRACE_OPTIONS,
    {"--against", NULL, "REF.mm", cli_read_path, offsetof(test_options, marking.reference),
     "compare each program with this one instead"},
    {"--by", NULL, "shapes|joints", read_criterion, offsetof(test_options, by),
     "what --against compares (default: shapes)"},
    {"--json", NULL, NULL, cli_read_flag, offsetof(test_options, marking.json),
     "with --against, print one JSON object a program"},
    {0},
};

const cli_command cli_test_command = {
    .name = "mm test",
    .operands = "PATH...",
    .summary = "compare programs with their golden traces, or with a reference",
    .details =
        "PATH is a program, a golden file, or a folder to search. NAME.golden and\n"
        "NAME.CASE.golden each hold a trace of NAME.mm and the options that made it.\n"
        "--update keeps those options, unless others are given.\n"
        "\n--against marks answers to an exercise: they must have the same solids or joints\n"
        "in the same places, by default at eight times across the reference's duration.\n"
        "\nExamples:\n"
        "  mm test --update arm.mm --time 0,0.5 --steps\n"
        "  mm test --update game.win.golden --time 20 --input win.txt\n"
        "  mm test .\n"
        "  mm test --against solution.mm answers/\n",
    .many_files = true,
    .shared = CLI_SHARES_WORLD,
    .options = option_table,
    .defaults = &(const test_options){.request = {0}},
    .defaults_size = sizeof(test_options),
    .run = run};

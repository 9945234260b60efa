/* Each allocation of the editor's analysis, the formatter and a host's files fails in turn. The job
 * must then fail, or give the right answer; and it must leak nothing. */
#include "grammar/assembler.h"
#include "grammar/editor/analysis.h"
#include "grammar/editor/formatter.h"
#include "tests/grammar/sources.h"
#include "tests/memory/heap.h"

static const char source[] = "include \"Part.mm\"\n"
                             "const list[] = 1, twice(2)\n"
                             "state best[2] = 0\n"
                             "shot 1 as k\n"
                             "color 1, 0, 0 # red\n"
                             "reach \"hand\", 1,1,1\n"
                             "arm  list[k]\n"
                             "end\n"
                             "end\n"
                             "rotate y\xc2\xa0"
                             "90\n"
                             "mesh rig = \"rig.gltf\"\n"
                             "atBone \"hip\"\n";
static const char rig[] = "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
                          "\"nodes\": [{\"name\": \"hip\"}]}";
static const char part[] =
    "func twice(n) = 2*n\n# An arm.\ndef arm a\nset a = a + 1\nhinge y a\njoint \"hand\"\nend";

/* Adds its answers to `digest`. False if it ran out of memory. */
typedef bool job(const mm_assembly_options *options, size_t *digest);

#define ADD(answer, part) ((answer) && (*digest = *digest * 31 + (answer)->part, true))

static bool ask(mm_analysis *analysis, size_t *digest) {
    const mm_text_position call = {6, 2};
    const mm_text_position operand = {6, 7};
    const mm_completions *words = mm_analysis_complete(analysis, "a.mm", operand);
    bool is_whole = ADD(words, list.count);
    const mm_completions *files =
        mm_analysis_complete(analysis, "./a.mm", (mm_text_position){0, 9});
    is_whole &= ADD(files, list.count);
    const mm_completions *bones = mm_analysis_complete(analysis, "a.mm", (mm_text_position){11, 8});
    assert_true(!bones || bones->list.count == 1);
    is_whole &= bones != NULL;
    const mm_signatures *signatures = mm_analysis_signatures(analysis, "a.mm", operand);
    is_whole &= ADD(signatures, list.count);
    const mm_file_ranges *uses = mm_analysis_references(analysis, "a.mm", call, true);
    is_whole &= ADD(uses, count);
    const mm_rename *rename = mm_analysis_rename(analysis, "a.mm", call, "limb");
    is_whole &= ADD(rename, places.count);
    const mm_outline *outline = mm_analysis_outline(analysis, "a.mm");
    is_whole &= ADD(outline, count);
    const mm_fold_ranges *folds = mm_analysis_folds(analysis, "a.mm");
    is_whole &= ADD(folds, count);
    const mm_swatches *swatches = mm_analysis_swatches(analysis, "a.mm");
    is_whole &= ADD(swatches, count);
    const mm_hover *hover = mm_analysis_hover(analysis, "a.mm", call);
    return ADD(hover, help[0]) && is_whole;
}

/* The VM says so as it does any other fault in a constant. */
static bool blames_memory(const mm_diagnostics *diagnostics) {
    return diagnostics->count > 0 && strstr(diagnostics->items[0].text, "out of memory");
}

static bool analyse(const mm_assembly_options *options, size_t *digest) {
    mm_analysis *analysis = mm_analyse("a.mm", options);
    const bool is_whole = analysis && !blames_memory(mm_analysis_diagnostics(analysis)) &&
                          ADD(mm_analysis_diagnostics(analysis), count) && ask(analysis, digest);
    mm_analysis_free(analysis);
    return is_whole;
}

static bool format(const mm_assembly_options *options, size_t *digest) {
    mm_buffer out = {0};
    const bool is_whole = mm_format_source(source, strlen(source), "a.mm", options, &out, NULL);
    *digest = out.size;
    mm_buffer_free(&out);
    return is_whole;
}

static const void *supply(const char *path, size_t *size, void *user) {
    (void)user;
    const char *text = strcmp(path, "a.mm") == 0 ? source : part;
    *size = text == source ? (size_t)(strstr(source, "mesh rig") - source) : strlen(text);
    return text;
}

static bool assemble(const mm_assembly_options *options, size_t *digest) {
    (void)options;
    mm_report *report = mm_report_new();
    mm_program *program = report ? mm_assemble_from("a.mm", supply, NULL, NULL, report) : NULL;
    const bool is_whole = ADD(program, code.count) && ADD(mm_report_message(report, 0), fix[0]);
    mm_program_free(program);
    mm_report_free(report);
    return is_whole;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    mm_file_set set = {0};
    assert_true(mm_file_set_put(&set, "a.mm", source, strlen(source)) &&
                mm_file_set_put(&set, "part.mm", part, strlen(part)) &&
                mm_file_set_put(&set, "rig.gltf", rig, strlen(rig)));
    const mm_file_host host = mm_file_set_host(&set);
    const mm_assembly_options options = {.files = &host};
    job *const jobs[] = {analyse, format, assemble};
    for (size_t i = 0; i < MM_COUNT_OF(jobs); i++) {
        size_t expected = 0;
        assert_true(jobs[i](&options, &expected));
        heap_tally tally = {.refused = 1};
        for (size_t granted = 0; tally.refused > 0; granted++) {
            size_t digest = 0;
            heap_watch(granted, 1);
            const bool is_whole = jobs[i](&options, &digest);
            tally = heap_end_watch();
            if (tally.leaked > 0 || (is_whole ? digest != expected : tally.refused == 0)) {
                fail_msg("job %zu went wrong, or leaked %zu, after %zu allocations", i,
                         tally.leaked, granted);
            }
        }
    }
    mm_file_set_free(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

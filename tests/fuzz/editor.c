/* The analysis, its questions, and the formatter. */
#include "grammar/editor/analysis.h"
#include "grammar/editor/formatter.h"
#include "tests/fuzz/fuzz.h"
#include "vm/format/layout.h"
#include "vm/maths/maths.h"

#define PATH "fuzz.mm"

enum {
    PLACES_ASKED = 6
};

static void require_forward(mm_text_range range) {
    fuzz_require(
        range.start.line < range.end.line ||
            (range.start.line == range.end.line && range.start.character <= range.end.character),
        "a range ends after it starts", "");
}

static void require_all_forward(const mm_file_ranges *ranges) {
    for (size_t i = 0; i < ranges->count; i++) {
        require_forward(ranges->items[i].range);
    }
}

static void ask_at(mm_analysis *analysis, mm_text_position at) {
    require_forward(mm_analysis_complete(analysis, PATH, at)->replaced);
    require_forward(mm_analysis_hover(analysis, PATH, at)->range);
    const mm_signatures *signatures = mm_analysis_signatures(analysis, PATH, at);
    fuzz_require(signatures->active == 0 || signatures->active < signatures->list.count,
                 "the active signature is one of the list", "");
    require_all_forward(mm_analysis_definitions(analysis, PATH, at));
    require_all_forward(mm_analysis_references(analysis, PATH, at, true));
    require_all_forward(&mm_analysis_rename(analysis, PATH, at, "side")->places);
}

static void ask(mm_analysis *analysis, const uint8_t *bytes, size_t size) {
    const mm_diagnostics *diagnostics = mm_analysis_diagnostics(analysis);
    for (size_t i = 0; i < diagnostics->count; i++) {
        require_forward(diagnostics->items[i].where.range);
    }
    const mm_outline *outline = mm_analysis_outline(analysis, PATH);
    for (size_t i = 0; i < outline->count; i++) {
        require_forward(outline->items[i].range);
    }
    mm_analysis_folds(analysis, PATH);
    mm_analysis_swatches(analysis, PATH);

    uint64_t seed = mm_checksum(bytes, size);
    for (size_t i = 0; i < PLACES_ASKED; i++) {
        const size_t offset = i == 0 ? size : mm_stir(++seed) % (size + 1);
        const mm_location where = mm_locate(NULL, (const char *)bytes, offset);
        ask_at(analysis, (mm_text_position){(uint32_t)where.line - 1, (uint32_t)where.column - 1});
    }
    ask_at(analysis, (mm_text_position){UINT32_MAX, UINT32_MAX});
}

/* Its instructions, or nothing if it has errors. */
static mm_buffer code_of(const void *source, size_t size) {
    mm_buffer code = {0};
    mm_program *program = fuzz_assemble(source, size, NULL);
    for (size_t i = 0; program && i < program->code.count; i++) {
        const mm_instruction *at = &program->code.items[i];
        mm_buffer_printf(&code, "%u %u %u\n", at->op, at->count, at->immediate);
    }
    mm_program_free(program);
    return code;
}

static void format(const uint8_t *bytes, size_t size, const mm_assembly_options *options) {
    mm_report report = {0};
    mm_buffer texts[2] = {0};
    const bool formatted = mm_format_source(bytes, size, PATH, options, &texts[0], &report);
    fuzz_require_reported(formatted, &report);
    if (formatted) {
        const char *once = mm_buffer_text(&texts[0]);
        fuzz_require(mm_format_source(once, texts[0].size, PATH, options, &texts[1], NULL),
                     "formatted text has no syntax error", once);
        fuzz_require_same(&texts[0], &texts[1], "formatting again changes nothing");
        mm_buffer before = code_of(bytes, size);
        mm_buffer after = code_of(once, texts[0].size);
        fuzz_require_same(&before, &after, "formatting keeps the program");
        mm_buffer_free(&before);
        mm_buffer_free(&after);
    }
    mm_buffer_free(&texts[0]);
    mm_buffer_free(&texts[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    mm_file_set files = {0};
    fuzz_require(mm_file_set_put(&files, PATH, bytes, size), "there is memory", "");
    const mm_file_host host = mm_file_set_host(&files);
    const mm_limits limits = fuzz_limits();
    const mm_assembly_options options = {.limits = &limits, .files = &host};
    mm_analysis *analysis = mm_analyse(PATH, &options);
    fuzz_require(analysis != NULL, "any text can be analysed", "");
    ask(analysis, bytes, size);
    mm_analysis_free(analysis);
    format(bytes, size, &options);
    mm_file_set_free(&files);
    return 0;
}

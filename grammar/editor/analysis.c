#include "grammar/editor/pairs.h"
#include "grammar/editor/preview.h"
#include "grammar/stages.h"
#include "grammar/syntax/syntax.h"

typedef struct input {
    mm_analysis *analysis;
    const char *path;
} input;

static void check(mm_assembly *assembly, void *state) {
    const input *in = state;
    mm_load_sources(assembly, in->path, NULL, 0);
    mm_node *statements = mm_parse(assembly);
    for (size_t i = 0; i < assembly->files.count; i++) {
        mm_pair_pushes(assembly, &assembly->files.items[i]);
    }
    mm_check(assembly, statements);
}

static void check_computed(mm_assembly *assembly, void *unused) {
    (void)unused;
    mm_check_computed(assembly);
}

/* A message that is not about a token is shown at the start of its file, or else of the main one.
 */
static mm_file_range place_message(mm_assembly *assembly, const mm_message *message,
                                   const char *main_path) {
    const uint32_t source = mm_source_at_path(assembly, message->file);
    if (source == MM_NO_INDEX) {
        return (mm_file_range){.path = main_path};
    }
    mm_text_range range = {0};
    if (message->end > 0) {
        const char *text = assembly->program->sources.items[source].text;
        const mm_place line = {source, (uint32_t)message->line, 1};
        range = (mm_text_range){mm_position_of(assembly, line, text + message->start),
                                mm_position_of(assembly, line, text + message->end)};
    }
    return mm_file_range_of(assembly, source, range);
}

static void list_diagnostics(mm_assembly *assembly, void *state) {
    const input *in = state;
    const mm_report *report = in->analysis->report;
    const char *main_path = mm_keep_text(assembly, in->path);
    for (size_t i = 0; i < report->messages.count; i++) {
        const mm_message *message = &report->messages.items[i];
        const mm_file_range where = place_message(assembly, message, main_path);
        const char *text = message->text;
        if (message->file && strcmp(message->file, where.path) != 0) {
            mm_buffer_printf(mm_phrase_start(assembly), "%s: %s", message->file, text);
            text = mm_keep_text(assembly, mm_phrase_text(assembly));
        }
        mm_append(assembly, &in->analysis->diagnostics,
                  (mm_diagnostic){message->severity, where, text, message->fix});
    }
}

mm_analysis *mm_analyse(const char *path, const mm_assembly_options *options) {
    mm_analysis *analysis = calloc(1, sizeof *analysis);
    if (!analysis) {
        return NULL;
    }
    mm_assembly *assembly = &analysis->assembly;
    mm_assembly_start(assembly, options);
    assembly->is_for_editor = true;
    assembly->options.print = NULL;
    assembly->options.progress = (mm_progress){0};
    input in = {analysis, path};
    analysis->is_checked = mm_attempt(assembly, check, &in);
    if (analysis->is_checked) {
        mm_preview_constants(analysis);
        mm_attempt(assembly, check_computed, NULL);
    }
    analysis->report = mm_report_new();
    if (!analysis->report || !mm_deliver_ranged_messages(assembly, analysis->report) ||
        !mm_attempt(assembly, list_diagnostics, &in)) {
        mm_analysis_free(analysis);
        return NULL;
    }
    return analysis;
}

void mm_analysis_free(mm_analysis *analysis) {
    if (!analysis) {
        return;
    }
    mm_assembly_release(&analysis->assembly);
    mm_report_free(analysis->report);
    mm_arena_free(&analysis->arena);
    free(analysis->diagnostics.items);
    free(analysis->completions.list.items);
    free(analysis->signatures.list.items);
    free(analysis->ranges.items);
    free(analysis->rename.places.items);
    free(analysis->outline.items);
    free(analysis->folds.items);
    free(analysis->swatches.items);
    free(analysis);
}

const mm_diagnostics *mm_analysis_diagnostics(const mm_analysis *analysis) {
    return &analysis->diagnostics;
}

static void confirm(const mm_question *question) {
    **(bool *const *)question->operand = true;
}

bool mm_analysis_has_file(mm_analysis *analysis, const char *path) {
    bool found = false;
    bool *const answer = &found;
    return mm_ask(analysis, path, (mm_text_position){0}, confirm, &answer) && found;
}

const char *mm_std_text(const char *path) {
    const size_t size = strlen(MM_STD_FOLDER);
    const mm_embedded *file = strncmp(path, MM_STD_FOLDER, size) == 0
                                  ? mm_embedded_find(mm_std_files, path + size)
                                  : NULL;
    return file ? file->bytes : NULL;
}

/* What the page's editor asks about the project. Each replies with JSON, or with null. */
#include "grammar/editor/analysis.h"
#include "grammar/editor/formatter.h"
#include "web/c/project.h"

#include <stdlib.h>

/* Positions are as in mm_text_position. */
WEB_EXPORT void web_complete(const char *path, uint32_t line, uint32_t character);
WEB_EXPORT void web_hover(const char *path, uint32_t line, uint32_t character);
WEB_EXPORT void web_signature(const char *path, uint32_t line, uint32_t character);
WEB_EXPORT void web_definition(const char *path, uint32_t line, uint32_t character);

WEB_EXPORT void web_format(const char *path, const void *source, size_t size);
WEB_EXPORT void web_standard_file(const char *path);

static mm_analysis *analysis;
static uint64_t analysed_revision;

static bool analyse_from(const char *root, const char *path) {
    const web_project project = web_get_project();
    mm_analysis_free(analysis);
    analysis = mm_analyse(root, project.options);
    analysed_revision = project.revision;
    return analysis && mm_analysis_has_file(analysis, path);
}

/* A file that the main one does not include is analysed alone. */
static bool analyse(const char *path) {
    const web_project project = web_get_project();
    const bool is_current = analysis && analysed_revision == project.revision;
    return (is_current && mm_analysis_has_file(analysis, path)) ||
           analyse_from(project.main, path) || analyse_from(path, path);
}

/* Starts the reply: an object with that range, or else null. */
static mm_buffer *open_reply(const mm_text_range *range) {
    mm_buffer *out = web_reply();
    if (!range) {
        web_json_null(out, NULL);
        return NULL;
    }
    const double ends[] = {range->start.line, range->start.character, range->end.line,
                           range->end.character};
    web_json_open(out, NULL, '{');
    web_json_numbers(out, "range", ends, MM_COUNT_OF(ends));
    return out;
}

/* As CodeMirror names them. */
static const char *const WORD_CLASSES[] = {
    [MM_WORD_KEYWORD] = "keyword",   [MM_WORD_INSTRUCTION] = "method",
    [MM_WORD_FUNCTION] = "function", [MM_WORD_CONSTANT] = "constant",
    [MM_WORD_VARIABLE] = "variable", [MM_WORD_LOCAL] = "variable",
    [MM_WORD_FIELD] = "property",    [MM_WORD_ACTOR] = "class",
    [MM_WORD_HANDLER] = "keyword",   [MM_WORD_ASSET] = "constant",
    [MM_WORD_KEY] = "enum",          [MM_WORD_FILE] = "text"};

void web_complete(const char *path, uint32_t line, uint32_t character) {
    const mm_text_position at = {line, character};
    const mm_completions *found = analyse(path) ? mm_analysis_complete(analysis, path, at) : NULL;
    mm_buffer *out = open_reply(found && found->list.count > 0 ? &found->replaced : NULL);
    if (!out) {
        return;
    }
    web_json_open(out, "options", '[');
    for (size_t i = 0; i < found->list.count; i++) {
        const mm_completion *option = &found->list.items[i];
        web_json_open(out, NULL, '{');
        web_json_string(out, "label", option->label);
        web_json_string(out, "kind", WORD_CLASSES[option->word_class]);
        web_json_string(out, "detail", option->detail);
        web_json_string(out, "help", option->help);
        web_json_close(out, '}');
    }
    web_json_close(out, ']');
    web_json_close(out, '}');
}

void web_hover(const char *path, uint32_t line, uint32_t character) {
    const mm_text_position at = {line, character};
    const mm_hover *found = analyse(path) ? mm_analysis_hover(analysis, path, at) : NULL;
    const bool has_words = found && (*found->code || *found->help || *found->facts);
    mm_buffer *out = open_reply(has_words ? &found->range : NULL);
    if (out) {
        web_json_string(out, "signature", found->code);
        web_json_string(out, "help", found->help);
        web_json_string(out, "facts", found->facts);
        web_json_close(out, '}');
    }
}

void web_signature(const char *path, uint32_t line, uint32_t character) {
    const mm_text_position at = {line, character};
    const mm_signatures *found = analyse(path) ? mm_analysis_signatures(analysis, path, at) : NULL;
    mm_buffer *out = web_reply();
    if (!found || found->list.count == 0) {
        web_json_null(out, NULL);
        return;
    }
    const mm_signature *signature = &found->list.items[found->active];
    web_json_open(out, NULL, '{');
    web_json_string(out, "label", signature->label);
    web_json_string(out, "help", signature->help);
    if (signature->active_operand < signature->operand_count) {
        const mm_label_span active = signature->operands[signature->active_operand];
        web_json_open(out, "active", '{');
        web_json_count(out, "from", active.start);
        web_json_count(out, "to", active.end);
        web_json_close(out, '}');
    } else {
        web_json_null(out, "active");
    }
    web_json_close(out, '}');
}

void web_definition(const char *path, uint32_t line, uint32_t character) {
    const mm_text_position at = {line, character};
    const mm_file_ranges *found =
        analyse(path) ? mm_analysis_definitions(analysis, path, at) : NULL;
    char *file = found && found->count > 0 ? mm_path_normalise(found->items[0].path) : NULL;
    mm_buffer *out = open_reply(file ? &found->items[0].range : NULL);
    if (out) {
        web_json_string(out, "file", file);
        web_json_close(out, '}');
    }
    free(file);
}

void web_format(const char *path, const void *source, size_t size) {
    mm_buffer text = {0};
    const bool is_formatted =
        mm_format_source(source, size, path, web_get_project().options, &text, NULL);
    web_json_string(web_reply(), NULL, is_formatted ? mm_buffer_text(&text) : NULL);
    mm_buffer_free(&text);
}

void web_standard_file(const char *path) {
    web_json_string(web_reply(), NULL, mm_std_text(path));
}

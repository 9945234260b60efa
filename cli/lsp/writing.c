/* Help with what is being typed. */
#include "cli/lsp/requests.h"
#include "grammar/editor/formatter.h"

#include <stdio.h>

static void add_unless_empty(cJSON *object, const char *name, const char *text) {
    if (*text != '\0') {
        cJSON_AddStringToObject(object, name, text);
    }
}

void lsp_complete(lsp_request *request) {
    /* The protocol's CompletionItemKind. */
    static const int kinds[] = {
        [MM_WORD_KEYWORD] = 14,  [MM_WORD_INSTRUCTION] = 2, [MM_WORD_FUNCTION] = 3,
        [MM_WORD_CONSTANT] = 21, [MM_WORD_VARIABLE] = 6,    [MM_WORD_LOCAL] = 6,
        [MM_WORD_FIELD] = 5,     [MM_WORD_ACTOR] = 7,       [MM_WORD_HANDLER] = 23,
        [MM_WORD_ASSET] = 12,    [MM_WORD_KEY] = 20,        [MM_WORD_FILE] = 17};
    const mm_completions *completions =
        mm_analysis_complete(request->analysis, request->document->path, request->at);
    if (!lsp_has_answer(request, completions)) {
        return;
    }
    request->result = cJSON_CreateObject();
    cJSON_AddFalseToObject(request->result, "isIncomplete");
    cJSON *items = cJSON_AddArrayToObject(request->result, "items");
    for (size_t i = 0; i < completions->list.count; i++) {
        const mm_completion *completion = &completions->list.items[i];
        cJSON *item = lsp_append(items);
        char order[24];
        snprintf(order, sizeof order, "%06zu", i);
        cJSON_AddStringToObject(item, "label", completion->label);
        cJSON_AddNumberToObject(item, "kind", kinds[completion->word_class]);
        cJSON_AddStringToObject(item, "sortText", order);
        add_unless_empty(item, "detail", completion->detail);
        add_unless_empty(item, "documentation", completion->help);
        if (completion->word_class == MM_WORD_FILE) { /* an editor finds where a mere word starts */
            cJSON *edit = cJSON_AddObjectToObject(item, "textEdit");
            lsp_add_range(edit, "range", completions->replaced);
            cJSON_AddStringToObject(edit, "newText", completion->label);
        }
    }
}

void lsp_signature_help(lsp_request *request) {
    const mm_signatures *signatures =
        mm_analysis_signatures(request->analysis, request->document->path, request->at);
    if (!lsp_has_answer(request, signatures) || signatures->list.count == 0) {
        return;
    }
    request->result = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(request->result, "signatures");
    for (size_t i = 0; i < signatures->list.count; i++) {
        const mm_signature *signature = &signatures->list.items[i];
        cJSON *item = lsp_append(list);
        cJSON_AddStringToObject(item, "label", signature->label);
        add_unless_empty(item, "documentation", signature->help);
        cJSON_AddNumberToObject(item, "activeParameter", (double)signature->active_operand);
        cJSON *parameters = cJSON_AddArrayToObject(item, "parameters");
        for (size_t j = 0; j < signature->operand_count; j++) {
            cJSON *span = cJSON_AddArrayToObject(lsp_append(parameters), "label");
            cJSON_AddItemToArray(span,
                                 span ? cJSON_CreateNumber(signature->operands[j].start) : NULL);
            cJSON_AddItemToArray(span,
                                 span ? cJSON_CreateNumber(signature->operands[j].end) : NULL);
        }
    }
    cJSON_AddNumberToObject(request->result, "activeSignature", (double)signatures->active);
    cJSON_AddNumberToObject(request->result, "activeParameter",
                            (double)signatures->list.items[signatures->active].active_operand);
}

/* A comment is someone's text, and must not become a link or a picture. */
static void append_paragraph(mm_buffer *out, const char *text, bool is_markdown) {
    mm_buffer_append_text(out, out->size > 0 && *text != '\0' ? "\n\n" : "");
    for (; *text != '\0'; text++) {
        if (is_markdown) {
            mm_buffer_append_text(out, *text == '\n'                    ? "  "
                                       : strchr("\\`*_[]<>#|~&", *text) ? "\\"
                                                                        : "");
        }
        mm_buffer_append_char(out, *text);
    }
}

void lsp_hover(lsp_request *request) {
    const mm_hover *hover =
        mm_analysis_hover(request->analysis, request->document->path, request->at);
    if (!lsp_has_answer(request, hover) || (*hover->code == '\0' && *hover->facts == '\0')) {
        return;
    }
    const bool is_markdown = request->takes_markdown;
    const bool is_fenced = is_markdown && *hover->code != '\0';
    mm_buffer text = {0};
    mm_buffer_printf(&text, "%s%s%s", is_fenced ? "```motionmachine\n" : "", hover->code,
                     is_fenced ? "\n```" : "");
    append_paragraph(&text, hover->help, is_markdown);
    append_paragraph(&text, hover->facts, is_markdown);
    request->result = cJSON_CreateObject();
    cJSON *contents = cJSON_AddObjectToObject(request->result, "contents");
    cJSON_AddStringToObject(contents, "kind", is_markdown ? "markdown" : "plaintext");
    cJSON_AddStringToObject(contents, "value", mm_buffer_text(&text));
    lsp_add_range(request->result, "range", hover->range);
    request->workspace->lacks_memory |= text.failed;
    mm_buffer_free(&text);
}

/* ---- Formatting ---- */

static size_t line_end_size(const char *end) {
    return *end == '\0' ? 0 : end[0] == '\r' && end[1] == '\n' ? 2 : 1;
}

/* Formatting keeps the lines, so each that changes is an edit, and the cursor stays in its own. */
static void append_line_edits(cJSON *edits, const char *old, char *new) {
    for (uint32_t line = 0; *old != '\0'; line++) {
        const size_t old_size = strcspn(old, "\r\n");
        const size_t new_size = strcspn(new, "\r\n");
        const size_t new_end = line_end_size(new + new_size);
        const size_t size = new_size + (old[old_size] == '\0' ? new_end : 0);
        if (size != old_size || memcmp(old, new, size) != 0) {
            const char after = new[size];
            new[size] = '\0';
            lsp_append_edit(
                edits, (mm_text_range){{line, 0}, {line, (uint32_t)mm_utf16_size(old, old_size)}},
                new);
            new[size] = after;
        }
        old += old_size + line_end_size(old + old_size);
        new += new_size + new_end;
    }
}

/* After a syntax error there are no edits; the error is on show already. */
void lsp_format(lsp_request *request) {
    lsp_workspace *workspace = request->workspace;
    const char *path = request->document->path;
    mm_buffer old = {0};
    mm_buffer new = {0};
    workspace->lacks_memory |= mm_files_read(&workspace->files, path, UINT64_MAX, &old) != 0;
    if (!workspace->lacks_memory &&
        mm_format_source(old.bytes, old.size, path, &workspace->options, &new, NULL)) {
        request->result = cJSON_CreateArray();
        append_line_edits(request->result, mm_buffer_text(&old),
                          new.bytes ? new.bytes : (char[]){""});
    }
    mm_buffer_free(&new);
    mm_buffer_free(&old);
}

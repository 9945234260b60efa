/* Errors and warnings, and their quick fixes. */
#include "cli/lsp/requests.h"

static cJSON *append_diagnostic(cJSON *array, const mm_diagnostic *diagnostic) {
    cJSON *added = lsp_append(array);
    lsp_add_range(added, "range", diagnostic->where.range);
    cJSON_AddNumberToObject(added, "severity", diagnostic->severity == MM_SEVERITY_ERROR ? 1 : 2);
    cJSON_AddStringToObject(added, "source", "mm");
    cJSON_AddStringToObject(added, "message", diagnostic->text);
    return added;
}

static void add_note(cJSON *diagnostic, const char *uri, const mm_diagnostic *note) {
    cJSON *notes = cJSON_GetObjectItemCaseSensitive(diagnostic, "relatedInformation");
    cJSON *added =
        lsp_append(notes ? notes : cJSON_AddArrayToObject(diagnostic, "relatedInformation"));
    cJSON *location = cJSON_AddObjectToObject(added, "location");
    cJSON_AddStringToObject(location, "uri", uri);
    lsp_add_range(location, "range", note->where.range);
    cJSON_AddStringToObject(added, "message", note->text);
}

/* A file that is in several programs gets the messages of one: if it is open, the one that answers
 * for it; or else the first. `files` has those of earlier programs. */
static void add_program(lsp_workspace *workspace, const mm_analysis *analysis, cJSON *files) {
    const mm_diagnostics *diagnostics = mm_analysis_diagnostics(analysis);
    cJSON *own = cJSON_CreateObject();
    cJSON *last = NULL;
    for (size_t i = 0; i < diagnostics->count; i++) {
        const mm_diagnostic *diagnostic = &diagnostics->items[i];
        const char *uri = lsp_uri_of(workspace, &diagnostic->where);
        if (diagnostic->severity == MM_SEVERITY_NOTE) {
            add_note(uri ? last : NULL, uri, diagnostic);
            continue;
        }
        lsp_document *document = lsp_find_open(workspace, uri);
        const bool is_taken = !uri || cJSON_GetObjectItemCaseSensitive(files, uri) ||
                              (document && lsp_analysis_for(workspace, document) != analysis);
        cJSON *list = cJSON_GetObjectItemCaseSensitive(own, uri);
        last = is_taken
                   ? NULL
                   : append_diagnostic(list ? list : cJSON_AddArrayToObject(own, uri), diagnostic);
    }
    while (own && own->child && files) {
        cJSON_AddItemToArray(files, cJSON_DetachItemViaPointer(own, own->child)); /* with its key */
    }
    cJSON_Delete(own);
}

cJSON *lsp_gather_diagnostics(lsp_workspace *workspace) {
    cJSON *files = cJSON_CreateObject();
    for (size_t i = 0; i < workspace->documents.count; i++) {
        lsp_document *document = workspace->documents.items[i];
        const mm_analysis *analysis = document->uri ? lsp_analysis_for(workspace, document) : NULL;
        if (analysis) {
            add_program(workspace, analysis, files);
        }
        if (analysis && !cJSON_GetObjectItemCaseSensitive(files, document->uri)) {
            cJSON_AddArrayToObject(files, document->uri);
        }
    }
    return files;
}

static bool is_before(mm_text_position a, mm_text_position b) {
    return a.line != b.line ? a.line < b.line : a.character < b.character;
}

static void append_fix(lsp_request *request, const mm_diagnostic *diagnostic) {
    mm_buffer title = {0};
    mm_buffer_printf(&title, "Change to %s", diagnostic->fix);
    cJSON *action = lsp_append(request->result);
    cJSON_AddStringToObject(action, "title", mm_buffer_text(&title));
    cJSON_AddStringToObject(action, "kind", "quickfix");
    cJSON_AddTrueToObject(action, "isPreferred");
    append_diagnostic(cJSON_AddArrayToObject(action, "diagnostics"), diagnostic);
    cJSON *changes = cJSON_AddObjectToObject(cJSON_AddObjectToObject(action, "edit"), "changes");
    lsp_append_edit(cJSON_AddArrayToObject(changes, request->document->uri),
                    diagnostic->where.range, diagnostic->fix);
    request->workspace->lacks_memory |= title.failed;
    mm_buffer_free(&title);
}

/* A cursor anywhere in a line gets its fixes; a selection, only those that it touches. */
void lsp_code_actions(lsp_request *request) {
    mm_text_range asked;
    if (!lsp_get_range(request->params, "range", &asked)) {
        lsp_refuse(request, LSP_INVALID_PARAMS, "the request has no range");
        return;
    }
    if (!is_before(asked.start, asked.end)) {
        asked = (mm_text_range){{asked.start.line, 0}, {asked.start.line, UINT32_MAX}};
    }
    request->result = cJSON_CreateArray();
    const mm_diagnostics *diagnostics = mm_analysis_diagnostics(request->analysis);
    for (size_t i = 0; i < diagnostics->count; i++) {
        const mm_diagnostic *diagnostic = &diagnostics->items[i];
        const mm_text_range range = diagnostic->where.range;
        if (diagnostic->fix && !is_before(range.end, asked.start) &&
            !is_before(asked.end, range.start) &&
            lsp_find_open(request->workspace, lsp_uri_of(request->workspace, &diagnostic->where)) ==
                request->document) {
            append_fix(request, diagnostic);
        }
    }
}

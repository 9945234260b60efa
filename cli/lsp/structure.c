/* A document's outline, folds and colours. */
#include "cli/lsp/requests.h"

static const char *const channels[] = {"red", "green", "blue", "alpha"};

void lsp_outline(lsp_request *request) {
    /* The protocol's SymbolKind. */
    static const int kinds[] = {
        [MM_WORD_INSTRUCTION] = 12, [MM_WORD_FUNCTION] = 12, [MM_WORD_CONSTANT] = 14,
        [MM_WORD_VARIABLE] = 13,    [MM_WORD_FIELD] = 8,     [MM_WORD_ACTOR] = 5,
        [MM_WORD_HANDLER] = 24,     [MM_WORD_ASSET] = 19};
    const mm_outline *outline = mm_analysis_outline(request->analysis, request->document->path);
    request->result = cJSON_CreateArray();
    cJSON *members = NULL;
    for (size_t i = 0; lsp_has_answer(request, outline) && i < outline->count; i++) {
        const mm_outline_entry *entry = &outline->items[i];
        cJSON *symbol = lsp_append(entry->is_member ? members : request->result);
        cJSON_AddStringToObject(symbol, "name", entry->name);
        cJSON_AddStringToObject(symbol, "detail", entry->detail);
        cJSON_AddNumberToObject(symbol, "kind", kinds[entry->word_class]);
        lsp_add_range(symbol, "range", entry->range);
        lsp_add_range(symbol, "selectionRange", entry->name_range);
        if (entry->word_class == MM_WORD_ACTOR) {
            members = cJSON_AddArrayToObject(symbol, "children");
        }
    }
}

void lsp_folds(lsp_request *request) {
    const mm_fold_ranges *folds = mm_analysis_folds(request->analysis, request->document->path);
    request->result = cJSON_CreateArray();
    for (size_t i = 0; lsp_has_answer(request, folds) && i < folds->count; i++) {
        cJSON *fold = lsp_append(request->result);
        cJSON_AddNumberToObject(fold, "startLine", folds->items[i].first_line);
        cJSON_AddNumberToObject(fold, "endLine", folds->items[i].last_line);
        if (folds->items[i].is_comment) {
            cJSON_AddStringToObject(fold, "kind", "comment");
        }
    }
}

void lsp_colors(lsp_request *request) {
    const mm_swatches *swatches = mm_analysis_swatches(request->analysis, request->document->path);
    request->result = cJSON_CreateArray();
    for (size_t i = 0; lsp_has_answer(request, swatches) && i < swatches->count; i++) {
        cJSON *information = lsp_append(request->result);
        lsp_add_range(information, "range", swatches->items[i].range);
        cJSON *color = cJSON_AddObjectToObject(information, "color");
        for (size_t j = 0; j < MM_COUNT_OF(channels); j++) {
            cJSON_AddNumberToObject(color, channels[j], swatches->items[i].rgba[j]);
        }
    }
}

void lsp_color_presentations(lsp_request *request) {
    mm_swatch swatch = {0};
    if (!lsp_get_range(request->params, "range", &swatch.range)) {
        lsp_refuse(request, LSP_INVALID_PARAMS, "the request has no range");
        return;
    }
    const mm_swatches *swatches = mm_analysis_swatches(request->analysis, request->document->path);
    for (size_t i = 0; lsp_has_answer(request, swatches) && i < swatches->count; i++) {
        if (memcmp(&swatches->items[i].range.start, &swatch.range.start,
                   sizeof swatch.range.start) == 0) {
            swatch.takes_alpha = swatches->items[i].takes_alpha;
            swatch.is_packed = swatches->items[i].is_packed;
        }
    }
    for (size_t i = 0; i < MM_COUNT_OF(channels); i++) {
        swatch.rgba[i] =
            cJSON_GetNumberValue(lsp_get(lsp_get(request->params, "color"), channels[i]));
    }
    mm_buffer text = {0};
    mm_swatch_spell(&swatch, &text);
    request->result = cJSON_CreateArray();
    cJSON_AddStringToObject(lsp_append(request->result), "label", mm_buffer_text(&text));
    request->workspace->lacks_memory |= text.failed;
    mm_buffer_free(&text);
}

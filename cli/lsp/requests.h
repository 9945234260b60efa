/* The answers to requests about one document. Each puts its result in `request->result`, or leaves
 * that NULL for the protocol's null. */
#ifndef MM_CLI_LSP_REQUESTS_H
#define MM_CLI_LSP_REQUESTS_H

#include "cli/lsp/json.h"
#include "cli/lsp/workspace.h"

typedef enum lsp_error {
    LSP_NO_ERROR,
    LSP_PARSE_ERROR = -32700,
    LSP_INVALID_REQUEST = -32600,
    LSP_METHOD_NOT_FOUND = -32601,
    LSP_INVALID_PARAMS = -32602,
    LSP_INTERNAL_ERROR = -32603,
    LSP_NOT_INITIALIZED = -32002,
    LSP_REQUEST_FAILED = -32803
} lsp_error;

typedef struct lsp_request {
    lsp_workspace *workspace;
    const cJSON *params;
    bool takes_markdown;
    lsp_document *document;
    mm_analysis *analysis;
    mm_text_position at; /* for a request that has a position */

    cJSON *result;
    lsp_error error;
    const char *why; /* goes with the error */
} lsp_request;

typedef void lsp_handler(lsp_request *request);

static inline void lsp_refuse(lsp_request *request, lsp_error error, const char *why) {
    request->error = error;
    request->why = why;
}

/* Whether the analysis gave an answer; if not, it ran out of memory. */
static inline bool lsp_has_answer(lsp_request *request, const void *answer) {
    request->workspace->lacks_memory |= !answer;
    return answer != NULL;
}

/* writing.c */
lsp_handler lsp_complete, lsp_signature_help, lsp_hover, lsp_format;

/* names.c */
lsp_handler lsp_definition, lsp_references, lsp_prepare_rename, lsp_rename;

/* structure.c */
lsp_handler lsp_outline, lsp_folds, lsp_colors, lsp_color_presentations;

/* diagnostics.c */
lsp_handler lsp_code_actions;

/* An object that has, under the URI of each file, its array of Diagnostics. Every open document is
 * there. The caller owns it. */
cJSON *lsp_gather_diagnostics(lsp_workspace *workspace);

#endif

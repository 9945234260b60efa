/* The protocol's small structures, to and from cJSON. Everything here, and in cJSON, accepts a NULL
 * object, so a writer goes on after an allocation fails, and the server asks once at the end. */
#ifndef MM_CLI_LSP_JSON_H
#define MM_CLI_LSP_JSON_H

#include "grammar/editor/analysis.h"

#include <cJSON.h>

/* From now on, notices when cJSON runs out of memory. */
void lsp_json_start(void);

/* Whether it has since the last call. */
bool lsp_json_ran_out(void);

/* The member at a path such as "textDocument.uri"; NULL if it is absent. */
const cJSON *lsp_get(const cJSON *object, const char *path);

/* NULL if that member is no string. */
const char *lsp_get_string(const cJSON *object, const char *path);

/* False if it is no position. */
bool lsp_get_position(const cJSON *object, const char *path, mm_text_position *position);
bool lsp_get_range(const cJSON *object, const char *path, mm_text_range *range);

/* Appends an empty object to an array, and gives it. */
cJSON *lsp_append(cJSON *array);

void lsp_add_range(cJSON *object, const char *name, mm_text_range range);

/* Appends a TextEdit. */
void lsp_append_edit(cJSON *array, mm_text_range range, const char *text);

#endif

#include "cli/lsp/json.h"

/* cJSON's allocator is the whole process's, and so is this. */
static bool has_run_out;

static void *allocate(size_t size) {
    void *memory = malloc(size);
    has_run_out |= !memory;
    return memory;
}

void lsp_json_start(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
}

bool lsp_json_ran_out(void) {
    const bool had = has_run_out;
    has_run_out = false;
    return had;
}

const cJSON *lsp_get(const cJSON *object, const char *path) {
    while (*path != '\0') {
        const size_t size = strcspn(path, ".");
        const cJSON *member = object && cJSON_IsObject(object) ? object->child : NULL;
        while (member &&
               (strncmp(member->string, path, size) != 0 || member->string[size] != '\0')) {
            member = member->next;
        }
        object = member;
        path += size + (path[size] == '.');
    }
    return object;
}

const char *lsp_get_string(const cJSON *object, const char *path) {
    return cJSON_GetStringValue(lsp_get(object, path));
}

static bool get_count(const cJSON *object, const char *path, uint32_t *count) {
    const cJSON *number = lsp_get(object, path);
    if (!number || !cJSON_IsNumber(number) || !(number->valuedouble >= 0)) {
        return false;
    }
    *count = number->valuedouble < INT32_MAX ? (uint32_t)number->valuedouble : INT32_MAX;
    return true;
}

bool lsp_get_position(const cJSON *object, const char *path, mm_text_position *position) {
    return get_count(lsp_get(object, path), "line", &position->line) &&
           get_count(lsp_get(object, path), "character", &position->character);
}

bool lsp_get_range(const cJSON *object, const char *path, mm_text_range *range) {
    return lsp_get_position(lsp_get(object, path), "start", &range->start) &&
           lsp_get_position(lsp_get(object, path), "end", &range->end);
}

cJSON *lsp_append(cJSON *array) {
    cJSON *object = array ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(array, object);
    return object;
}

static void add_position(cJSON *object, const char *name, mm_text_position position) {
    cJSON *added = cJSON_AddObjectToObject(object, name);
    cJSON_AddNumberToObject(added, "line", position.line);
    cJSON_AddNumberToObject(added, "character", position.character);
}

void lsp_add_range(cJSON *object, const char *name, mm_text_range range) {
    cJSON *added = cJSON_AddObjectToObject(object, name);
    add_position(added, "start", range.start);
    add_position(added, "end", range.end);
}

void lsp_append_edit(cJSON *array, mm_text_range range, const char *text) {
    cJSON *edit = lsp_append(array);
    lsp_add_range(edit, "range", range);
    cJSON_AddStringToObject(edit, "newText", text);
}

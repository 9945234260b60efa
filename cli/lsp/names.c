/* Definitions, references and renaming. A name that is declared in a shared file is followed into
 * every program that is known to include that file. */
#include "vm/base/names.h"
#include "cli/lsp/requests.h"

/* Locations, each once. */
typedef struct location_set {
    lsp_request *request;
    cJSON *array;
    mm_arena keys;
    mm_names seen;
} location_set;

static void add_locations(location_set *set, const mm_file_ranges *ranges) {
    lsp_workspace *workspace = set->request->workspace;
    const char *uri = NULL;
    for (size_t i = 0; lsp_has_answer(set->request, ranges) && i < ranges->count; i++) {
        const mm_file_range *where = &ranges->items[i];
        uri = i > 0 && where->path == where[-1].path ? uri : lsp_uri_of(workspace, where);
        const size_t size = uri ? sizeof where->range + strlen(uri) : 0;
        char *key = uri ? mm_arena_take(&set->keys, size) : NULL;
        if (!uri || !lsp_has_answer(set->request, key)) {
            continue;
        }
        memcpy(key, &where->range, sizeof where->range);
        memcpy(key + sizeof where->range, uri, size - sizeof where->range);
        if (mm_names_find(&set->seen, key, size) == MM_NO_INDEX) {
            workspace->lacks_memory |= !mm_names_put(&set->seen, key, size, 0);
            cJSON *location = lsp_append(set->array);
            cJSON_AddStringToObject(location, "uri", uri);
            lsp_add_range(location, "range", where->range);
        }
    }
}

/* Frees the rest, and gives the array. */
static cJSON *finish_set(location_set *set) {
    mm_names_free(&set->seen);
    mm_arena_free(&set->keys);
    return set->array;
}

void lsp_definition(lsp_request *request) {
    location_set set = {request, cJSON_CreateArray(), .keys = {0}};
    add_locations(&set,
                  mm_analysis_definitions(request->analysis, request->document->path, request->at));
    request->result = finish_set(&set);
}

/* Asks one program about the name at a place. False to stop. */
typedef bool name_query(location_set *set, mm_analysis *analysis, const char *path,
                        mm_text_position at);

static cJSON *ask_every_program(lsp_request *request, name_query *query) {
    lsp_workspace *workspace = request->workspace;
    location_set set = {request, cJSON_CreateArray(), .keys = {0}};
    const mm_file_ranges *definitions =
        mm_analysis_definitions(request->analysis, request->document->path, request->at);
    const bool is_own = definitions && definitions->count > 0 && !definitions->items[0].is_std;
    const mm_file_range declaration = is_own ? definitions->items[0] : (mm_file_range){0};
    bool goes_on = query(&set, request->analysis, request->document->path, request->at) && is_own &&
                   declaration.range.end.character > 0; /* and not the file of an `include` */
    if (goes_on) {
        lsp_find_includers(workspace, declaration.path);
    }
    for (size_t i = 0; goes_on && i < workspace->documents.count; i++) {
        mm_analysis *other = lsp_own_analysis(workspace, workspace->documents.items[i]);
        if (other && other != request->analysis && mm_analysis_has_file(other, declaration.path)) {
            goes_on = query(&set, other, declaration.path, declaration.range.start);
        }
    }
    return finish_set(&set);
}

static bool add_references(location_set *set, mm_analysis *analysis, const char *path,
                           mm_text_position at) {
    const bool with_declarations =
        !cJSON_IsFalse(lsp_get(set->request->params, "context.includeDeclaration"));
    add_locations(set, mm_analysis_references(analysis, path, at, with_declarations));
    return true;
}

void lsp_references(lsp_request *request) {
    request->result = ask_every_program(request, add_references);
}

/* NULL if it is refused. */
static const mm_rename *plan(lsp_request *request, mm_analysis *analysis, const char *path,
                             mm_text_position at, const char *new_name) {
    const mm_rename *rename = mm_analysis_rename(analysis, path, at, new_name);
    if (lsp_has_answer(request, rename) && rename->refusal) {
        lsp_refuse(request, LSP_REQUEST_FAILED, rename->refusal);
        return NULL;
    }
    return rename;
}

void lsp_prepare_rename(lsp_request *request) {
    const mm_rename *rename =
        plan(request, request->analysis, request->document->path, request->at, NULL);
    if (rename) {
        cJSON *holder = cJSON_CreateObject();
        lsp_add_range(holder, "range", rename->range);
        request->result = cJSON_DetachItemFromObject(holder, "range");
        cJSON_Delete(holder);
    }
}

static bool add_renamed(location_set *set, mm_analysis *analysis, const char *path,
                        mm_text_position at) {
    const mm_rename *rename =
        plan(set->request, analysis, path, at, lsp_get_string(set->request->params, "newName"));
    if (rename) {
        add_locations(set, &rename->places);
    }
    return rename != NULL;
}

void lsp_rename(lsp_request *request) {
    const char *new_name = lsp_get_string(request->params, "newName");
    if (!new_name) {
        lsp_refuse(request, LSP_INVALID_PARAMS, "the request has no newName");
        return;
    }
    cJSON *locations = ask_every_program(request, add_renamed);
    request->result = cJSON_CreateObject();
    cJSON *changes = cJSON_AddObjectToObject(request->result, "changes");
    const cJSON *location = NULL;
    cJSON_ArrayForEach(location, locations) {
        const char *uri = lsp_get_string(location, "uri");
        cJSON *edits = cJSON_GetObjectItemCaseSensitive(changes, uri);
        mm_text_range range;
        if (lsp_get_range(location, "range", &range)) {
            lsp_append_edit(edits ? edits : cJSON_AddArrayToObject(changes, uri), range, new_name);
        }
    }
    cJSON_Delete(locations);
}

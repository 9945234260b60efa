#include "cli/lsp/server.h"

#include "cli/lsp/channel.h"
#include "cli/lsp/requests.h"

/* Documents are sent whole, so that no lost or faulty message can leave ours differing for long. */
static const char capabilities[] =
    "{\"positionEncoding\":\"utf-16\","
    "\"textDocumentSync\":{\"openClose\":true,\"change\":1,\"save\":true},"
    "\"completionProvider\":{\"triggerCharacters\":[\".\",\"\\\"\",\"/\"]},"
    "\"signatureHelpProvider\":{\"triggerCharacters\":[\" \",\"(\",\",\"]},"
    "\"hoverProvider\":true,"
    "\"definitionProvider\":true,"
    "\"referencesProvider\":true,"
    "\"renameProvider\":{\"prepareProvider\":true},"
    "\"documentSymbolProvider\":true,"
    "\"foldingRangeProvider\":true,"
    "\"documentFormattingProvider\":true,"
    "\"colorProvider\":true,"
    "\"codeActionProvider\":{\"codeActionKinds\":[\"quickfix\"]}}";

static const struct {
    const char *method;
    lsp_handler *handler;
    bool has_position;
} handlers[] = {{"textDocument/completion", lsp_complete, true},
                {"textDocument/signatureHelp", lsp_signature_help, true},
                {"textDocument/hover", lsp_hover, true},
                {"textDocument/definition", lsp_definition, true},
                {"textDocument/references", lsp_references, true},
                {"textDocument/prepareRename", lsp_prepare_rename, true},
                {"textDocument/rename", lsp_rename, true},
                {"textDocument/documentSymbol", lsp_outline, false},
                {"textDocument/foldingRange", lsp_folds, false},
                {"textDocument/formatting", lsp_format, false},
                {"textDocument/documentColor", lsp_colors, false},
                {"textDocument/colorPresentation", lsp_color_presentations, false},
                {"textDocument/codeAction", lsp_code_actions, false}};

typedef enum phase {
    STARTING,
    SERVING,
    SHUT_DOWN
} phase;

typedef struct server {
    lsp_workspace workspace;
    phase phase;
    bool has_ended;
    bool takes_markdown;
    bool owes_diagnostics;
    cJSON *published; /* the last that lsp_gather_diagnostics() gave */
} server;

/* ---- Sending ---- */

static cJSON *new_message(void) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    return message;
}

/* Takes the message. One that memory has cut short is not sent. */
static void send_message(server *s, cJSON *message) {
    char *text = cJSON_PrintUnformatted(message);
    cJSON_Delete(message);
    s->has_ended |= lsp_json_ran_out() || !lsp_send(text);
    cJSON_free(text);
}

static bool ran_out(server *s) {
    const bool lacked = lsp_json_ran_out() || s->workspace.lacks_memory;
    s->workspace.lacks_memory = false;
    return lacked;
}

/* Takes the request's result. */
static void respond(server *s, const cJSON *id, lsp_request *request) {
    const bool lacked_memory = ran_out(s);
    if (lacked_memory) {
        lsp_refuse(request, LSP_INTERNAL_ERROR, "out of memory");
    }
    cJSON *message = new_message();
    if (cJSON_IsString(id) || cJSON_IsNumber(id)) {
        cJSON_AddItemReferenceToObject(message, "id", (cJSON *)id);
    } else {
        cJSON_AddNullToObject(message, "id");
    }
    if (request->error != LSP_NO_ERROR) {
        cJSON *error = cJSON_AddObjectToObject(message, "error");
        cJSON_AddNumberToObject(error, "code", request->error);
        cJSON_AddStringToObject(error, "message", request->why);
    } else if (request->result) {
        cJSON_AddItemReferenceToObject(message, "result", request->result);
    } else {
        cJSON_AddNullToObject(message, "result");
    }
    send_message(s, message);
    cJSON_Delete(request->result);
    if (lacked_memory) {
        lsp_forget_analyses(&s->workspace);
    }
}

/* With a NULL list, it clears the file's. */
static void publish(server *s, const char *uri, cJSON *list) {
    cJSON *message = new_message();
    cJSON_AddStringToObject(message, "method", "textDocument/publishDiagnostics");
    cJSON *params = cJSON_AddObjectToObject(message, "params");
    cJSON_AddStringToObject(params, "uri", uri);
    const lsp_document *document = lsp_find_open(&s->workspace, uri);
    if (document) {
        cJSON_AddNumberToObject(params, "version", document->version);
    }
    if (list) {
        cJSON_AddItemReferenceToObject(params, "diagnostics", list);
    } else {
        cJSON_AddArrayToObject(params, "diagnostics");
    }
    send_message(s, message);
}

static void publish_all(server *s) {
    if (!s->owes_diagnostics) {
        return;
    }
    s->owes_diagnostics = false;
    cJSON *files = lsp_gather_diagnostics(&s->workspace);
    if (ran_out(s)) {
        cJSON_Delete(files);
        lsp_forget_analyses(&s->workspace);
        return;
    }
    cJSON *list = NULL;
    cJSON_ArrayForEach(list, s->published) {
        if (!cJSON_GetObjectItemCaseSensitive(files, list->string)) {
            publish(s, list->string, NULL);
        }
    }
    cJSON_ArrayForEach(list, files) {
        publish(s, list->string, list);
    }
    cJSON_Delete(s->published);
    s->published = files;
}

/* ---- Requests ---- */

static void initialize(server *s, lsp_request *request) {
    s->phase = SERVING;
    const cJSON *format = NULL;
    cJSON_ArrayForEach(format,
                       lsp_get(request->params, "capabilities.textDocument.hover.contentFormat")) {
        s->takes_markdown |= cJSON_IsString(format) && strcmp(format->valuestring, "markdown") == 0;
    }
    request->result = cJSON_CreateObject();
    cJSON_AddRawToObject(request->result, "capabilities", capabilities);
    cJSON *about = cJSON_AddObjectToObject(request->result, "serverInfo");
    cJSON_AddStringToObject(about, "name", "mm lsp");
}

static void ask_about_document(lsp_request *request, const char *method) {
    size_t i = 0;
    while (i < MM_COUNT_OF(handlers) && strcmp(handlers[i].method, method) != 0) {
        i++;
    }
    const char *uri = lsp_get_string(request->params, "textDocument.uri");
    if (i == MM_COUNT_OF(handlers)) {
        lsp_refuse(request, LSP_METHOD_NOT_FOUND, "this server has no such method");
    } else if (!uri || (handlers[i].has_position &&
                        !lsp_get_position(request->params, "position", &request->at))) {
        lsp_refuse(request, LSP_INVALID_PARAMS, "the request lacks its document or position");
    } else if ((request->document = lsp_find_open(request->workspace, uri)) != NULL &&
               (request->analysis = lsp_analysis_for(request->workspace, request->document)) !=
                   NULL) {
        handlers[i].handler(request);
    }
}

static void answer(server *s, const char *method, lsp_request *request) {
    const bool starts = strcmp(method, "initialize") == 0;
    if (s->phase == STARTING && starts) {
        initialize(s, request);
    } else if (s->phase == STARTING) {
        lsp_refuse(request, LSP_NOT_INITIALIZED, "'initialize' must come first");
    } else if (s->phase == SHUT_DOWN || starts) {
        lsp_refuse(request, LSP_INVALID_REQUEST,
                   starts ? "the server has started already" : "the server has shut down");
    } else if (strcmp(method, "shutdown") == 0) {
        s->phase = SHUT_DOWN;
    } else {
        ask_about_document(request, method);
    }
}

/* ---- Notifications ---- */

static void take_text(server *s, const cJSON *params, const char *text) {
    const char *uri = lsp_get_string(params, "textDocument.uri");
    const cJSON *version = lsp_get(params, "textDocument.version");
    if (uri && text) {
        lsp_set_text(&s->workspace, uri, text, cJSON_IsNumber(version) ? version->valueint : 0);
        /* With a text that is not the editor's, any edit that we offered could do harm. */
        s->has_ended |= s->workspace.lacks_memory;
    }
}

static void take_notice(server *s, const char *method, const cJSON *params) {
    lsp_document *document =
        lsp_find_open(&s->workspace, lsp_get_string(params, "textDocument.uri"));
    if (strcmp(method, "textDocument/didOpen") == 0) {
        take_text(s, params, lsp_get_string(params, "textDocument.text"));
    } else if (strcmp(method, "textDocument/didChange") == 0 && document) {
        const cJSON *change = NULL;
        cJSON_ArrayForEach(change, lsp_get(params, "contentChanges")) {
            take_text(s, params, lsp_get(change, "range") ? NULL : lsp_get_string(change, "text"));
        }
    } else if (strcmp(method, "textDocument/didClose") == 0 && document) {
        lsp_close(&s->workspace, document);
    } else if (strcmp(method, "textDocument/didSave") == 0 ||
               strcmp(method, "workspace/didChangeWatchedFiles") == 0) {
        lsp_forget_analyses(&s->workspace);
    } else {
        return;
    }
    s->owes_diagnostics = true;
}

static void handle(server *s, const cJSON *message) {
    const char *method = lsp_get_string(message, "method");
    const cJSON *id = lsp_get(message, "id");
    lsp_request request = {&s->workspace, lsp_get(message, "params"), s->takes_markdown,
                           .result = NULL};
    if (method && !id) {
        s->has_ended |= strcmp(method, "exit") == 0;
        if (s->phase == SERVING) {
            take_notice(s, method, request.params);
        }
        return;
    }
    if (!message) {
        lsp_refuse(&request, LSP_PARSE_ERROR, "the message is not JSON");
    } else if (method) {
        publish_all(s); /* a quick fix must not come before its error */
        answer(s, method, &request);
    } else if (lsp_get(message, "result") || lsp_get(message, "error")) {
        return; /* a response, though we asked nothing */
    } else {
        lsp_refuse(&request, LSP_INVALID_REQUEST, "the message has no method");
    }
    respond(s, id, &request);
}

bool lsp_serve(const mm_limits *limits) {
    server s = {.phase = STARTING};
    lsp_channel channel = {0};
    lsp_json_start();
    lsp_workspace_start(&s.workspace, limits);
    size_t size = 0;
    for (const char *body; !s.has_ended && (body = lsp_receive(&channel, &size)) != NULL;) {
        cJSON *message = cJSON_ParseWithLength(body, size);
        handle(&s, message);
        cJSON_Delete(message);
        if (!lsp_has_input(&channel)) { /* or the next key has made them stale already */
            publish_all(&s);
        }
    }
    cJSON_Delete(s.published);
    lsp_workspace_free(&s.workspace);
    mm_buffer_free(&channel.input);
    return s.phase == SHUT_DOWN;
}

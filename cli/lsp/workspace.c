#include "cli/lsp/workspace.h"

#include "cli/common/files.h"
#include "cli/lsp/uri.h"

#include <errno.h>
#include <sys/stat.h>

enum {
    LARGEST_INCLUDER = 1 << 20 /* bytes */
};

/* To include a pipe, or the server's own input, would be to wait for ever. */
static int read_plain_file(void *user, const char *path, uint64_t most, mm_buffer *out) {
    (void)user;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
    }
    return mm_file_read(path, most, out);
}

void lsp_workspace_start(lsp_workspace *workspace, const mm_limits *limits) {
    *workspace = (lsp_workspace){.disk = mm_disk,
                                 .buffers.fallback = &workspace->disk,
                                 .files = mm_file_set_host(&workspace->buffers),
                                 .options = {.limits = limits, .files = &workspace->files}};
    workspace->disk.read = read_plain_file;
}

static void forget_analysis(lsp_document *document) {
    mm_analysis_free(document->analysis);
    document->analysis = NULL;
}

static void free_document(lsp_document *document) {
    forget_analysis(document);
    free(document->path);
    free(document->uri);
    free(document);
}

void lsp_workspace_free(lsp_workspace *workspace) {
    for (size_t i = 0; i < workspace->documents.count; i++) {
        free_document(workspace->documents.items[i]);
    }
    free(workspace->documents.items);
    mm_file_set_free(&workspace->buffers);
    mm_buffer_free(&workspace->uri);
}

/* ---- Documents ---- */

lsp_document *lsp_find_open(const lsp_workspace *workspace, const char *uri) {
    for (size_t i = 0; uri && i < workspace->documents.count; i++) {
        lsp_document *document = workspace->documents.items[i];
        if (document->uri && strcmp(document->uri, uri) == 0) {
            return document;
        }
    }
    return NULL;
}

static lsp_document *find_path(const lsp_workspace *workspace, const char *canonical) {
    for (size_t i = 0; i < workspace->documents.count; i++) {
        if (strcmp(workspace->documents.items[i]->path, canonical) == 0) {
            return workspace->documents.items[i];
        }
    }
    return NULL;
}

/* Finds or adds it. NULL when memory runs out. */
static lsp_document *document_at(lsp_workspace *workspace, const mm_buffer *path) {
    char *canonical = path->failed ? NULL : mm_path_canonical(mm_buffer_text(path));
    lsp_document *document = canonical ? find_path(workspace, canonical) : NULL;
    if (canonical && !document &&
        mm_array_reserve(&workspace->documents, workspace->documents.count + 1) &&
        (document = calloc(1, sizeof *document)) != NULL) {
        document->path = canonical;
        workspace->documents.items[workspace->documents.count++] = document;
        return document;
    }
    free(canonical);
    workspace->lacks_memory |= !document;
    return document;
}

void lsp_forget_analyses(lsp_workspace *workspace) {
    for (size_t i = 0; i < workspace->documents.count; i++) {
        forget_analysis(workspace->documents.items[i]);
    }
}

static lsp_document *open_document(lsp_workspace *workspace, const char *uri) {
    mm_buffer path = {0};
    lsp_path_of_uri(uri, &path);
    lsp_document *document = document_at(workspace, &path);
    mm_buffer_free(&path);
    if (document) {
        free(document->uri);
        document->uri = strdup(uri);
        workspace->lacks_memory |= !document->uri;
        lsp_forget_analyses(workspace); /* one may have found this file missing */
    }
    return document;
}

void lsp_set_text(lsp_workspace *workspace, const char *uri, const char *text, int version) {
    lsp_document *known = lsp_find_open(workspace, uri);
    lsp_document *document = known ? known : open_document(workspace, uri);
    if (!document) {
        return;
    }
    document->version = version;
    /* Decoding drops a byte-order mark, but the editor has counted it; so a space stands for it. */
    const bool has_mark = strncmp(text, "\xef\xbb\xbf", 3) == 0;
    mm_buffer bytes = {0};
    mm_buffer_append_text(&bytes, has_mark ? " " : "");
    mm_buffer_append_text(&bytes, has_mark ? text + 3 : text);
    workspace->lacks_memory |= bytes.failed || !mm_file_set_put(&workspace->buffers, document->path,
                                                                bytes.bytes, bytes.size);
    mm_buffer_free(&bytes);
    forget_analysis(document);
    for (size_t i = 0; i < workspace->documents.count; i++) {
        lsp_document *other = workspace->documents.items[i];
        if (other->analysis && mm_analysis_has_file(other->analysis, document->path)) {
            forget_analysis(other);
        }
    }
    if (!known) {
        lsp_find_includers(workspace, document->path);
    }
}

static bool includes_open_file(lsp_workspace *workspace, lsp_document *document) {
    mm_analysis *analysis = lsp_own_analysis(workspace, document);
    for (size_t i = 0; analysis && i < workspace->buffers.files.count; i++) {
        if (mm_analysis_has_file(analysis, workspace->buffers.files.items[i].path)) {
            return true;
        }
    }
    return false;
}

void lsp_close(lsp_workspace *workspace, lsp_document *document) {
    mm_file_set_remove(&workspace->buffers, document->path);
    free(document->uri);
    document->uri = NULL;
    lsp_forget_analyses(workspace);
    size_t kept = 0;
    for (size_t i = 0; i < workspace->documents.count; i++) {
        lsp_document *other = workspace->documents.items[i];
        if (other->uri || includes_open_file(workspace, other)) {
            workspace->documents.items[kept++] = other;
        } else {
            free_document(other);
        }
    }
    workspace->documents.count = kept;
}

/* ---- Files that include another ---- */

typedef struct includer_search {
    lsp_workspace *workspace;
    const char *included;
    size_t folder_size; /* of the start of that path which names the folder being searched */
} includer_search;

/* A file that only mentions the name costs an analysis, and does no other harm. */
static void consider_entry(const char *name, size_t size, void *state) {
    const includer_search *search = state;
    mm_buffer path = {0};
    mm_buffer text = {0};
    mm_buffer_append(&path, search->included, search->folder_size);
    mm_buffer_append(&path, name, size);
    if (!path.failed && cli_has_extension(path.bytes, ".mm") &&
        read_plain_file(NULL, path.bytes, LARGEST_INCLUDER, &text) == 0 &&
        strstr(mm_buffer_text(&text), mm_path_base_name(search->included))) {
        document_at(search->workspace, &path);
    }
    mm_buffer_free(&text);
    mm_buffer_free(&path);
}

static void search_beside_and_above(lsp_workspace *workspace, const char *path) {
    char *folder = strdup(path);
    workspace->lacks_memory |= !folder;
    for (int level = 0; folder && level < 2 && mm_path_folder_size(folder) > 0; level++) {
        includer_search search = {workspace, path, mm_path_folder_size(folder)};
        folder[search.folder_size] = '\0';
        mm_folder_list(folder, consider_entry, &search);
        folder[search.folder_size - 1] = '\0';
    }
    free(folder);
}

void lsp_find_includers(lsp_workspace *workspace, const char *path) {
    size_t next = workspace->documents.count;
    search_beside_and_above(workspace, path);
    while (next < workspace->documents.count) {
        search_beside_and_above(workspace, workspace->documents.items[next++]->path);
    }
}

/* ---- Analyses ---- */

mm_analysis *lsp_own_analysis(lsp_workspace *workspace, lsp_document *document) {
    if (!document->analysis) {
        document->analysis = mm_analyse(document->path, &workspace->options);
        workspace->lacks_memory |= !document->analysis;
    }
    return document->analysis;
}

static bool includes(lsp_workspace *workspace, lsp_document *outer, const lsp_document *inner) {
    mm_analysis *analysis = lsp_own_analysis(workspace, outer);
    return analysis && mm_analysis_has_file(analysis, inner->path);
}

mm_analysis *lsp_analysis_for(lsp_workspace *workspace, lsp_document *document) {
    for (size_t i = 0; i < workspace->documents.count; i++) {
        lsp_document *other = workspace->documents.items[i];
        if (other != document && includes(workspace, other, document) &&
            !includes(workspace, document, other)) {
            document = other;
        }
    }
    return lsp_own_analysis(workspace, document);
}

const char *lsp_uri_of(lsp_workspace *workspace, const mm_file_range *where) {
    mm_buffer copy = {0};
    const bool has_file = !where->is_std || lsp_copy_std_file(where->path, &copy);
    char *path = has_file ? mm_path_canonical(where->is_std ? copy.bytes : where->path) : NULL;
    mm_buffer_free(&copy);
    if (!path) {
        workspace->lacks_memory |= has_file;
        return NULL;
    }
    const lsp_document *document = find_path(workspace, path);
    mm_buffer_clear(&workspace->uri);
    if (document && document->uri) {
        mm_buffer_append_text(&workspace->uri, document->uri);
    } else {
        lsp_uri_of_path(path, &workspace->uri);
    }
    free(path);
    workspace->lacks_memory |= workspace->uri.failed;
    return mm_buffer_text(&workspace->uri);
}

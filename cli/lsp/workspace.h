/* The editor's open documents, and an analysis of each program that they belong to. A file that
 * another includes may use that one's names, so it is analysed as a part of it. */
#ifndef MM_CLI_LSP_WORKSPACE_H
#define MM_CLI_LSP_WORKSPACE_H

#include "grammar/editor/analysis.h"

/* An open document, or a file on the disk that includes one. */
typedef struct lsp_document {
    char *path; /* canonical */
    char *uri;  /* as the editor spells it; NULL unless it is open */
    int version;
    mm_analysis *analysis; /* with this as the main file; NULL while that is out of date */
} lsp_document;

typedef struct lsp_workspace {
    mm_file_host disk;
    mm_file_set buffers; /* over that */
    mm_file_host files;
    mm_assembly_options options;
    MM_ARRAY(lsp_document *) documents;
    mm_buffer uri;
    bool lacks_memory; /* something has failed for that reason; the server clears it */
} lsp_workspace;

/* The workspace must not move afterwards. */
void lsp_workspace_start(lsp_workspace *workspace, const mm_limits *limits);
void lsp_workspace_free(lsp_workspace *workspace);

/* Opens a document if need be, and gives it its text. */
void lsp_set_text(lsp_workspace *workspace, const char *uri, const char *text, int version);
void lsp_close(lsp_workspace *workspace, lsp_document *document);

/* For when files on the disk may have changed. */
void lsp_forget_analyses(lsp_workspace *workspace);

/* NULL unless it is open. */
lsp_document *lsp_find_open(const lsp_workspace *workspace, const char *uri);

/* Adds the files that include one, from its folder and the folder above. */
void lsp_find_includers(lsp_workspace *workspace, const char *path);

/* Of the program that has the document as its main file; and of the outermost one that includes it.
 * NULL when memory runs out. */
mm_analysis *lsp_own_analysis(lsp_workspace *workspace, lsp_document *document);
mm_analysis *lsp_analysis_for(lsp_workspace *workspace, lsp_document *document);

/* The URI of a range's file, which lasts until the next call; NULL if it can have none. */
const char *lsp_uri_of(lsp_workspace *workspace, const mm_file_range *where);

#endif

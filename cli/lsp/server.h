/* The Language Server Protocol, 3.17, over the analysis of grammar/editor/. */
#ifndef MM_CLI_LSP_SERVER_H
#define MM_CLI_LSP_SERVER_H

#include <motionmachine/limits.h>

/* Serves standard input until `exit`, or its end. True if `shutdown` came first. */
bool lsp_serve(const mm_limits *limits);

#endif

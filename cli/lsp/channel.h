/* The protocol's messages on standard input and output: a header with a length, and then JSON. */
#ifndef MM_CLI_LSP_CHANNEL_H
#define MM_CLI_LSP_CHANNEL_H

#include "vm/base/buffer.h"

/* A zeroed one is ready, and mm_buffer_free(&channel.input) releases it. */
typedef struct lsp_channel {
    mm_buffer input;
    size_t taken; /* of those bytes */
} lsp_channel;

/* Waits for the next message's body, which lasts until the next call. NULL when the input ends, or
 * memory runs out. A header with no length is skipped. */
const char *lsp_receive(lsp_channel *channel, size_t *size);

/* Whether more has been sent already. */
bool lsp_has_input(const lsp_channel *channel);

/* False if the client has gone, or memory runs out. */
bool lsp_send(const char *body);

#endif

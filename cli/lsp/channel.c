#include "cli/lsp/channel.h"

#include "cli/common/console.h"
#include "cli/common/options.h"
#include "vm/base/text.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define LENGTH_FIELD "Content-Length:"

/* Drops what has been taken, and waits for more. False at the end of the input. */
static bool read_more(lsp_channel *channel) {
    mm_buffer *input = &channel->input;
    if (channel->taken > 0) {
        input->size -= channel->taken;
        memmove(input->bytes, input->bytes + channel->taken, input->size + 1);
        channel->taken = 0;
    }
    char block[1 << 16];
    ssize_t got;
    do {
        got = read(STDIN_FILENO, block, sizeof block);
    } while (got < 0 && errno == EINTR);
    mm_buffer_append(input, block, got > 0 ? (size_t)got : 0);
    return got > 0 && !input->failed;
}

static const char *take(lsp_channel *channel, size_t size) {
    while (channel->input.size - channel->taken < size) {
        if (!read_more(channel)) {
            return NULL;
        }
    }
    channel->taken += size;
    return mm_buffer_text(&channel->input) + channel->taken - size;
}

/* Gives a line without its end, or NULL. */
static const char *take_line(lsp_channel *channel, size_t *size) {
    for (size_t searched = 0;;) {
        const char *start = mm_buffer_text(&channel->input) + channel->taken;
        const size_t held = channel->input.size - channel->taken;
        const char *end = memchr(start + searched, '\n', held - searched);
        if (end) {
            *size = (size_t)(end - start) - (end > start && end[-1] == '\r');
            return take(channel, (size_t)(end - start) + 1);
        }
        searched = held;
        if (!read_more(channel)) {
            return NULL;
        }
    }
}

/* The field is looked for anywhere in the line, which after a wrong length may start with the rest
 * of the message before. */
static bool read_length(const char *line, size_t size, uint64_t *length) {
    const size_t field = strlen(LENGTH_FIELD);
    for (size_t i = 0; i + field < size; i++) {
        if (mm_text_is_word(line + i, field, LENGTH_FIELD)) {
            const size_t start = i + field + strspn(line + i + field, " \t");
            return start < size && cli_parse_whole(line + start, size - start, length) &&
                   *length <= INT32_MAX;
        }
    }
    return false;
}

const char *lsp_receive(lsp_channel *channel, size_t *size) {
    bool has_length = false;
    size_t line_size = 0;
    for (const char *line; (line = take_line(channel, &line_size)) != NULL;) {
        uint64_t length = 0;
        if (line_size == 0 && has_length) {
            return take(channel, *size);
        }
        if (read_length(line, line_size, &length)) {
            has_length = true;
            *size = (size_t)length;
        }
    }
    return NULL;
}

bool lsp_has_input(const lsp_channel *channel) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return channel->taken < channel->input.size ||
           (poll(&input, 1, 0) > 0 && (input.revents & POLLIN));
}

bool lsp_send(const char *body) {
    /* A file's name may be in any encoding, but the protocol is UTF-8. */
    mm_buffer text = {0};
    bool is_sent = mm_text_decode_spaces(body, strlen(body), true, NULL, &text, NULL);
    char header[sizeof LENGTH_FIELD + 32];
    const int size = snprintf(header, sizeof header, LENGTH_FIELD " %zu\r\n\r\n", text.size);
    is_sent = is_sent && cli_write(header, (size_t)size) && cli_write(text.bytes, text.size) &&
              fflush(stdout) == 0;
    mm_buffer_free(&text);
    return is_sent;
}

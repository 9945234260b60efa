#include "web/c/bridge.h"

#include "formats/files/file.h"

enum {
    MOST_SPAWNS = 256, /* a worker's own stack overflows at about 500 */
    MOST_PRINTS = 200  /* between two takings */
};

static mm_buffer reply;
static mm_report messages = {.keeps_records = true};
static mm_buffer prints;
static size_t print_count;

mm_buffer *web_reply(void) {
    mm_buffer_clear(&reply);
    return &reply;
}

const char *web_reply_bytes(void) {
    return reply.failed ? NULL : mm_buffer_text(&reply);
}

size_t web_reply_size(void) {
    return reply.size;
}

mm_report *web_report(void) {
    return &messages;
}

static void write_message(mm_buffer *out, const mm_message *message) {
    char *file = message->file ? mm_path_normalise(message->file) : NULL;
    web_json_open(out, NULL, '{');
    web_json_string(out, "severity", mm_severity_name(message->severity));
    web_json_string(out, "text", message->text);
    web_json_string(out, "file", file);
    web_json_count(out, "line", message->line);
    web_json_count(out, "column", message->column);
    web_json_count(out, "endColumn", message->end_column);
    web_json_string(out, "fix", message->fix);
    web_json_close(out, '}');
    free(file);
}

void web_write_messages(mm_buffer *out, const mm_report *report) {
    web_json_open(out, NULL, '[');
    for (size_t i = 0; i < report->messages.count; i++) {
        write_message(out, &report->messages.items[i]);
    }
    web_json_close(out, ']');
}

void web_take_messages(void) {
    web_write_messages(web_reply(), &messages);
    mm_report_clear(&messages);
}

void web_print(const char *line, void *user) {
    (void)user;
    if (print_count++ < MOST_PRINTS) {
        web_json_string(&prints, NULL, line);
    }
}

void web_take_prints(void) {
    mm_buffer *out = web_reply();
    mm_buffer_printf(out, "[%s", prints.failed ? "" : mm_buffer_text(&prints));
    if (print_count > MOST_PRINTS && !prints.failed) {
        mm_buffer_printf(out, ",\"(%zu more lines)\"", print_count - MOST_PRINTS);
    }
    web_json_close(out, ']');
    mm_buffer_clear(&prints);
    print_count = 0;
}

static bool go_on(size_t done, size_t total, void *user) {
    (void)done, (void)total, (void)user;
    return true;
}

const mm_progress WEB_NEVER_CANCELS = {.step = go_on};

mm_limits web_limits(void) {
    mm_limits limits = mm_limits_or_defaults(NULL);
    limits.most[MM_LIMIT_SPAWNS] = MOST_SPAWNS;
    return limits;
}

#include "vm/base/report.h"

#include "vm/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Of a very long line, the characters shown on each side of the caret. */
enum {
    EXCERPT_REACH = 100
};

mm_report *mm_report_new(void) {
    mm_report *report = calloc(1, sizeof *report);
    if (report) {
        report->keeps_records = true;
    }
    return report;
}

void mm_report_release(mm_report *report) {
    mm_buffer_free(&report->text);
    free(report->messages.items);
    mm_arena_free(&report->strings);
}

void mm_report_free(mm_report *report) {
    if (report) {
        mm_report_release(report);
        free(report);
    }
}

const char *mm_report_text(const mm_report *report) {
    if (!report) {
        return "";
    }
    return report->text.failed ? "error: out of memory\n" : mm_buffer_text(&report->text);
}

size_t mm_report_error_count(const mm_report *report) {
    return report ? report->errors : 0;
}

size_t mm_report_warning_count(const mm_report *report) {
    return report ? report->warnings : 0;
}

size_t mm_report_message_count(const mm_report *report) {
    return !report ? 0 : report->text.failed ? 1 : report->messages.count;
}

const mm_message *mm_report_message(const mm_report *report, size_t index) {
    static const mm_message no_memory = {MM_SEVERITY_ERROR, .text = "out of memory"};
    if (index >= mm_report_message_count(report)) {
        return NULL;
    }
    return report->text.failed ? &no_memory : &report->messages.items[index];
}

mm_severity mm_message_severity(const mm_message *message) {
    return message->severity;
}

const char *mm_message_text(const mm_message *message) {
    return message->text;
}

const char *mm_message_file(const mm_message *message) {
    return message->file;
}

size_t mm_message_line(const mm_message *message) {
    return message->line;
}

size_t mm_message_column(const mm_message *message) {
    return message->column;
}

size_t mm_message_end_column(const mm_message *message) {
    return message->end_column;
}

const char *mm_message_fix(const mm_message *message) {
    return message->fix;
}

void mm_report_clear(mm_report *report) {
    if (report) {
        mm_buffer_clear(&report->text);
        report->errors = 0;
        report->warnings = 0;
        report->blames_memory = false;
        report->messages.count = 0;
        mm_arena_reset(&report->strings);
    }
}

mm_location mm_locate(const char *file, const char *text, size_t offset) {
    mm_location where = {file, 1, 1, text};
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') {
            where = (mm_location){file, where.line + 1, 1, text + i + 1};
        } else {
            where.column += mm_starts_character(text[i]);
        }
    }
    return where;
}

/* Messages quote users' files, whose control characters must not reach a terminal. */
static void blank_controls(mm_buffer *text, size_t from) {
    for (size_t i = from; i < text->size; i++) {
        if ((unsigned char)text->bytes[i] < ' ' || text->bytes[i] == '\x7f') {
            text->bytes[i] = ' ';
        }
    }
}

static void append_excerpt(mm_buffer *text, const char *line, size_t column) {
    const size_t first = column > EXCERPT_REACH ? column - EXCERPT_REACH : 1;
    const size_t start = text->size;
    size_t before_caret = 0;
    mm_buffer_append_text(text, "  ");
    for (size_t at = 0; *line != '\0' && *line != '\n'; line++) {
        at += mm_starts_character(*line);
        if (at > column + EXCERPT_REACH) {
            break;
        }
        if (at >= first) {
            mm_buffer_append_char(text, *line);
            before_caret += at < column && mm_starts_character(*line);
        }
    }
    blank_controls(text, start);
    mm_buffer_printf(text, "\n  %*s^\n", (int)before_caret, "");
}

const char *mm_severity_name(mm_severity severity) {
    static const char *const names[] = {[MM_SEVERITY_ERROR] = "error",
                                        [MM_SEVERITY_WARNING] = "warning",
                                        [MM_SEVERITY_NOTE] = "note"};
    return names[severity];
}

static const char *keep_string(mm_report *report, const char *text, size_t size) {
    const char *copy = mm_arena_copy(&report->strings, text, size);
    report->text.failed |= !copy;
    return copy;
}

/* Of a message whose view has just been written. */
static void keep_record(mm_report *report, mm_message message, size_t text_size) {
    if (!report->keeps_records || report->text.failed) {
        return;
    }
    message.view_size = report->text.size - message.view_start;
    message.text = keep_string(report, message.text, text_size);
    message.file = message.file ? keep_string(report, message.file, strlen(message.file)) : NULL;
    message.fix = message.fix ? keep_string(report, message.fix, strlen(message.fix)) : NULL;
    report->text.failed = report->text.failed || !mm_array_push(&report->messages, message);
}

static void record(mm_report *report, mm_message message, size_t text_size) {
    report->errors += message.severity == MM_SEVERITY_ERROR;
    report->warnings += message.severity == MM_SEVERITY_WARNING;
    keep_record(report, message, text_size);
}

bool mm_report_vat(mm_report *report, mm_severity severity, mm_location where, const char *format,
                   va_list arguments) {
    if (!report) {
        return false;
    }
    mm_buffer *text = &report->text;
    const size_t start = text->size;
    if (where.file) {
        mm_buffer_append_text(text, where.file);
        if (where.line > 0) {
            mm_buffer_printf(text, ":%zu", where.line);
        }
        if (where.line > 0 && where.column > 0) {
            mm_buffer_printf(text, ":%zu", where.column);
        }
        mm_buffer_append_text(text, ": ");
    }
    mm_buffer_printf(text, "%s: ", mm_severity_name(severity));
    const size_t words_start = text->size;
    mm_buffer_vprintf(text, format, arguments);
    const size_t words_size = text->size - words_start;
    blank_controls(text, start);
    mm_buffer_append_char(text, '\n');
    if (where.line_text) {
        append_excerpt(text, where.line_text, where.column);
    }
    record(report,
           (mm_message){severity, where.file, where.line, where.column,
                        mm_buffer_text(text) + words_start, where.column, .view_start = start},
           words_size);
    return false;
}

bool mm_report_at(mm_report *report, mm_severity severity, mm_location where, const char *format,
                  ...) {
    va_list arguments;
    va_start(arguments, format);
    mm_report_vat(report, severity, where, format, arguments);
    va_end(arguments);
    return false;
}

bool mm_report_error(mm_report *report, const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mm_report_vat(report, MM_SEVERITY_ERROR, (mm_location){.file = file}, format, arguments);
    va_end(arguments);
    return false;
}

void mm_report_warning(mm_report *report, const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mm_report_vat(report, MM_SEVERITY_WARNING, (mm_location){.file = file}, format, arguments);
    va_end(arguments);
}

bool mm_report_no_memory(mm_report *report) {
    if (report) {
        report->blames_memory = true;
    }
    return mm_report_error(report, NULL, "out of memory");
}

void mm_report_copy(mm_report *report, const mm_report *from, const mm_message *message) {
    if (report) {
        mm_message copy = *message;
        copy.view_start = report->text.size;
        mm_buffer_append(&report->text, from->text.bytes + message->view_start, message->view_size);
        record(report, copy, strlen(copy.text));
    }
}

void mm_report_append(mm_report *report, const mm_report *more) {
    if (more->keeps_records && !more->text.failed) {
        for (size_t i = 0; i < more->messages.count; i++) {
            mm_report_copy(report, more, &more->messages.items[i]);
        }
    } else if (report && *mm_report_text(more) != '\0') {
        const mm_message whole = {more->errors > 0 ? MM_SEVERITY_ERROR : MM_SEVERITY_WARNING,
                                  .text = mm_report_text(more), .view_start = report->text.size};
        mm_buffer_append_text(&report->text, whole.text);
        keep_record(report, whole, strlen(whole.text) - 1);
        report->errors += more->errors;
        report->warnings += more->warnings;
    }
}

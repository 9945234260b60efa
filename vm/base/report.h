/* Writing to a report. Each function accepts a NULL report. Those that return bool return false,
 * so that a failing call can end in `return mm_report_error(...)`. */
#ifndef MM_BASE_REPORT_H
#define MM_BASE_REPORT_H

#include "vm/base/arena.h"
#include "vm/base/array.h"
#include "vm/base/buffer.h"

#include <motionmachine/report.h>

/* Where a message points. A NULL file, or a line or column of 0, is left out. */
typedef struct mm_location {
    const char *file;
    size_t line;
    size_t column;         /* from 1, in characters */
    const char *line_text; /* the line's start, up to an LF or NUL; NULL shows no line or caret */
} mm_location;

/* An error or warning, or a note on the one before it. Its report owns the strings. */
struct mm_message {
    mm_severity severity;
    const char *file; /* these three are as in mm_location */
    size_t line;
    size_t column;
    const char *text; /* without the place, the severity or the excerpt */

    /* The assembler gives each message about source text a range, which lies within one line. Any
     * other message has an empty range, with `start` and `end` at 0. */
    size_t end_column;
    size_t start; /* in bytes of the decoded file */
    size_t end;
    const char *fix; /* what to write in place of that range, or NULL */

    size_t view_start; /* the stretch of the report's text that shows this message */
    size_t view_size;
};

/* A report from mm_report_new() has each message as a record, and as text. A zeroed one has only
 * the text, so that mm_buffer_free(&report.text) releases it. When memory runs out, `text.failed`
 * is set, and records may be missing. */
struct mm_report {
    mm_buffer text;
    size_t errors;
    size_t warnings;
    bool blames_memory; /* one of the errors is from mm_report_no_memory() */

    bool keeps_records;
    MM_ARRAY(mm_message) messages;
    mm_arena strings;
};

/* Frees all but the struct itself, for a report that keeps records and is part of something. */
void mm_report_release(mm_report *report);

/* "error", "warning" or "note". */
const char *mm_severity_name(mm_severity severity);

/* The location of a byte in decoded text. It counts lines from the start, so it is for messages. */
mm_location mm_locate(const char *file, const char *text, size_t offset);

/* FILE:LINE:COLUMN: error: MESSAGE, then the line and a caret. */
bool mm_report_at(mm_report *report, mm_severity severity, mm_location where, const char *format,
                  ...) MM_PRINTF(4);
bool mm_report_vat(mm_report *report, mm_severity severity, mm_location where, const char *format,
                   va_list arguments);

/* About a whole file, or with a NULL file, about none. */
bool mm_report_error(mm_report *report, const char *file, const char *format, ...) MM_PRINTF(3);
void mm_report_warning(mm_report *report, const char *file, const char *format, ...) MM_PRINTF(3);

bool mm_report_no_memory(mm_report *report);

/* Each copies from another report: all of it, or one of its records. The text of one that keeps no
 * records becomes a single record. */
void mm_report_append(mm_report *report, const mm_report *more);
void mm_report_copy(mm_report *report, const mm_report *from, const mm_message *message);

#endif

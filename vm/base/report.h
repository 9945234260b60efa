/* Writing to a report. Each function accepts a NULL report. Those that return bool return false,
 * so that a failing call can end in `return mm_report_error(...)`. */
#ifndef MM_BASE_REPORT_H
#define MM_BASE_REPORT_H

#include "vm/base/buffer.h"

#include <motionmachine/report.h>

typedef enum mm_severity {
    MM_ERROR,
    MM_WARNING,
    MM_NOTE
} mm_severity;

/* Where a message points. A NULL file, or a line or column of 0, is left out. */
typedef struct mm_location {
    const char *file;
    size_t line;
    size_t column;         /* from 1, in characters */
    const char *line_text; /* the line's start, up to an LF or NUL; NULL shows no line or caret */
} mm_location;

/* A zeroed report is empty, and mm_buffer_free(&report.text) releases it. */
struct mm_report {
    mm_buffer text;
    size_t errors;
    size_t warnings;
};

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

void mm_report_append(mm_report *report, const mm_report *more);

#endif

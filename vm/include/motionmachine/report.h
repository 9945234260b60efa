/* Errors and warnings. A call that can fail takes a report, and adds its cause to it. The report
 * may be NULL, to discard them. */
#ifndef MOTIONMACHINE_REPORT_H
#define MOTIONMACHINE_REPORT_H

#include <motionmachine/api.h>

typedef struct mm_report mm_report;

/* The caller owns the result. NULL when memory runs out. */
MM_API mm_report *mm_report_new(void);
MM_API void mm_report_free(mm_report *report);

/* Every message since the last clear, as lines for a person to read; "" if there is none. The
 * report owns the text, which lasts until the report is next used. */
MM_API const char *mm_report_text(const mm_report *report);

MM_API size_t mm_report_error_count(const mm_report *report);
MM_API size_t mm_report_warning_count(const mm_report *report);
MM_API void mm_report_clear(mm_report *report);

/* ---- The same messages, as records ---- */

typedef enum mm_severity {
    MM_SEVERITY_ERROR,
    MM_SEVERITY_WARNING,
    MM_SEVERITY_NOTE /* more about the error or warning before it */
} mm_severity;

/* The report owns each message and its strings, which last until the report is next used. */
typedef struct mm_message mm_message;

/* They count from 0, in the order of the report's text. NULL for an index past the count. */
MM_API size_t mm_report_message_count(const mm_report *report);
MM_API const mm_message *mm_report_message(const mm_report *report, size_t index);

MM_API mm_severity mm_message_severity(const mm_message *message);

/* What is wrong, without the place or the severity. */
MM_API const char *mm_message_text(const mm_message *message);

/* NULL if it is about no file. */
MM_API const char *mm_message_file(const mm_message *message);

/* Its range, which lies in one line and stops before the end column. Each counts from 1, columns in
 * characters, and is 0 where it is not known. A run-time error's range is empty. */
MM_API size_t mm_message_line(const mm_message *message);
MM_API size_t mm_message_column(const mm_message *message);
MM_API size_t mm_message_end_column(const mm_message *message);

/* The text to put in place of that range, where the assembler knows what was meant; else NULL. */
MM_API const char *mm_message_fix(const mm_message *message);

#endif

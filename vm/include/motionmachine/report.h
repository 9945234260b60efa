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

#endif

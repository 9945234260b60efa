#include "render/studio/notifications.h"

#include "vm/base/clock.h"

static const double LINE_SECONDS = 3;
static const double WARNING_SECONDS = 8;

static void start(mm_notice *notice, double seconds) {
    mm_buffer_clear(&notice->text);
    notice->until = mm_clock_seconds() + seconds;
}

static void tell_host(const mm_notifications *notifications, const char *text) {
    if (notifications->setup->tell) {
        notifications->setup->tell(text, notifications->setup->user);
    }
}

void mm_notifications_hint(mm_notifications *notifications, const char *text) {
    start(&notifications->line, LINE_SECONDS);
    mm_buffer_append_text(&notifications->line.text, text);
}

void mm_notifications_tell(mm_notifications *notifications, const char *format, ...) {
    start(&notifications->line, LINE_SECONDS);
    va_list arguments;
    va_start(arguments, format);
    mm_buffer_vprintf(&notifications->line.text, format, arguments);
    va_end(arguments);
    tell_host(notifications, mm_buffer_text(&notifications->line.text));
}

void mm_notifications_report(mm_notifications *notifications, const mm_report *report) {
    if (report->text.size == 0) {
        return;
    }
    mm_buffer *text = &notifications->warnings.text;
    start(&notifications->warnings, WARNING_SECONDS);
    mm_buffer_append(text, report->text.bytes, report->text.size - 1); /* less the last line end */
    tell_host(notifications, mm_buffer_text(text));
    if (report->errors > 0) {
        mm_buffer_clear(text);
    }
}

static bool expire(mm_notice *notice) {
    const bool is_over = notice->text.size > 0 && mm_clock_seconds() > notice->until;
    if (is_over) {
        mm_buffer_clear(&notice->text);
    }
    return is_over;
}

bool mm_notifications_expire(mm_notifications *notifications) {
    const bool line_is_over = expire(&notifications->line);
    return expire(&notifications->warnings) || line_is_over;
}

void mm_notifications_free(mm_notifications *notifications) {
    mm_buffer_free(&notifications->line.text);
    mm_buffer_free(&notifications->warnings.text);
    mm_buffer_free(&notifications->bad_save);
}

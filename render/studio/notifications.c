#include "render/studio/notifications.h"

#include "vm/base/clock.h"

static const double LINE_SECONDS = 3;
static const double WARNING_SECONDS = 8;

static void start(mm_notice *notice, double seconds) {
    mm_buffer_clear(&notice->text);
    notice->until = mm_clock_seconds() + seconds;
}

static void tell_host(const mm_news *news, const char *text) {
    if (news->setup->print) {
        news->setup->print(text, news->setup->user);
    }
}

void mm_news_hint(mm_news *news, const char *text) {
    start(&news->line, LINE_SECONDS);
    mm_buffer_append_text(&news->line.text, text);
}

void mm_news_tell(mm_news *news, const char *format, ...) {
    start(&news->line, LINE_SECONDS);
    va_list arguments;
    va_start(arguments, format);
    mm_buffer_vprintf(&news->line.text, format, arguments);
    va_end(arguments);
    tell_host(news, mm_buffer_text(&news->line.text));
}

void mm_news_report(mm_news *news, const mm_report *report) {
    if (report->text.size == 0) {
        return;
    }
    mm_buffer *text = &news->warnings.text;
    start(&news->warnings, WARNING_SECONDS);
    mm_buffer_append(text, report->text.bytes, report->text.size - 1); /* less the last line end */
    tell_host(news, mm_buffer_text(text));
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

bool mm_news_expire(mm_news *news) {
    const bool line_is_over = expire(&news->line);
    return expire(&news->warnings) || line_is_over;
}

void mm_news_free(mm_news *news) {
    mm_buffer_free(&news->line.text);
    mm_buffer_free(&news->warnings.text);
    mm_buffer_free(&news->bad_save);
}

/* What the viewer has to tell its user. */
#ifndef MM_RENDER_STUDIO_NOTIFICATIONS_H
#define MM_RENDER_STUDIO_NOTIFICATIONS_H

#include "render/studio/setup.h"

/* Shown until a time on the window's clock. */
typedef struct mm_notice {
    mm_buffer text;
    double until;
} mm_notice;

typedef struct mm_news {
    const mm_viewer_setup *setup;
    mm_notice line;
    mm_notice warnings;
    mm_buffer bad_save; /* its errors, until a good one */
} mm_news;

/* Both show a line for a few seconds. mm_news_tell() gives it to the host too. */
void mm_news_hint(mm_news *news, const char *text);
void mm_news_tell(mm_news *news, const char *format, ...) MM_PRINTF(2);

/* Gives the messages to the host, and shows them for a while if they are only warnings. */
void mm_news_report(mm_news *news, const mm_report *report);

/* Takes down what has had its time. True if there was any. */
bool mm_news_expire(mm_news *news);

void mm_news_free(mm_news *news);

#endif

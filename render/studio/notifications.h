/* What the viewer has to tell its user. */
#ifndef MM_RENDER_STUDIO_NOTIFICATIONS_H
#define MM_RENDER_STUDIO_NOTIFICATIONS_H

#include "render/studio/setup.h"

/* Shown until a time on the window's clock. */
typedef struct mm_notice {
    mm_buffer text;
    double until;
} mm_notice;

typedef struct mm_notifications {
    const mm_studio_setup *setup;
    mm_notice line;
    mm_notice warnings;
    mm_buffer bad_save; /* its errors, until a good one */
} mm_notifications;

/* Both show a line for a few seconds. mm_notifications_tell() gives it to the host too. */
void mm_notifications_hint(mm_notifications *notifications, const char *text);
void mm_notifications_tell(mm_notifications *notifications, const char *format, ...) MM_PRINTF(2);

/* Gives the messages to the host, and shows them for a while if they are only warnings. */
void mm_notifications_report(mm_notifications *notifications, const mm_report *report);

/* Takes down what has had its time. True if there was any. */
bool mm_notifications_expire(mm_notifications *notifications);

void mm_notifications_free(mm_notifications *notifications);

#endif

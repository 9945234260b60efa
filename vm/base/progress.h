/* How long work says how far it has got, and learns that it should stop. */
#ifndef MM_BASE_PROGRESS_H
#define MM_BASE_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

/* A zeroed one hears nothing and never cancels. It is called on the thread that started the work,
 * often, so it should be quick. It gives false to cancel. A total of 0 means that it is unknown. */
typedef struct mm_progress {
    bool (*step)(size_t done, size_t total, void *user);
    void *user;
} mm_progress;

/* False if the work is cancelled. It should then fail, leaving no file and reporting nothing. */
static inline bool mm_progress_step(const mm_progress *progress, size_t done, size_t total) {
    return !progress->step || progress->step(done, total, progress->user);
}

#endif

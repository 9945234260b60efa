/* What every WebAssembly module of the page shares. A module is alone in its worker, so its state
 * is global. web/src/worker/ calls the functions that are marked WEB_EXPORT: operands are numbers,
 * and pointers to bytes or UTF-8 that last for the call. A larger result is left in the reply. */
#ifndef MM_WEB_BRIDGE_H
#define MM_WEB_BRIDGE_H

#include "vm/base/limits.h"
#include "vm/base/progress.h"
#include "vm/base/report.h"
#include "web/c/json.h"

#define WEB_EXPORT __attribute__((used, visibility("default")))

/* Empties the reply, for the caller to fill with JSON or the bytes of a file. */
mm_buffer *web_reply(void);

/* NULL if memory ran out while it was written. */
WEB_EXPORT const char *web_reply_bytes(void);
WEB_EXPORT size_t web_reply_size(void);

/* Where calls report, and where programs print. Each is emptied when it is taken as the reply. */
mm_report *web_report(void);
void web_print(const char *line, void *user);
WEB_EXPORT void web_take_messages(void);
WEB_EXPORT void web_take_prints(void);

void web_write_messages(mm_buffer *out, const mm_report *report);

/* Work that is given this goes in slices. To stop it, the page ends the worker. */
extern const mm_progress WEB_NEVER_CANCELS;

/* The usual limits, but for what a worker's small stack cannot hold. */
mm_limits web_limits(void);

#endif

/* A context in a window that is never shown: the last resort, and the only way on macOS. */
#ifndef MM_RENDER_CONTEXT_HIDDEN_WINDOW_H
#define MM_RENDER_CONTEXT_HIDDEN_WINDOW_H

#include "render/context/context.h"

/* If it fails, the error in `report` gives `egl_failure` as well as its own cause. */
bool mm_hidden_window_open(mm_context *context, const char *egl_failure, mm_report *report);

#endif

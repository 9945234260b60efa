/* What `mm run` and mmplay share: the viewer's options, and a run of it. */
#ifndef MM_CLI_COMMON_VIEW_H
#define MM_CLI_COMMON_VIEW_H

#include "cli/common/session.h"
#include "cli/common/view_options.h"
#include "render/viewer/viewer.h"

typedef struct cli_view_options {
    const char *record;
    cli_size size;
    double time;
    bool paused;
    mm_quality quality; /* MM_QUALITY_COUNT for whichever is fast enough */
    bool stats;
} cli_view_options;

extern const cli_option cli_view_option_table[];
extern const cli_view_options cli_view_defaults;

/* Shows an open session's world until the window is closed. */
cli_status cli_view(const cli_call *call, cli_session *session, mm_reloader reloader);

#endif

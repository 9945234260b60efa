/* mm run: the viewer, with the program assembled again at each save. */
#include "cli/common/source.h"
#include "cli/common/view.h"
#include "cli/common/watch.h"

typedef struct editing {
    const cli_call *call;
    cli_watch watch;
    bool has_changed;
} editing;

static bool has_changed(void *user) {
    editing *self = user;
    self->has_changed = self->has_changed || cli_watch_has_changed(&self->watch);
    return self->has_changed;
}

static mm_program *reload(mm_progress progress, mm_report *report, void *user) {
    editing *self = user;
    self->has_changed = false;
    cli_paths inputs = {0};
    cli_watch_begin(&self->watch);
    mm_program *program = cli_open_program_with(self->call->files[0], &self->call->settings.limits,
                                                &inputs, progress, report);
    cli_watch_follow(&self->watch, &inputs, NULL);
    cli_paths_free(&inputs);
    return program;
}

static cli_status run(const cli_call *call) {
    editing self = {.call = call};
    cli_watch_begin(&self.watch);
    cli_session session;
    cli_status status = cli_session_open(&session, call, cli_open_program);
    if (status == CLI_OK) {
        cli_watch_follow(&self.watch, &session.inputs, call->settings.input);
        status = cli_view(call, &session, (mm_reloader){has_changed, reload, &self});
    }
    cli_watch_free(&self.watch);
    return cli_session_close(&session, status);
}

const cli_command cli_run_command = {
    .name = "mm run",
    .operands = "FILE",
    .summary = "show a program in a window, and again each time it is saved",
    .details = "F1 in the window lists the keys, and F3 steps through the matrices.\n"
               "\nExamples:\n"
               "  mm run humanoid.mm --set stride=0.6\n"
               "  mm run cat.mm --record chase.txt\n"
               "  mm run cat.mm --input chase.txt\n",
    .shared = CLI_SHARES_WORLD,
    .options = cli_view_option_table,
    .defaults = &cli_view_defaults,
    .defaults_size = sizeof cli_view_defaults,
    .run = run,
};

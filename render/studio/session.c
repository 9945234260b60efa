#include "render/studio/session.h"

#include "vm/base/clock.h"
#include "vm/base/number.h"

static const double USUAL_DURATION = 5;
static const double SEEK_SLICE = 0.1;    /* seconds */
static const double LONGEST_FRAMING = 2; /* seconds of the processor's time */

/* ---- Stopping ---- */

static bool ask_host(mm_session *session, size_t done, size_t total) {
    const bool goes_on = mm_progress_step(&session->setup->progress, done, total);
    session->is_interrupted |= !goes_on;
    return goes_on;
}

bool mm_session_may_go_on(mm_session *session) {
    return ask_host(session, 0, 0);
}

/* `done` counts a seek's ticks. Between two of them, stopping loses nothing. */
static bool on_progress(size_t done, size_t total, void *user) {
    mm_session *session = user;
    return ask_host(session, done, total) && (done == 0 || mm_clock_seconds() < session->slice_end);
}

/* ---- Drawing ---- */

static const mm_frame *draw_machine(const mm_studio_setup *setup, double time, mm_report *report) {
    mm_begin_frame(setup->machine, time);
    setup->draw(setup->machine, time, setup->user);
    if (mm_error(setup->machine)) {
        mm_report_error(report, setup->title, "%s", mm_error(setup->machine));
        return NULL;
    }
    const mm_frame *frame = mm_machine_frame(setup->machine);
    if (!frame) {
        mm_report_no_memory(report);
    }
    return frame;
}

static bool draw(mm_session *session, double time, mm_report *report) {
    const mm_frame *frame = session->world ? mm_world_draw(session->world, time, report)
                                           : draw_machine(session->setup, time, report);
    session->frame = frame ? frame : session->blank;
    session->is_stale |= !frame && session->world && mm_world_was_interrupted(session->world);
    return frame != NULL;
}

static void draw_again(mm_session *session) {
    if (session->world) {
        mm_world_mute(session->world, true);
    }
    draw(session, session->time, NULL);
    if (session->world) {
        mm_world_mute(session->world, false);
    }
}

bool mm_session_open(mm_session *session, const mm_studio_setup *setup, mm_report *report) {
    *session = (mm_session){.setup = setup,
                            .world = setup->world,
                            .blank = mm_frame_new(),
                            .report = {.keeps_records = true},
                            .slice_end = INFINITY};
    session->frame = session->blank;
    if (!session->blank) {
        return mm_report_no_memory(report);
    }
    if (session->world) {
        session->program = mm_world_program(session->world);
        session->callers_progress = mm_world_progress(session->world);
        mm_world_set_progress(session->world, (mm_progress){on_progress, session});
        mm_world_keep_snapshots(session->world, MM_SNAPSHOT_BYTES);
    }
    mm_session_show(session, setup->time);
    return mm_session_check(session, report);
}

bool mm_session_check(const mm_session *session, mm_report *report) {
    if (session->report.errors > 0) {
        mm_report_append(report, &session->report);
    }
    return session->report.errors == 0;
}

static void free_own_world(mm_session *session) {
    if (session->own_program) {
        mm_world_free(session->world);
        mm_program_free(session->own_program);
    }
}

void mm_session_close(mm_session *session) {
    free_own_world(session);
    if (session->program) {
        mm_world_set_progress(session->setup->world, session->callers_progress);
    }
    mm_frame_free(session->blank);
    mm_report_release(&session->report);
}

double mm_session_duration(const mm_session *session) {
    return session->program ? session->program->duration : USUAL_DURATION;
}

bool mm_session_is_game(const mm_session *session) {
    return session->program && mm_program_is_game(session->program);
}

double mm_session_seek_time(const mm_session *session) {
    return (double)mm_world_ticks(session->world) / MM_TICKS_PER_SECOND;
}

/* The last frame stays as it is, to be shown meanwhile. */
static bool seek_for_a_while(mm_session *session, double time) {
    if (session->setup->progress.step) {
        session->slice_end = mm_clock_seconds() + SEEK_SLICE;
    }
    const bool is_there = mm_world_seek(session->world, time, &session->report);
    session->slice_end = INFINITY;
    session->is_stale = session->is_seeking = !is_there && mm_world_was_interrupted(session->world);
    return is_there;
}

bool mm_session_show(mm_session *session, double time) {
    session->is_stale = session->is_seeking = false;
    session->goal = time;
    mm_report_clear(&session->report);
    if ((!mm_session_is_game(session) || seek_for_a_while(session, time)) &&
        draw(session, time, &session->report)) {
        session->time = time;
        session->has_drawn = true;
        return true;
    }
    if (!session->is_stale) {
        session->goal = session->time;
        session->frame = session->blank;
        if (session->has_drawn && time != session->time) {
            draw_again(session);
        }
    }
    return false;
}

void mm_session_observe(mm_session *session, mm_phase phase, mm_observer *observer, void *user) {
    mm_world *world = session->world;
    if (!world || session->frame == session->blank || session->is_seeking) {
        return;
    }
    if (phase == MM_PHASE_DRAW) {
        const mm_tuning usual = mm_world_tuning(world);
        mm_world_tune(world, &(mm_tuning){.observer = observer, .user = user, .sees_locals = true});
        draw_again(session);
        mm_world_tune(world, &usual);
    } else {
        const uint64_t tick = phase == MM_PHASE_TICK ? mm_world_ticks(world) + 1 : 0;
        mm_world_observe_tick(world, tick, observer, user);
        session->is_stale |= !mm_world_seek(world, session->time, NULL);
    }
}

/* ---- Framing ---- */

static const mm_frame *sample_machine(double time, void *user) {
    const mm_session *session = user;
    return draw_machine(session->setup, time, NULL);
}

typedef struct framing_job {
    mm_session *session;
    double deadline;
} framing_job;

static bool may_sample(size_t done, size_t total, void *user) {
    const framing_job *job = user;
    return ask_host(job->session, done, total) && mm_seconds_worked() < job->deadline;
}

static const mm_frame *sample_present(double time, void *user) {
    const mm_session *session = user;
    return time == 0 && !session->frame->camera ? session->frame : NULL;
}

mm_framing mm_session_framing(mm_session *session) {
    if (!session->world) {
        const mm_framing framing = mm_framing_of_source(sample_machine, session, USUAL_DURATION);
        draw_again(session);
        return framing;
    }
    mm_framing framing = {0};
    framing_job job = {session, mm_seconds_worked() + LONGEST_FRAMING};
    mm_world *preview = mm_world_clone(session->world, session->program);
    if (preview) {
        mm_world_set_progress(preview, (mm_progress){may_sample, &job});
        framing = mm_framing_of_world(preview, session->program);
        if (!framing.found && mm_world_was_interrupted(preview)) {
            framing = mm_framing_of_source(sample_present, session, USUAL_DURATION);
        }
    }
    mm_world_free(preview);
    return framing;
}

/* ---- Input and programs ---- */

void mm_session_write_input(const mm_session *session, const char *event, mm_buffer *out) {
    mm_world_write_input(session->world, out);
    mm_buffer_printf(out, "# %s at time %s\n", event, mm_number_exact(session->time).text);
}

void mm_session_adopt(mm_session *session, mm_world *world, mm_program *program,
                      const mm_frame *frame, double time) {
    free_own_world(session);
    session->world = world;
    session->program = session->own_program = program;
    session->frame = frame ? frame : session->blank;
    session->time = session->goal = time;
    session->has_drawn |= frame != NULL;
    session->is_stale = !frame;
    session->is_seeking = false;
    session->revision++;
    mm_report_clear(&session->report);
}

/* ---- Variables ---- */

double mm_session_variable(const mm_session *session, uint32_t var_id, double time) {
    mm_value value = mm_none_value();
    const bool known = mm_world_variable_at(session->world, var_id, time, &value, NULL);
    return known && value.kind == MM_NUMBER ? value.number : (double)NAN;
}

/* Where there is a past to keep, or a recording, a move is an event. Elsewhere it holds for all
 * times, so that scrubbing, curves and paths show it; only an earlier `set` event outranks that. */
void mm_session_set_variable(mm_session *session, uint32_t var_id, double value) {
    mm_world *world = session->world;
    bool is_set = false;
    if (!mm_session_is_game(session) && !session->setup->records) {
        mm_world_seek(world, 0, NULL);
        mm_world_set_variable(world, (int)var_id, value);
        mm_world_seek(world, session->time, NULL);
        const double wanted =
            isnan(value) ? session->program->variables.items[var_id].initial : value;
        is_set = mm_session_variable(session, var_id, session->time) == wanted;
    }
    if (!is_set) {
        mm_world_input_set(world, mm_world_live_time(world), (int)var_id, value);
    }
    session->is_stale = true;
    session->revision++;
}

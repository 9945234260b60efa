#include "render/studio/session.h"

#include <math.h>
#include <time.h>

enum {
    SNAPSHOT_BYTES = 64 << 20
};

static const double USUAL_DURATION = 5;
static const double LONGEST_REPLAY = 0.5; /* seconds of the processor's time */
static const double REPLAY_STRIDE = 0.1;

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
    *session = (mm_session){.setup = setup, .world = setup->world, .blank = mm_frame_new()};
    if (!session->blank) {
        return mm_report_no_memory(report);
    }
    if (session->world) {
        session->program = mm_world_program(session->world);
        mm_world_keep_snapshots(session->world, SNAPSHOT_BYTES);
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
    mm_frame_free(session->blank);
    mm_buffer_free(&session->report.text);
}

double mm_session_duration(const mm_session *session) {
    return session->program ? session->program->duration : USUAL_DURATION;
}

bool mm_session_is_game(const mm_session *session) {
    return session->program && mm_program_is_game(session->program);
}

static const mm_frame *sample_machine(double time, void *user) {
    const mm_session *session = user;
    return draw_machine(session->setup, time, NULL);
}

mm_framing mm_session_framing(mm_session *session) {
    mm_framing framing = {0};
    if (session->world) {
        mm_world *preview = mm_world_clone(session->world, session->program);
        framing = preview ? mm_framing_of_world(preview, session->program) : framing;
        mm_world_free(preview);
    } else {
        framing = mm_framing_of_source(sample_machine, session, USUAL_DURATION);
        draw_again(session);
    }
    return framing;
}

bool mm_session_show(mm_session *session, double time) {
    const bool had_frame = session->frame != NULL;
    session->is_stale = false;
    mm_report_clear(&session->report);
    if (!draw(session, time, &session->report)) {
        if (had_frame && time != session->time) {
            draw_again(session);
        }
        return false;
    }
    session->time = time;
    return true;
}

void mm_session_observe(mm_session *session, mm_observer *observer, void *user) {
    if (session->world && session->frame != session->blank) {
        const mm_tuning usual = mm_world_tuning(session->world);
        mm_world_tune(session->world, &(mm_tuning){.observer = observer, .user = user});
        draw_again(session);
        mm_world_tune(session->world, &usual);
    }
}

/* ---- Reloading ---- */

/* The processor's time, unlike the wall's, does not depend on what else the machine is doing. */
static double seconds_worked(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static mm_swap replay(mm_world *world, double present, mm_report *report) {
    const double start = seconds_worked();
    for (double time = 0; time < present;) {
        time = fmin(time + REPLAY_STRIDE, present);
        if (!mm_world_seek(world, time, report)) {
            return MM_SWAP_REFUSED;
        }
        /* Once its speed is known, a hopeless replay need not use up its time. */
        const double spent = seconds_worked() - start;
        const bool is_hopeless =
            spent > LONGEST_REPLAY / 8 && spent * present / time > 2 * LONGEST_REPLAY;
        if (time < present && (spent > LONGEST_REPLAY || is_hopeless)) {
            return MM_SWAP_RESTARTED;
        }
    }
    return MM_SWAP_KEPT_TIME;
}

/* A game's sliders are part of its input, and must outlast it. */
static void forget_input(const mm_session *session, mm_world *world) {
    mm_world_drop_input(world, -1);
    mm_world_seek(world, 0, NULL);
    for (uint32_t id = 0; id < session->program->variables.count; id++) {
        const mm_variable *variable = &session->program->variables.items[id];
        const double value = mm_session_variable(session, id, session->time);
        if (variable->form == MM_VARIABLE_PARAM && value != variable->initial) {
            const int new_id = mm_program_find_variable(mm_world_program(world), variable->name);
            mm_world_set_variable(world, new_id, value);
        }
    }
}

mm_swap mm_session_swap(mm_session *session, mm_program *program, bool keeps_input,
                        mm_report *report) {
    mm_world *world = mm_world_clone(session->world, program);
    if (!world) {
        mm_program_free(program);
        mm_report_no_memory(report);
        return MM_SWAP_REFUSED;
    }
    mm_world_keep_snapshots(world, SNAPSHOT_BYTES);
    const mm_swap swap =
        mm_program_is_game(program) ? replay(world, session->time, report) : MM_SWAP_KEPT_TIME;
    if (swap == MM_SWAP_RESTARTED && !keeps_input) {
        forget_input(session, world);
    }
    const double time = swap == MM_SWAP_RESTARTED ? 0 : session->time;
    mm_world_set_print(world, session->setup->print, session->setup->user);
    const mm_frame *frame = swap == MM_SWAP_REFUSED ? NULL : mm_world_draw(world, time, report);
    if (!frame) {
        mm_world_free(world);
        mm_program_free(program);
        return MM_SWAP_REFUSED;
    }
    free_own_world(session);
    session->world = world;
    session->program = session->own_program = program;
    session->frame = frame;
    session->time = time;
    session->revision++;
    mm_report_clear(&session->report);
    return swap;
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

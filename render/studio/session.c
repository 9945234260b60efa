#include "render/studio/session.h"

#include <math.h>
#include <time.h>

enum {
    SNAPSHOT_BYTES = 64 << 20
};

static const double USUAL_DURATION = 5;
static const double LONGEST_REPLAY = 0.5; /* seconds of the processor's time */
static const double REPLAY_STRIDE = 0.1;

static const mm_frame *draw_machine(const mm_viewer_setup *setup, double time, mm_report *report) {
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

static bool draw(mm_subject *subject, double time, mm_report *report) {
    const mm_frame *frame = subject->world ? mm_world_draw(subject->world, time, report)
                                           : draw_machine(subject->setup, time, report);
    subject->frame = frame ? frame : subject->blank;
    return frame != NULL;
}

static void draw_again(mm_subject *subject) {
    if (subject->world) {
        mm_world_mute(subject->world, true);
    }
    draw(subject, subject->time, NULL);
    if (subject->world) {
        mm_world_mute(subject->world, false);
    }
}

bool mm_subject_open(mm_subject *subject, const mm_viewer_setup *setup, mm_report *report) {
    *subject = (mm_subject){.setup = setup, .world = setup->world, .blank = mm_frame_new()};
    if (!subject->blank) {
        return mm_report_no_memory(report);
    }
    if (subject->world) {
        subject->program = mm_world_program(subject->world);
        mm_world_keep_snapshots(subject->world, SNAPSHOT_BYTES);
    }
    mm_subject_show(subject, setup->time);
    return mm_subject_check(subject, report);
}

bool mm_subject_check(const mm_subject *subject, mm_report *report) {
    if (subject->report.errors > 0) {
        mm_report_append(report, &subject->report);
    }
    return subject->report.errors == 0;
}

static void free_own_world(mm_subject *subject) {
    if (subject->own_program) {
        mm_world_free(subject->world);
        mm_program_free(subject->own_program);
    }
}

void mm_subject_close(mm_subject *subject) {
    free_own_world(subject);
    mm_frame_free(subject->blank);
    mm_buffer_free(&subject->report.text);
}

double mm_subject_duration(const mm_subject *subject) {
    return subject->program ? subject->program->duration : USUAL_DURATION;
}

bool mm_subject_is_game(const mm_subject *subject) {
    return subject->program && mm_program_is_game(subject->program);
}

static const mm_frame *sample_machine(double time, void *user) {
    const mm_subject *subject = user;
    return draw_machine(subject->setup, time, NULL);
}

mm_framing mm_subject_framing(mm_subject *subject) {
    mm_framing framing = {0};
    if (subject->world) {
        mm_world *scout = mm_world_twin(subject->world, subject->program);
        framing = scout ? mm_framing_of_world(scout, subject->program) : framing;
        mm_world_free(scout);
    } else {
        framing = mm_framing_of_source(sample_machine, subject, USUAL_DURATION);
        draw_again(subject);
    }
    return framing;
}

bool mm_subject_show(mm_subject *subject, double time) {
    const bool had_frame = subject->frame != NULL;
    subject->is_stale = false;
    mm_report_clear(&subject->report);
    if (!draw(subject, time, &subject->report)) {
        if (had_frame && time != subject->time) {
            draw_again(subject);
        }
        return false;
    }
    subject->time = time;
    return true;
}

void mm_subject_observe(mm_subject *subject, mm_observer *observer, void *user) {
    if (subject->world && subject->frame != subject->blank) {
        const mm_tuning usual = mm_world_tuning(subject->world);
        mm_world_tune(subject->world, &(mm_tuning){.observer = observer, .user = user});
        draw_again(subject);
        mm_world_tune(subject->world, &usual);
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
static void forget_input(const mm_subject *subject, mm_world *world) {
    mm_world_drop_input(world, -1);
    mm_world_seek(world, 0, NULL);
    for (uint32_t id = 0; id < subject->program->variables.count; id++) {
        const mm_variable *variable = &subject->program->variables.items[id];
        const double value = mm_subject_variable(subject, id, subject->time);
        if (variable->form == MM_VARIABLE_PARAM && value != variable->initial) {
            const int new_id = mm_program_find_variable(mm_world_program(world), variable->name);
            mm_world_set_variable(world, new_id, value);
        }
    }
}

mm_swap mm_subject_swap(mm_subject *subject, mm_program *program, bool keeps_input,
                        mm_report *report) {
    mm_world *world = mm_world_twin(subject->world, program);
    if (!world) {
        mm_program_free(program);
        mm_report_no_memory(report);
        return MM_SWAP_REFUSED;
    }
    mm_world_keep_snapshots(world, SNAPSHOT_BYTES);
    const mm_swap swap =
        mm_program_is_game(program) ? replay(world, subject->time, report) : MM_SWAP_KEPT_TIME;
    if (swap == MM_SWAP_RESTARTED && !keeps_input) {
        forget_input(subject, world);
    }
    const double time = swap == MM_SWAP_RESTARTED ? 0 : subject->time;
    mm_world_set_print(world, subject->setup->print, subject->setup->user);
    const mm_frame *frame = swap == MM_SWAP_REFUSED ? NULL : mm_world_draw(world, time, report);
    if (!frame) {
        mm_world_free(world);
        mm_program_free(program);
        return MM_SWAP_REFUSED;
    }
    free_own_world(subject);
    subject->world = world;
    subject->program = subject->own_program = program;
    subject->frame = frame;
    subject->time = time;
    subject->revision++;
    mm_report_clear(&subject->report);
    return swap;
}

/* ---- Variables ---- */

double mm_subject_variable(const mm_subject *subject, uint32_t var_id, double time) {
    mm_value value = mm_none_value();
    const bool known = mm_world_variable_at(subject->world, var_id, time, &value, NULL);
    return known && value.kind == MM_NUMBER ? value.number : (double)NAN;
}

/* Where there is a past to keep, or a recording, a move is an event. Elsewhere it holds for all
 * times, so that scrubbing, curves and paths show it; only an earlier `set` event outranks that. */
void mm_subject_set_variable(mm_subject *subject, uint32_t var_id, double value) {
    mm_world *world = subject->world;
    bool is_set = false;
    if (!mm_subject_is_game(subject) && !subject->setup->recording) {
        mm_world_seek(world, 0, NULL);
        mm_world_set_variable(world, (int)var_id, value);
        mm_world_seek(world, subject->time, NULL);
        const double wanted =
            isnan(value) ? subject->program->variables.items[var_id].initial : value;
        is_set = mm_subject_variable(subject, var_id, subject->time) == wanted;
    }
    if (!is_set) {
        mm_world_input_set(world, mm_world_live_time(world), (int)var_id, value);
    }
    subject->is_stale = true;
    subject->revision++;
}

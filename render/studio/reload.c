#include "render/studio/reload.h"

static const double LONGEST_REPLAY = 0.5; /* seconds of the processor's time */
static const double REPLAY_STRIDE = 0.1;

static mm_swap replay(mm_world *world, double present, mm_report *report) {
    const double start = mm_seconds_worked();
    for (double time = 0; time < present;) {
        time = fmin(time + REPLAY_STRIDE, present);
        if (!mm_world_seek(world, time, report)) {
            return mm_world_was_interrupted(world) ? MM_SWAP_KEPT_TIME : MM_SWAP_REFUSED;
        }
        /* Once its speed is known, a hopeless replay need not use up its time. */
        const double spent = mm_seconds_worked() - start;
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

static bool keep_recording(const mm_session *session, mm_buffer *message) {
    const mm_studio_setup *setup = session->setup;
    if (!setup->keep_recording) {
        return true;
    }
    mm_buffer input = {0};
    mm_session_write_input(session, "The game restarted", &input);
    const bool is_kept = !input.failed && setup->keep_recording(&input, message, setup->user);
    mm_buffer_free(&input);
    return is_kept;
}

mm_swap mm_session_swap(mm_session *session, mm_program *program, bool has_played, mm_buffer *kept,
                        mm_report *report) {
    mm_world *world = mm_world_clone(session->world, program);
    if (!world) {
        mm_program_free(program);
        mm_report_no_memory(report);
        return MM_SWAP_REFUSED;
    }
    mm_world_keep_snapshots(world, MM_SNAPSHOT_BYTES);
    const mm_swap swap =
        mm_program_is_game(program) ? replay(world, session->goal, report) : MM_SWAP_KEPT_TIME;
    if (swap == MM_SWAP_RESTARTED && has_played && keep_recording(session, kept)) {
        forget_input(session, world);
    }
    const double time = swap == MM_SWAP_RESTARTED ? 0 : session->goal;
    mm_world_set_print(world, session->setup->print, session->setup->user);
    const mm_frame *frame = swap == MM_SWAP_REFUSED ? NULL : mm_world_draw(world, time, report);
    if (!frame && !mm_world_was_interrupted(world)) {
        mm_world_free(world);
        mm_program_free(program);
        return MM_SWAP_REFUSED;
    }
    mm_session_adopt(session, world, program, frame, time);
    return swap;
}

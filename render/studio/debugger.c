#include "render/studio/debugger.h"

/* What an interruption leaves undone waits for the next update. False if the last move found no
 * step. */
static bool make_moves(mm_debugger *debugger, mm_session *session) {
    bool has_moved = false;
    size_t made = 0;
    for (; made < debugger->moves.count && mm_session_may_go_on(session); made++) {
        has_moved = mm_stepper_move(&debugger->stepper, session, debugger->moves.items[made]);
        if (session->is_interrupted) {
            break;
        }
    }
    debugger->moves.count -= made;
    memmove(debugger->moves.items, debugger->moves.items + made,
            debugger->moves.count * sizeof *debugger->moves.items);
    return has_moved;
}

static void follow_point(mm_debugger *debugger) {
    const mm_affine *top = &mm_stepper_top(&debugger->stepper)->matrix;
    mm_affine inverse;
    if (debugger->hit_is_new) {
        debugger->has_hit = debugger->has_hit && mm_affine_invert(top, &inverse);
        debugger->point =
            debugger->has_hit ? mm_affine_point(&inverse, debugger->hit) : (mm_vector){0};
        debugger->hit_is_new = false;
    }
    debugger->hit = mm_affine_point(top, debugger->point);
}

bool mm_debugger_update(mm_debugger *debugger, mm_session *session,
                        mm_notifications *notifications) {
    mm_stepper *stepper = &debugger->stepper;
    const bool has_moves = debugger->moves.count > 0;
    if (!has_moves && !debugger->is_stale) {
        return false;
    }
    const uint32_t old_pc = stepper->pc;
    if (debugger->is_stale) {
        mm_stepper_refresh(stepper, session);
    }
    const bool has_moved = has_moves && !session->is_interrupted && make_moves(debugger, session);
    debugger->is_stale = session->is_interrupted;
    if (debugger->is_stale) {
        return false;
    }
    if (stepper->count > 0) {
        follow_point(debugger);
        if (has_moved || old_pc != stepper->pc || !debugger->listing.source) {
            mm_listing_focus(&debugger->listing, session->program,
                             session->program->places.items[stepper->pc]);
        }
        if (has_moves && !has_moved) {
            mm_notifications_hint(notifications, "No instruction on that line runs at this time");
        }
    }
    return true;
}

bool mm_debugger_is_inside(const mm_debugger *debugger, const mm_program *program, mm_place line) {
    for (size_t i = 0; i < debugger->stepper.path.count; i++) {
        if (mm_is_on_line(program, debugger->stepper.path.items[i].pc, line)) {
            return true;
        }
    }
    return false;
}

void mm_debugger_free(mm_debugger *debugger) {
    mm_stepper_free(&debugger->stepper);
    mm_listing_clear(&debugger->listing);
    free(debugger->moves.items);
}

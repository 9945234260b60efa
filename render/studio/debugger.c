#include "render/studio/debugger.h"

bool mm_debugger_update(mm_debugger *debugger, mm_session *session,
                        mm_notifications *notifications) {
    mm_stepper *stepper = &debugger->stepper;
    const bool has_moves = debugger->moves.count > 0;
    if (!has_moves && !debugger->is_stale) {
        return false;
    }
    const uint32_t old_pc = stepper->pc;
    bool has_moved = false;
    for (size_t i = 0; i < debugger->moves.count; i++) {
        has_moved = mm_stepper_move(stepper, session, debugger->moves.items[i]);
    }
    if (!has_moves) {
        mm_stepper_refresh(stepper, session);
    }
    if (stepper->count > 0) {
        if (has_moved || old_pc != stepper->pc || !debugger->listing.source) {
            mm_listing_focus(&debugger->listing, session->program,
                             session->program->places.items[stepper->pc]);
        }
        if (has_moves && !has_moved) {
            mm_notifications_hint(notifications, "No instruction of this frame is on that line");
        }
    }
    debugger->moves.count = 0;
    debugger->is_stale = false;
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

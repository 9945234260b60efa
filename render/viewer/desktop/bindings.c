#include "render/viewer/desktop/bindings.h"

#include <GLFW/glfw3.h>

#define NO_SPARE 0, MM_KEY_COUNT

/* clang-format off */
static const mm_binding BINDINGS[MM_ACTION_COUNT] = {
    [MM_ACTION_HELP]         = {GLFW_KEY_F1,     NO_SPARE,                     false, false},
    [MM_ACTION_VARIABLES]    = {GLFW_KEY_F2,     NO_SPARE,                     false, false},
    [MM_ACTION_MATRICES]     = {GLFW_KEY_F3,     NO_SPARE,                     false, false},
    [MM_ACTION_SCENE]        = {GLFW_KEY_F4,     NO_SPARE,                     false, false},
    [MM_ACTION_ESCAPE]       = {GLFW_KEY_ESCAPE, NO_SPARE,                     false, false},
    [MM_ACTION_PLAY]         = {GLFW_KEY_F5,     GLFW_KEY_SPACE, MM_KEY_SPACE, false, false},
    [MM_ACTION_REWIND]       = {GLFW_KEY_F5,     GLFW_KEY_HOME,  MM_KEY_COUNT, true,  false},
    [MM_ACTION_FRAME_BACK]   = {GLFW_KEY_F6,     GLFW_KEY_LEFT,  MM_KEY_LEFT,  false, true},
    [MM_ACTION_FRAME_ON]     = {GLFW_KEY_F7,     GLFW_KEY_RIGHT, MM_KEY_RIGHT, false, true},
    [MM_ACTION_SLOWER]       = {GLFW_KEY_F6,     GLFW_KEY_MINUS, MM_KEY_COUNT, true,  false},
    [MM_ACTION_FASTER]       = {GLFW_KEY_F7,     GLFW_KEY_EQUAL, MM_KEY_COUNT, true,  false},
    [MM_ACTION_OVER]         = {GLFW_KEY_F10,    NO_SPARE,                     false, true},
    [MM_ACTION_BACK_OVER]    = {GLFW_KEY_F10,    NO_SPARE,                     true,  true},
    [MM_ACTION_INTO]         = {GLFW_KEY_F11,    GLFW_KEY_DOWN,  MM_KEY_DOWN,  false, true},
    [MM_ACTION_BACK_INTO]    = {GLFW_KEY_F11,    GLFW_KEY_UP,    MM_KEY_UP,    true,  true},
    [MM_ACTION_NEXT_PHASE]   = {GLFW_KEY_F3,     NO_SPARE,                     true,  false},
    [MM_ACTION_FREE_VIEW]    = {GLFW_KEY_F8,     NO_SPARE,                     false, false},
    [MM_ACTION_RESET_VIEW]   = {GLFW_KEY_F8,     NO_SPARE,                     true,  false},
    [MM_ACTION_FRAME_TIMES]  = {GLFW_KEY_F9,     NO_SPARE,                     false, false},
    [MM_ACTION_CELLS]        = {GLFW_KEY_F9,     NO_SPARE,                     true,  false},
    [MM_ACTION_SHOOT_WINDOW] = {GLFW_KEY_F12,    NO_SPARE,                     false, false},
    [MM_ACTION_SHOOT_SCENE]  = {GLFW_KEY_F12,    NO_SPARE,                     true,  false}};
/* clang-format on */

const mm_binding *mm_action_binding(mm_action action) {
    return &BINDINGS[action];
}

mm_phrase mm_phrase_key(mm_action action) {
    const mm_binding *binding = &BINDINGS[action];
    if (binding->code == GLFW_KEY_ESCAPE) {
        return mm_phrase_of("Esc");
    }
    return mm_phrase_of("%sF%d", binding->shift ? "Shift+" : "", binding->code - GLFW_KEY_F1 + 1);
}

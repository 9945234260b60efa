/* The list of keys, as they are for the program that is running. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"

#include <GLFW/glfw3.h>

static const char *spare_name(int code) {
    static const struct {
        int code;
        const char *name;
    } names[] = {{GLFW_KEY_SPACE, "Space"}, {GLFW_KEY_HOME, "Home"}, {GLFW_KEY_LEFT, "←"},
                 {GLFW_KEY_RIGHT, "→"},     {GLFW_KEY_UP, "↑"},      {GLFW_KEY_DOWN, "↓"},
                 {GLFW_KEY_MINUS, "−"},     {GLFW_KEY_EQUAL, "+"}};
    for (size_t i = 0; i < MM_COUNT_OF(names); i++) {
        if (names[i].code == code) {
            return names[i].name;
        }
    }
    return "";
}

static void show_row(const char *key, const char *spare, const char *help) {
    const float em = mm_gui_em();
    const mm_rect box = mm_gui_take_area(help, 29 * em, em).box;
    mm_paint_text(box, box.x, 0, MM_COLOR_HIGHLIGHT, key);
    mm_paint_text(box, box.x + 5.8F * em, 0, MM_COLOR_HIGHLIGHT, spare);
    mm_paint_text(box, box.x + 9.5F * em, 0, MM_COLOR_TEXT, help);
}

static void show_program_keys(const mm_player *player) {
    mm_buffer text = {0};
    for (mm_key key = 0; key < MM_KEY_COUNT; key++) {
        if (mm_player_reads(player, key)) {
            mm_buffer_printf(&text, "%s  ", mm_key_name(key));
        }
    }
    if (player->reads.motion || player->reads.pointer) {
        mm_buffer_append_text(&text, "the mouse");
    }
    if (text.size > 0) {
        mm_gui_heading("This program reads");
        mm_gui_text(MM_COLOR_HIGHLIGHT, text.bytes);
    }
    mm_buffer_free(&text);
}

void mm_panel_help(const mm_studio *studio) {
    static const char *const headings[MM_ACTION_COUNT] = {[MM_ACTION_HELP] = "Panels",
                                                          [MM_ACTION_PLAY] = "Time",
                                                          [MM_ACTION_OVER] = "Matrix debugger",
                                                          [MM_ACTION_FREE_VIEW] = "View"};
    for (mm_action action = 0; action < MM_ACTION_COUNT; action++) {
        const mm_binding *binding = mm_action_binding(action);
        if (action == MM_ACTION_PLAY && !mm_player_reads(&studio->player, MM_QUIT_KEY)) {
            show_row("Ctrl+Q", "", "close the window");
        }
        if (action == MM_ACTION_FREE_VIEW) {
            show_row("Click", "", "while paused, go to a shape's line");
        }
        if (headings[action]) {
            mm_gui_heading(headings[action]);
        }
        const bool is_taken = mm_player_reads(&studio->player, binding->spare_key);
        show_row(mm_phrase_key(action).text, is_taken ? "" : spare_name(binding->spare_code),
                 mm_action_help(action));
    }
    show_row("Drag, wheel", "", "orbit and zoom; the right button pans");
    show_program_keys(&studio->player);
}

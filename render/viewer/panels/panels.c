/* Which panels show, and the cards that lie over the scene. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"
#include "vm/base/number.h"

#include <string.h>

enum {
    MOST_MESSAGE_LINES = 12
};

static void show_tabs(mm_studio *studio) {
    static const char *const labels[] = {"Variables F2", "Matrices F3", "Scene F4"};
    static const mm_action actions[] = {MM_ACTION_VARIABLES, MM_ACTION_MATRICES, MM_ACTION_SCENE};
    const size_t tab =
        mm_show_tabs(labels, MM_COUNT_OF(labels), studio->panel - MM_PANEL_VARIABLES);
    if (tab < MM_COUNT_OF(actions)) {
        mm_studio_act(studio, actions[tab]);
    }
}

static void show_side(mm_desktop *desktop) {
    mm_studio *studio = desktop->studio;
    mm_gui_begin_panel("side", desktop->layout.side);
    show_tabs(studio);
    if (desktop->layout.panel == MM_PANEL_VARIABLES) {
        mm_panel_variables(studio, desktop->window);
    } else if (desktop->layout.panel == MM_PANEL_MATRICES) {
        mm_panel_stack(studio);
    } else {
        mm_panel_scene(studio);
    }
    mm_gui_end_panel();
}

/* As in a video player, it also rises to meet the pointer, unless a program is following that. */
static bool shows_timeline(const mm_desktop *desktop) {
    const mm_studio *studio = desktop->studio;
    const mm_mouse *mouse = &studio->mouse;
    const bool is_pointed_at = desktop->has_pointer && !studio->player.reads.pointer &&
                               mm_rect_holds(desktop->layout.timeline, desktop->pointer) &&
                               (mouse->drag == MM_DRAG_NONE || mouse->drag == MM_DRAG_PANEL);
    return desktop->layout.panel != MM_PANEL_NONE || !studio->timeline.playing || is_pointed_at;
}

static void show_messages(mm_rect within, mm_rgba color, const char *heading, const char *text) {
    mm_gui_begin_card("messages", within, (mm_pixel){0, 0});
    mm_gui_text(color, heading);
    mm_gui_use_fixed_font(true);
    for (int line = 0; *text != '\0' && line < MOST_MESSAGE_LINES; line++) {
        const size_t size = strcspn(text, "\n");
        mm_gui_sized_text(*text == ' ' ? MM_COLOR_DIM : MM_COLOR_TEXT, text, size);
        text += size + (text[size] == '\n');
    }
    mm_gui_use_fixed_font(false);
    if (*text != '\0') {
        mm_gui_text(MM_COLOR_DIM, "… and more, in the terminal");
    }
    mm_gui_end_panel();
}

/* False if there is none. */
static bool show_trouble(const mm_studio *studio, mm_rect within) {
    const mm_notifications *notifications = &studio->notifications;
    if (notifications->bad_save.size > 0) {
        show_messages(within, MM_COLOR_ERROR, "Not reloaded. This is the last good program.",
                      notifications->bad_save.bytes);
    } else if (studio->session.report.errors > 0) {
        show_messages(within, MM_COLOR_ERROR, "Stopped by an error",
                      mm_report_text(&studio->session.report));
    } else if (notifications->warnings.text.size > 0) {
        show_messages(within, MM_COLOR_HIGHLIGHT, "Warning", notifications->warnings.text.bytes);
    } else {
        return false;
    }
    return true;
}

static void show_seek(const mm_session *session, mm_rect within) {
    const float em = mm_gui_em();
    const double share = fmin(mm_session_seek_time(session) / session->goal, 1);
    mm_gui_begin_card("seek", within, (mm_pixel){0.5F, 0.5F});
    mm_gui_text(MM_COLOR_TEXT, mm_phrase_of("Running the game: t = %s of %s",
                                            mm_number_fixed(mm_session_seek_time(session), 1).text,
                                            mm_number_short(session->goal).text)
                                   .text);
    mm_rect bar = mm_gui_take_area("progress", 18 * em, em / 2).box;
    mm_gui_fill(bar, MM_COLOR_FAINT, 0);
    bar.width *= (float)share;
    mm_gui_fill(bar, MM_COLOR_ACCENT, 0);
    mm_gui_text(MM_COLOR_DIM, "Esc stops here");
    mm_gui_end_panel();
}

static void show_cards(const mm_desktop *desktop, bool has_timeline) {
    const mm_studio *studio = desktop->studio;
    const float margin = roundf(mm_gui_em() * 0.6F);
    const mm_rect middle = desktop->layout.middle;
    const float bottom = has_timeline ? desktop->layout.timeline.y : middle.height;
    const mm_rect within = {middle.x + margin, margin, middle.width - 2 * margin,
                            bottom - 2 * margin};
    if (!show_trouble(studio, within) && studio->overlays.shows[MM_OVERLAY_TIMES]) {
        mm_gui_begin_card("times", within, (mm_pixel){1, 0});
        mm_panel_frame_times(studio, mm_canvas_renderer(desktop->canvas));
        mm_gui_end_panel();
    }
    if (studio->session.is_seeking) {
        show_seek(&studio->session, within);
    }
    if (studio->notifications.line.text.size > 0 && studio->shot == MM_SHOT_NONE) {
        mm_gui_begin_card("notification", within, (mm_pixel){0, 1});
        mm_gui_text(MM_COLOR_TEXT, studio->notifications.line.text.bytes);
        mm_gui_end_panel();
    }
}

static void show_help(const mm_desktop *desktop) {
    const mm_screen *screen = &desktop->layout.screen;
    mm_gui_begin_card("help", (mm_rect){0, 0, (float)screen->width, (float)screen->height},
                      (mm_pixel){0.5F, 0.3F});
    mm_panel_help(desktop->studio);
    mm_gui_end_panel();
}

void mm_panels_show(mm_desktop *desktop) {
    mm_studio *studio = desktop->studio;
    const mm_layout *layout = &desktop->layout;
    const bool has_timeline = shows_timeline(desktop);
    mm_gui_begin_overlay(layout->scene);
    mm_panel_gizmos(studio, layout->scene);
    mm_gui_end_panel();
    if (layout->source.width > 0) {
        mm_gui_begin_panel("source", layout->source);
        mm_panel_source(studio);
        mm_gui_end_panel();
    }
    if (layout->side.width > 0) {
        show_side(desktop);
    }
    if (has_timeline) {
        mm_gui_begin_panel("timeline", layout->timeline);
        mm_panel_timeline(studio);
        mm_gui_end_panel();
    }
    if (studio->shows_help) {
        show_help(desktop);
    } else {
        show_cards(desktop, has_timeline);
    }
}

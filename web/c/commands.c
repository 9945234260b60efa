/* What the page asks of the studio, by name. */
#include "render/studio/actions.h"
#include "render/studio/input.h"
#include "web/c/studio.h"

#include <string.h>

const char *const WEB_PANELS[] = {"none", "variables", "matrices", "scene"};
const char *const WEB_PAGES[] = {"stack", "pipeline", "values"};
const char *const WEB_PHASES[] = {"draw", "tick", "start"};
const char *const WEB_OVERLAYS[] = {"grid",    "axes",    "skeleton", "wireframe",
                                    "normals", "spheres", "cells"};
const char *const WEB_QUALITIES[] = {"best", "high", "medium", "low", "lowest"};

typedef struct command {
    mm_studio *studio;
    const char *text;
    double a;
    double b;
} command;

static mm_place picked;

/* `count` if it is not there. */
static size_t find_name(const char *const *names, size_t count, const char *name) {
    size_t index = 0;
    while (index < count && strcmp(names[index], name) != 0) {
        index++;
    }
    return index;
}

static uint32_t whole(double number) {
    return (uint32_t)fmin(fmax(number, 0), UINT32_MAX);
}

/* ---- Time and variables ---- */

static void play(const command *c) {
    c->studio->timeline.playing = true;
}

static void pause_play(const command *c) {
    if (c->studio->session.is_seeking) {
        mm_timeline_go(&c->studio->timeline, mm_session_seek_time(&c->studio->session));
    }
    c->studio->timeline.playing = false;
}

static void seek(const command *c) {
    if (isfinite(c->a)) {
        mm_timeline_go(&c->studio->timeline, fmax(c->a, 0));
    }
}

static void scrub(const command *c) {
    mm_studio_scrub(c->studio, fmin(fmax(c->a, 0), 1));
}

static void loop(const command *c) {
    c->studio->timeline.loops = c->a != 0;
}

static void set(const command *c) {
    const int id = mm_program_find_variable(c->studio->session.program, c->text);
    if (id >= 0 && !isinf(c->a)) {
        mm_session_set_variable(&c->studio->session, (uint32_t)id, c->a);
    }
}

static void toggle_plot(const command *c) {
    const int id = mm_program_find_variable(c->studio->session.program, c->text);
    if (id >= 0) {
        mm_curves_toggle(&c->studio->curves, c->studio->session.program, (uint32_t)id);
    }
}

/* ---- Panels and the debugger ---- */

static void panel(const command *c) {
    const size_t index = find_name(WEB_PANELS, MM_COUNT_OF(WEB_PANELS), c->text);
    if (index == MM_PANEL_MATRICES && c->studio->panel != MM_PANEL_MATRICES) {
        mm_studio_act(c->studio, MM_ACTION_MATRICES);
    } else if (index < MM_COUNT_OF(WEB_PANELS)) {
        c->studio->panel = (mm_panel)index;
        c->studio->picture_is_stale = true;
    }
}

static void step_page(const command *c) {
    const size_t index = find_name(WEB_PAGES, MM_COUNT_OF(WEB_PAGES), c->text);
    c->studio->debugger.page =
        index < MM_COUNT_OF(WEB_PAGES) ? (mm_debugger_page)index : MM_PAGE_STACK;
}

static void go_to_phase(const command *c) {
    const size_t index = find_name(WEB_PHASES, MM_PHASE_COUNT, c->text);
    if (index < MM_PHASE_COUNT) {
        mm_studio_debug(c->studio, (mm_move){.kind = MM_MOVE_TO_PHASE, .number = index});
    }
}

static void step_out(const command *c) {
    mm_studio_debug(c->studio, (mm_move){.kind = MM_MOVE_OUT});
}

static void go_to_step(const command *c) {
    mm_studio_debug(c->studio, (mm_move){.kind = MM_MOVE_TO_STEP, .number = whole(c->a)});
}

static void go_to_joint(const command *c) {
    mm_studio_debug(c->studio, (mm_move){.kind = MM_MOVE_TO_JOINT, .number = whole(c->a)});
}

static mm_place line_of(const command *c) {
    const uint32_t source = web_find_source(c->studio->session.program, c->text);
    return source == MM_NO_INDEX ? (mm_place){0} : (mm_place){source, whole(c->a), 0};
}

static void go_to_line(const command *c) {
    mm_studio_debug(c->studio, (mm_move){.kind = MM_MOVE_TO_LINE, .place = line_of(c)});
}

static void highlight(const command *c) {
    const mm_place line = line_of(c);
    mm_highlight_line(&c->studio->highlight, line.source, line.line);
}

static void choose_joint(const command *c) {
    const mm_frame *frame = c->studio->session.frame;
    if (c->a >= 0 && c->a < (double)frame->joint_count) {
        mm_trail_choose(&c->studio->trail, frame, whole(c->a));
    } else {
        mm_trail_clear(&c->studio->trail);
    }
}

/* ---- The picture ---- */

static void overlay(const command *c) {
    const size_t index = find_name(WEB_OVERLAYS, MM_COUNT_OF(WEB_OVERLAYS), c->text);
    if (index < MM_COUNT_OF(WEB_OVERLAYS)) {
        mm_studio_show_overlay(c->studio, (mm_overlay)index, c->a != 0);
    }
}

static void quality(const command *c) {
    const size_t index = find_name(WEB_QUALITIES, MM_QUALITY_COUNT, c->text);
    const bool is_fixed = index < MM_QUALITY_COUNT;
    c->studio->adaptive = (mm_adaptive_quality){
        .is_fixed = is_fixed, .quality = is_fixed ? (mm_quality)index : MM_QUALITY_BEST};
    c->studio->picture_is_stale = true;
}

static void orbit(const command *c) {
    mm_studio_orbit(c->studio, c->a, c->b);
}

static void pan(const command *c) {
    mm_studio_pan(c->studio, c->a, c->b);
}

static void zoom(const command *c) {
    mm_studio_wheel(c->studio, c->a);
}

static mm_pixel pixel_of(const command *c) {
    return (mm_pixel){(float)(c->a * c->studio->width), (float)(c->b * c->studio->height)};
}

/* Unlike the desktop, the page has the source at hand, so a click need not open the debugger. */
static void pick_at(mm_studio *studio, mm_pixel pixel) {
    mm_shape_hit shape;
    if (mm_studio_find_shape(studio, pixel, &shape)) {
        picked = mm_line_of_draw(&studio->session, shape.draw);
    }
    if (studio->panel == MM_PANEL_MATRICES) {
        mm_studio_pick(studio, pixel);
    }
}

static void pick(const command *c) {
    pick_at(c->studio, pixel_of(c));
}

void web_take_picked(void) {
    web_write_line(web_reply(), NULL, picked);
    picked = (mm_place){0};
}

/* ---- Keys and the pointer ---- */

static mm_key key_of(const command *c) {
    return mm_key_find(c->text, strlen(c->text));
}

static void key(const command *c) {
    mm_studio_key(c->studio, key_of(c), c->a != 0);
}

static void point(const command *c) {
    mm_studio_point(c->studio, pixel_of(c));
}

static void press(const command *c) {
    mm_studio_press(c->studio, key_of(c), c->a != 0);
}

/* `a` is whether it may count as a click: a touch that became a pinch may not. */
static void release(const command *c) {
    mm_mouse *mouse = &c->studio->mouse;
    if (mouse->drag == MM_DRAG_CLICK) {
        mouse->drag = MM_DRAG_NONE;
        if (c->a != 0) {
            pick_at(c->studio, mouse->pixel);
        }
    }
    mm_studio_release(c->studio, key_of(c));
}

static void capture(const command *c) {
    c->studio->mouse.is_captured = c->a != 0;
    c->studio->mouse.is_let_go = c->a == 0;
}

static void motion(const command *c) {
    mm_studio_motion(c->studio, c->a, c->b);
}

/* ---- By name ---- */

static const struct {
    const char *name;
    void (*obey)(const command *c); /* or NULL, for an action */
    mm_action action;
} COMMANDS[] = {
    {"togglePlay", NULL, MM_ACTION_PLAY},
    {"rewind", NULL, MM_ACTION_REWIND},
    {"slower", NULL, MM_ACTION_SLOWER},
    {"faster", NULL, MM_ACTION_FASTER},
    {"frameBack", NULL, MM_ACTION_FRAME_BACK},
    {"frameOn", NULL, MM_ACTION_FRAME_ON},
    {"stepInto", NULL, MM_ACTION_INTO},
    {"stepOver", NULL, MM_ACTION_OVER},
    {"backInto", NULL, MM_ACTION_BACK_INTO},
    {"backOver", NULL, MM_ACTION_BACK_OVER},
    {"toggleFreeView", NULL, MM_ACTION_FREE_VIEW},
    {"resetView", NULL, MM_ACTION_RESET_VIEW},
    {"play", .obey = play},
    {"pause", .obey = pause_play},
    {"seek", .obey = seek},
    {"scrub", .obey = scrub},
    {"loop", .obey = loop},
    {"set", .obey = set},
    {"togglePlot", .obey = toggle_plot},
    {"panel", .obey = panel},
    {"stepPage", .obey = step_page},
    {"goToPhase", .obey = go_to_phase},
    {"stepOut", .obey = step_out},
    {"goToStep", .obey = go_to_step},
    {"goToJoint", .obey = go_to_joint},
    {"goToLine", .obey = go_to_line},
    {"highlight", .obey = highlight},
    {"chooseJoint", .obey = choose_joint},
    {"overlay", .obey = overlay},
    {"quality", .obey = quality},
    {"orbit", .obey = orbit},
    {"pan", .obey = pan},
    {"zoom", .obey = zoom},
    {"pick", .obey = pick},
    {"key", .obey = key},
    {"point", .obey = point},
    {"press", .obey = press},
    {"release", .obey = release},
    {"capture", .obey = capture},
    {"motion", .obey = motion},
};

void web_command(const char *name, const char *text, double a, double b) {
    for (size_t i = 0; i < MM_COUNT_OF(COMMANDS); i++) {
        if (strcmp(COMMANDS[i].name, name) != 0) {
            continue;
        }
        if (COMMANDS[i].obey) {
            COMMANDS[i].obey(&(command){web_studio(), text, a, b});
        } else {
            mm_studio_act(web_studio(), COMMANDS[i].action);
        }
    }
}

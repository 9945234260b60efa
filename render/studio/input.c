#include "render/studio/input.h"

#include "render/studio/actions.h"

static const double ZOOM_PER_NOTCH = 0.88;

/* Whether the mouse is the program's to read. */
static bool is_played(const mm_studio *studio) {
    return studio->timeline.playing && !studio->camera.is_free;
}

/* New input makes a new future, so the timeline forgets the old one. */
static void after_input(mm_studio *studio, bool changes_future) {
    if (changes_future) {
        mm_timeline_cut(&studio->timeline);
    }
}

bool mm_studio_key(mm_studio *studio, mm_key key, bool down) {
    mm_player *player = &studio->player;
    const bool is_programs = down ? mm_player_reads(player, key) : mm_player_holds(player, key);
    if (is_programs) {
        after_input(studio, mm_player_key(player, studio->session.world, key, down));
    }
    return is_programs;
}

static void drag_view(mm_studio *studio) {
    mm_mouse *mouse = &studio->mouse;
    const double right = mouse->pixel.x - mouse->drag_start.x;
    const double down = mouse->pixel.y - mouse->drag_start.y;
    if (mouse->drag == MM_DRAG_CLICK && hypot(right, down) < studio->em / 4) {
        return;
    }
    mouse->drag_start = mouse->pixel;
    if (mouse->drag == MM_DRAG_PAN) {
        mm_studio_pan(studio, right / studio->height, down / studio->height);
    } else {
        mouse->drag = MM_DRAG_ORBIT;
        mm_studio_orbit(studio, right / studio->height, down / studio->height);
    }
}

void mm_studio_point(mm_studio *studio, mm_pixel pixel) {
    const mm_rect picture = mm_studio_rect(studio);
    studio->mouse.pixel = pixel;
    if (studio->mouse.drag != MM_DRAG_NONE && studio->mouse.drag != MM_DRAG_PANEL) {
        drag_view(studio);
    } else if (is_played(studio) && mm_rect_holds(picture, pixel)) {
        const mm_pixel share = mm_rect_share(picture, pixel);
        after_input(studio, mm_player_pointer(&studio->player, studio->session.world, share.x,
                                              share.y, mm_studio_aspect(studio)));
    }
}

void mm_studio_press(mm_studio *studio, mm_key button, bool shift) {
    mm_mouse *mouse = &studio->mouse;
    if (is_played(studio) && studio->player.reads.motion && !mouse->is_captured) {
        mouse->is_let_go = false;
        return;
    }
    const bool is_programs = is_played(studio) && mm_studio_key(studio, button, true);
    if (!is_programs && !mouse->is_captured) {
        mouse->drag = button != MM_KEY_MOUSE1 || shift ? MM_DRAG_PAN : MM_DRAG_CLICK;
        mouse->drag_start = mouse->pixel;
    }
}

void mm_studio_press_panel(mm_studio *studio) {
    studio->mouse.drag = MM_DRAG_PANEL;
    studio->mouse.is_let_go = true;
}

void mm_studio_release(mm_studio *studio, mm_key button) {
    const bool is_click = studio->mouse.drag == MM_DRAG_CLICK;
    studio->mouse.drag = MM_DRAG_NONE;
    mm_studio_key(studio, button, false);
    /* In plain play, a click may only be meant to raise the window. */
    if (is_click && (!studio->timeline.playing || studio->panel != MM_PANEL_NONE)) {
        mm_studio_pick(studio, studio->mouse.pixel);
    }
}

void mm_studio_wheel(mm_studio *studio, double notches) {
    if (!studio->mouse.is_captured) {
        mm_studio_zoom(studio, pow(ZOOM_PER_NOTCH, notches));
    }
}

bool mm_studio_wants_capture(const mm_studio *studio) {
    return studio->player.reads.motion && is_played(studio) && !studio->mouse.is_let_go;
}

void mm_studio_motion(mm_studio *studio, double right, double down) {
    after_input(studio, mm_player_motion(&studio->player, studio->session.world, right, down));
}

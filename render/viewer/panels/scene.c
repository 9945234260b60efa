/* The overlays' switches, and the tree of joints. */
#include "render/viewer/panels/panels.h"

#include "render/viewer/panels/paint.h"

enum {
    DEEPEST_INDENT = 16
};

static void show_overlays(mm_studio *studio) {
    const float middle = mm_gui_room().width / 2;
    mm_gui_heading("Overlays");
    for (mm_overlay overlay = 0; overlay < MM_OVERLAY_COUNT; overlay++) {
        if (overlay % 2 == 1) {
            mm_gui_same_line(middle);
        }
        bool shows = studio->overlays.shows[overlay];
        if (mm_gui_checkbox(mm_overlay_name(overlay), &shows)) {
            mm_studio_show_overlay(studio, overlay, shows);
        }
    }
    const float width = floorf((mm_gui_room().width - mm_gui_gap()) / 2);
    mm_show_action(studio, MM_ACTION_FREE_VIEW,
                   studio->camera.is_free ? "Program's camera" : "Free view", width);
    mm_gui_same_line(0);
    mm_show_action(studio, MM_ACTION_RESET_VIEW, "Frame the scene", width);
}

typedef struct tree {
    mm_studio *studio;
    const mm_joint *chosen;
} tree;

/* In program order, each joint's descendants follow it, so indenting the list makes the tree. */
static void paint_joint(size_t index, const mm_gui_area *row, void *user) {
    const tree *self = user;
    mm_studio *studio = self->studio;
    const mm_joint *joint = mm_frame_joint(studio->session.frame, index);
    if (row->clicked && joint == self->chosen) {
        mm_trail_clear(&studio->trail);
    } else if (row->clicked) {
        mm_trail_choose(&studio->trail, studio->session.frame, index);
    }
    const mm_rect box = row->box;
    const float em = mm_gui_em();
    float x = box.x + em / 2;
    mm_paint_row(row, joint == self->chosen);
    for (int depth = mm_joint_depth(joint, DEEPEST_INDENT); depth > 0; depth--) {
        mm_gui_fill((mm_rect){roundf(x + em / 5), box.y, 1, box.height}, MM_COLOR_FAINT, 0);
        x += 0.8F * em;
    }
    x = mm_paint_text(box, x, 0, joint == self->chosen ? MM_COLOR_HIGHLIGHT : MM_COLOR_TEXT,
                      joint->name);
    /* During a seek the world is ahead of the frame, and the actor may be gone. */
    const char *kind =
        joint->actor != 0 ? mm_world_actor_kind(studio->session.world, joint->actor) : NULL;
    if (!joint->parent && kind) {
        const mm_phrase owner = mm_phrase_of("%s %llu", kind, (unsigned long long)joint->actor);
        mm_paint_text(box, x + em / 2, 0, MM_COLOR_DIM, owner.text);
    }
}

static void show_chosen(mm_studio *studio, const mm_joint *joint) {
    mm_gui_heading(mm_phrase_of("“%s” in the world", joint->name).text);
    mm_show_column_names();
    mm_show_matrix(&joint->matrix);
    const mm_phrase place = mm_phrase_place(studio->session.program, joint->pc);
    if (mm_gui_button(mm_phrase_of("Step to %s", place.text).text, mm_gui_room().width, false)) {
        mm_studio_debug(studio, (mm_move){.kind = MM_MOVE_TO_JOINT, .number = joint->index});
    }
}

void mm_panel_scene(mm_studio *studio) {
    const mm_frame *frame = studio->session.frame;
    show_overlays(studio);
    mm_gui_heading("Joints");
    if (frame->joint_count == 0) {
        mm_gui_text(MM_COLOR_DIM, "Name a matrix to see it here:\njoint \"knee\"");
        return;
    }
    tree self = {studio, mm_trail_joint(&studio->trail, frame)};
    mm_gui_text(MM_COLOR_DIM, "Click a joint to see its path.");
    mm_gui_show_list(
        &(mm_gui_list){.id = "joints",
                       .height = mm_gui_room().height - (self.chosen ? 11 * mm_gui_em() : 0),
                       .count = frame->joint_count,
                       .paint_row = paint_joint,
                       .user = &self});
    if (self.chosen) {
        show_chosen(studio, self.chosen);
    }
}

#include "vm/frame/filing.h"

/* NULL for a command of which only the last counts. */
static mm_scene_command_list *list_for(mm_frame *frame, mm_opcode op) {
    switch (op) {
    case MM_OP_LIGHT:
        return &frame->lights;
    case MM_OP_POINT_LIGHT:
    case MM_OP_SPOT_LIGHT:
        return &frame->local_lights;
    case MM_OP_DRAW_LINE:
        return &frame->lines;
    case MM_OP_LABEL:
        return &frame->labels;
    case MM_OP_TEXT:
    case MM_OP_DRAW_RECT:
        return &frame->hud;
    default:
        return NULL;
    }
}

static void keep_as_last(mm_frame *frame, const mm_scene_command *command) {
    if (command->op == MM_OP_CAMERA || command->op == MM_OP_ORTHO_CAMERA) {
        frame->camera = command;
    } else if (command->op == MM_OP_AMBIENT) {
        frame->ambient = command->ambient;
    } else if (command->op == MM_OP_SKY) {
        frame->sky = &command->sky;
    } else if (command->op == MM_OP_FOG) {
        frame->fog = &command->fog;
    }
}

void mm_frame_file_commands(mm_frame *frame, const mm_scene_command **room) {
    const mm_scene_command_list all = frame->commands;
    for (size_t i = 0; i < all.count; i++) {
        mm_scene_command_list *list = list_for(frame, all.items[i]->op);
        if (list) {
            list->count++;
        } else {
            keep_as_last(frame, all.items[i]);
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        mm_scene_command_list *list = list_for(frame, all.items[i]->op);
        if (list && !list->items) {
            const size_t count = list->count;
            *list = (mm_scene_command_list){room, 0};
            room += count;
        }
        if (list) {
            list->items[list->count++] = all.items[i];
        }
    }
}

#include "vm/frame/command.h"

static mm_command_listing list_line(const mm_world_line *line) {
    const float *from = line->from;
    const float *to = line->to;
    return (mm_command_listing){{from[0], from[1], from[2], to[0], to[1], to[2], line->width},
                                MM_NO_INDEX,
                                line->color,
                                NULL};
}

mm_command_listing mm_scene_command_listing(const mm_scene_command *command) {
    mm_command_listing out = {.texture = MM_NO_INDEX};
    const mm_hud_item *item = &command->hud_item;
    switch (command->op) {
    case MM_OP_CAMERA:
    case MM_OP_ORTHO_CAMERA:
        out.numbers[0] = command->view.projection.fov + command->view.projection.height;
        out.matrix = &command->view.matrix;
        return out;
    case MM_OP_LIGHT:
    case MM_OP_POINT_LIGHT:
    case MM_OP_SPOT_LIGHT:
        memcpy(out.numbers, command->light.color, sizeof command->light.color);
        out.numbers[3] = command->light.range;
        out.numbers[4] = command->light.angle;
        out.matrix = &command->light.matrix;
        return out;
    case MM_OP_AMBIENT:
        memcpy(out.numbers, command->ambient, sizeof command->ambient);
        return out;
    case MM_OP_LABEL:
        return (mm_command_listing){{command->label.size}, MM_NO_INDEX, command->label.color, NULL};
    case MM_OP_DRAW_LINE:
        return list_line(&command->line);
    case MM_OP_SKY:
        memcpy(out.numbers, command->sky.zenith, sizeof command->sky.zenith);
        memcpy(out.numbers + 3, command->sky.horizon, sizeof command->sky.horizon);
        out.texture = command->sky.texture;
        return out;
    case MM_OP_FOG:
        memcpy(out.numbers, command->fog.color, sizeof command->fog.color);
        out.numbers[3] = command->fog.distance;
        return out;
    case MM_OP_TEXT:
        return (mm_command_listing){
            {item->x, item->y, item->height}, MM_NO_INDEX, item->color, NULL};
    case MM_OP_DRAW_RECT:
        return (mm_command_listing){
            {item->x, item->y, item->width, item->height}, item->texture, item->color, NULL};
    default:
        return out;
    }
}

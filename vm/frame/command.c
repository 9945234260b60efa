#include "vm/frame/command.h"

#include "vm/maths/maths.h"

double mm_projection_height(mm_projection projection, double depth) {
    return projection.height + 2 * mm_tan(projection.fov / 2) * depth;
}

mm_command_listing mm_scene_command_listing(const mm_scene_command *command) {
    mm_command_listing out = {.texture = MM_NO_INDEX};
    const mm_hud_item *item = &command->hud_item;
    switch (command->op) {
    case MM_OP_CAMERA:
        out.numbers[0] = command->view.projection.fov;
        out.matrix = &command->view.matrix;
        return out;
    case MM_OP_LIGHT:
        memcpy(out.numbers, command->light.color, sizeof command->light.color);
        out.matrix = &command->light.matrix;
        return out;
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

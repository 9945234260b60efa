/* A frame's lights, sky, fog and HUD, as the public header shows them. */
#include "vm/frame/frame.h"

static void copy_color(const double from[3], float *to) {
    for (int i = 0; to && i < 3; i++) {
        to[i] = (float)from[i];
    }
}

static void copy_floats(const float *from, size_t count, float *to) {
    if (to) {
        memcpy(to, from, count * sizeof *to);
    }
}

static bool copy_light(const mm_scene_command_list *lights, size_t light, float *matrix,
                       float *color) {
    if (light >= lights->count) {
        return false;
    }
    if (matrix) {
        mm_affine_to_columns(&lights->items[light]->light.matrix, matrix);
    }
    copy_color(lights->items[light]->light.color, color);
    return true;
}

double mm_frame_camera_height(const mm_frame *frame) {
    return frame->camera ? frame->camera->view.projection.height : 0;
}

size_t mm_frame_light_count(const mm_frame *frame) {
    return frame->lights.count;
}

bool mm_frame_light(const mm_frame *frame, size_t light, float matrix[16], float color[3]) {
    return copy_light(&frame->lights, light, matrix, color);
}

size_t mm_frame_local_light_count(const mm_frame *frame) {
    return frame->local_lights.count;
}

bool mm_frame_local_light(const mm_frame *frame, size_t light, float matrix[16], float color[3],
                          float reach[2]) {
    if (!copy_light(&frame->local_lights, light, matrix, color)) {
        return false;
    }
    const mm_light *found = &frame->local_lights.items[light]->light;
    copy_floats((float[2]){(float)found->range, (float)found->angle}, 2, reach);
    return true;
}

bool mm_frame_ambient(const mm_frame *frame, float color[3]) {
    if (frame->ambient) {
        copy_color(frame->ambient, color);
    }
    return frame->ambient != NULL;
}

bool mm_frame_sky(const mm_frame *frame, float zenith[3], float horizon[3]) {
    if (frame->sky) {
        copy_color(frame->sky->zenith, zenith);
        copy_color(frame->sky->horizon, horizon);
    }
    return frame->sky != NULL;
}

ptrdiff_t mm_frame_sky_texture(const mm_frame *frame) {
    return frame->sky ? mm_public_index(frame->sky->texture) : -1;
}

double mm_frame_fog(const mm_frame *frame, float color[3]) {
    if (!frame->fog) {
        return 0;
    }
    copy_color(frame->fog->color, color);
    return frame->fog->distance;
}

size_t mm_frame_hud_count(const mm_frame *frame) {
    return frame->hud.count;
}

bool mm_frame_hud_item(const mm_frame *frame, size_t item, double place[4], float color[4]) {
    if (item >= frame->hud.count) {
        return false;
    }
    const mm_hud_item *found = &frame->hud.items[item]->hud_item;
    if (place) {
        memcpy(place, (double[4]){found->x, found->y, found->width, found->height},
               4 * sizeof *place);
    }
    copy_floats(found->color, 4, color);
    return true;
}

const char *mm_frame_hud_text(const mm_frame *frame, size_t item) {
    return item < frame->hud.count ? frame->hud.items[item]->text : NULL;
}

ptrdiff_t mm_frame_hud_texture(const mm_frame *frame, size_t item) {
    return item < frame->hud.count ? mm_public_index(frame->hud.items[item]->hud_item.texture) : -1;
}

bool mm_frame_hud_align(const mm_frame *frame, size_t item, double align[2]) {
    if (item < frame->hud.count && align) {
        const mm_scene_command *found = frame->hud.items[item];
        align[0] = found->align.is_set ? found->align.x : found->hud_item.x;
        align[1] = found->align.is_set ? found->align.y : found->hud_item.y;
    }
    return item < frame->hud.count;
}

size_t mm_frame_label_count(const mm_frame *frame) {
    return frame->labels.count;
}

const char *mm_frame_label(const mm_frame *frame, size_t label, float position[3], float color[4],
                           double layout[3]) {
    if (label >= frame->labels.count) {
        return NULL;
    }
    const mm_label *found = &frame->labels.items[label]->label;
    copy_floats(found->position, 3, position);
    copy_floats(found->color, 4, color);
    if (layout) {
        layout[0] = found->size;
        const mm_text_align align = frame->labels.items[label]->align;
        layout[1] = align.is_set ? align.x : 0.5;
        layout[2] = align.is_set ? align.y : 0.5;
    }
    return frame->labels.items[label]->text;
}

size_t mm_frame_line_count(const mm_frame *frame) {
    return frame->lines.count;
}

double mm_frame_line(const mm_frame *frame, size_t line, float ends[6], float color[4]) {
    if (line >= frame->lines.count) {
        return 0;
    }
    const mm_world_line *found = &frame->lines.items[line]->line;
    copy_floats(found->from, 3, ends);
    copy_floats(found->to, 3, ends ? ends + 3 : NULL);
    copy_floats(found->color, 4, color);
    return found->width;
}

size_t mm_frame_scenery_count(const mm_frame *frame) {
    return frame->commands.count;
}

uint32_t mm_frame_scenery_address(const mm_frame *frame, size_t index) {
    return index < frame->commands.count ? frame->commands.items[index]->pc : MM_NO_INDEX;
}

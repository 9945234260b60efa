/* A frame's lights, sky, fog and HUD, as the public header shows them. */
#include "vm/frame/frame.h"

static void copy_color(const double from[3], float *to) {
    for (int i = 0; to && i < 3; i++) {
        to[i] = (float)from[i];
    }
}

size_t mm_frame_light_count(const mm_frame *frame) {
    return frame->lights.count;
}

bool mm_frame_light(const mm_frame *frame, size_t light, float matrix[16], float color[3]) {
    if (light >= frame->lights.count) {
        return false;
    }
    const mm_light *found = &frame->lights.items[light]->light;
    if (matrix) {
        mm_affine_to_columns(&found->matrix, matrix);
    }
    copy_color(found->color, color);
    return true;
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
    if (color) {
        memcpy(color, found->color, sizeof found->color);
    }
    return true;
}

const char *mm_frame_hud_text(const mm_frame *frame, size_t item) {
    return item < frame->hud.count ? frame->hud.items[item]->text : NULL;
}

ptrdiff_t mm_frame_hud_texture(const mm_frame *frame, size_t item) {
    return item < frame->hud.count ? mm_public_index(frame->hud.items[item]->hud_item.texture) : -1;
}

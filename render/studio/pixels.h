/* Places and boxes in a picture or a window, in pixels from its top left. */
#ifndef MM_RENDER_STUDIO_PIXELS_H
#define MM_RENDER_STUDIO_PIXELS_H

#include <math.h>
#include <stdbool.h>

typedef struct mm_pixel {
    float x, y;
} mm_pixel;

typedef struct mm_rect {
    float x, y, width, height;
} mm_rect;

static inline bool mm_rect_holds(mm_rect box, mm_pixel pixel) {
    return pixel.x >= box.x && pixel.x < box.x + box.width && pixel.y >= box.y &&
           pixel.y < box.y + box.height;
}

/* The point that is a share of the way across and down. */
static inline mm_pixel mm_rect_pixel(mm_rect box, float across, float down) {
    const mm_pixel pixel = {box.x + across * box.width, box.y + down * box.height};
    return pixel;
}

/* The reverse of mm_rect_pixel(). The box is not empty. */
static inline mm_pixel mm_rect_share(mm_rect box, mm_pixel pixel) {
    const mm_pixel share = {(pixel.x - box.x) / box.width, (pixel.y - box.y) / box.height};
    return share;
}

/* The largest box of whole pixels, in the middle of `room`, with the shape of `width` by `height`.
 */
static inline mm_rect mm_rect_fit(mm_rect room, float width, float height) {
    const float scale = fminf(room.width / width, room.height / height);
    width = fmaxf(roundf(width * scale), 1);
    height = fmaxf(roundf(height * scale), 1);
    const mm_rect box = {room.x + floorf((room.width - width) / 2),
                         room.y + floorf((room.height - height) / 2), width, height};
    return box;
}

static inline mm_pixel mm_pixel_moved(mm_pixel pixel, float right, float down) {
    const mm_pixel moved = {pixel.x + right, pixel.y + down};
    return moved;
}

#endif

/* Places on the screen, in framebuffer pixels from the top left. */
#ifndef MM_VIEWER_SCREEN_H
#define MM_VIEWER_SCREEN_H

#include <math.h>
#include <stdbool.h>

typedef struct mm_pixel {
    float x, y;
} mm_pixel;

typedef struct mm_rect {
    float x, y, width, height;
} mm_rect;

/* A minimised window has no pixels. */
typedef struct mm_screen {
    int width;
    int height;
    float density; /* 1 on an ordinary screen, 2 on a high-density one */
} mm_screen;

/* The height of text, which is the unit of layout. */
static inline float mm_screen_em(const mm_screen *screen) {
    return roundf(15 * screen->density);
}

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

static inline mm_pixel mm_pixel_moved(mm_pixel pixel, float right, float down) {
    const mm_pixel moved = {pixel.x + right, pixel.y + down};
    return moved;
}

#endif

/* The window's framebuffer. */
#ifndef MM_VIEWER_DESKTOP_SCREEN_H
#define MM_VIEWER_DESKTOP_SCREEN_H

#include "render/studio/pixels.h"

#include <math.h>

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

#endif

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

enum {
    MM_USUAL_EM = 15,
    MM_SMALLEST_EM = 11,
    MM_PANELS_WIDTH = 64, /* the ems that all the panels need */
    MM_PANELS_HEIGHT = 40
};

/* The height of text, which is the unit of layout. A small window has smaller text. */
static inline float mm_screen_em(const mm_screen *screen) {
    const float fitting = floorf(
        fminf((float)screen->width / MM_PANELS_WIDTH, (float)screen->height / MM_PANELS_HEIGHT));
    return roundf(
        fmaxf(MM_SMALLEST_EM * screen->density, fminf(fitting, MM_USUAL_EM * screen->density)));
}

#endif

/* Text to pixels, at its exact size. */
#ifndef MM_RENDER_SCENE_TEXT_RASTER_H
#define MM_RENDER_SCENE_TEXT_RASTER_H

#include "vm/frame/frame.h"

/* How much of each pixel the letters cover, in the part of the screen that they reach. A zeroed one
 * is empty. It keeps its memory from one text to the next. */
typedef struct mm_lettering {
    int left;
    int top;
    int width; /* 0 if none of the text is on the screen */
    int height;
    MM_ARRAY(uint8_t) cover; /* top row first */
    MM_ARRAY(uint8_t) glyph;
} mm_lettering;

/* Sets a `text` mark on a screen of that many pixels. False when memory runs out. */
bool mm_lettering_set(mm_lettering *lettering, const mm_mark *text, int width, int height);
void mm_lettering_free(mm_lettering *lettering);

#endif

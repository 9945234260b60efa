/* Text to pixels, at its exact size. */
#ifndef MM_RENDER_SCENE_TEXT_RASTER_H
#define MM_RENDER_SCENE_TEXT_RASTER_H

#include "render/scene/font.h"
#include "render/scene/text_shaper.h"
#include "vm/base/array.h"

#include <stdint.h>

/* Its place and size are as `text` takes them, and `align` as `textAlign` does. */
typedef struct mm_screen_text {
    const char *text;
    double x;
    double y;
    double size;
    double align[2];
} mm_screen_text;

/* In pixels. Only the rows from `first_row` up to `end_row`, counted from the top, are wanted. */
typedef struct mm_text_screen {
    int width;
    int height;
    int first_row;
    int end_row;
} mm_text_screen;

/* How much of each pixel the letters cover, in the part of the screen that they reach. A zeroed one
 * is empty. It keeps its memory from one text to the next. */
typedef struct mm_text_raster {
    int left;
    int top;
    int width; /* 0 if none of the text is on the screen */
    int height;
    MM_ARRAY(uint8_t) cover; /* top row first */
    MM_ARRAY(uint8_t) glyph;
    uint32_t missing; /* a character of the last text that no font has, or 0 */
} mm_text_raster;

/* False when memory runs out. */
bool mm_text_raster_set(mm_text_raster *text_raster, mm_font font, mm_text_shaper shaper,
                        const mm_screen_text *text, mm_text_screen screen);
void mm_text_raster_free(mm_text_raster *text_raster);

#endif

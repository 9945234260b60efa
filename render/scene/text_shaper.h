/* Text in any script. The renderer's own font serves letters that simply follow one another from
 * left to right. A line with any other character goes to a shaper, which finds fonts for it, joins
 * its letters and puts them in order: Pango on the desktop, and the browser's own in a page. */
#ifndef MM_RENDER_SCENE_TEXT_SHAPER_H
#define MM_RENDER_SCENE_TEXT_SHAPER_H

#include <stddef.h>
#include <stdint.h>

typedef struct mm_text_line {
    const char *text; /* UTF-8, with no NUL at its end */
    size_t size;
    double em; /* the font's size, in pixels */
} mm_text_line;

/* How much of each pixel is covered, a byte each, top row first. */
typedef struct mm_text_cover {
    uint8_t *bytes;
    int width;
    int height;
} mm_text_cover;

/* A zeroed one is no shaper. */
typedef struct mm_text_shaper {
    /* Gives the line's width in pixels. If no font has some character, it sets `missing` to that.
     */
    double (*measure)(const mm_text_line *line, uint32_t *missing, void *user);
    /* Adds the line to `cover`, with its left end at `x` and its baseline at the top of that row.
     * It may lie partly outside. */
    void (*draw)(const mm_text_line *line, double x, int baseline, mm_text_cover cover, void *user);
    void *user;
} mm_text_shaper;

/* Pango with the system's fonts, which it looks for when it is first used. In a build without
 * Pango, or when memory runs out, it is zeroed. */
mm_text_shaper mm_system_shaper_new(void);
void mm_system_shaper_free(mm_text_shaper shaper);

#endif

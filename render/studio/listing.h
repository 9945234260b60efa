/* A program's source, by lines, and the line that the reader is being shown. */
#ifndef MM_RENDER_STUDIO_LISTING_H
#define MM_RENDER_STUDIO_LISTING_H

#include "vm/program/program.h"

enum {
    MM_LONGEST_LINE = 400 /* bytes; the rest is not shown */
};

/* A zeroed one is empty. */
typedef struct mm_listing {
    const mm_source *source;
    MM_ARRAY(size_t) starts; /* none if the source was stripped */
    size_t widest;
    mm_place focus;
    bool reveals; /* the focus has not yet been scrolled to */
} mm_listing;

void mm_listing_focus(mm_listing *listing, const mm_program *program, mm_place place);

/* A line of the source in focus, counted from 0, without its end. */
const char *mm_listing_line(const mm_listing *listing, size_t line, size_t *size);

/* Leaves it empty. Call it when its program is freed. */
void mm_listing_clear(mm_listing *listing);

#endif

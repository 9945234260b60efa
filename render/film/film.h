/* A world's frames to picture and video files, with no display. */
#ifndef MM_RENDER_FILM_FILM_H
#define MM_RENDER_FILM_FILM_H

#include "render/gl/renderer.h"
#include "vm/base/progress.h"
#include "vm/view/framing.h"

typedef enum mm_film_format {
    MM_FILM_PNG,   /* a file for each frame; the path is a pattern, as in numbered.h */
    MM_FILM_SHEET, /* all of the frames in one PNG */
    MM_FILM_GIF,
    MM_FILM_MP4,
    MM_FILM_WEBM
} mm_film_format;

typedef struct mm_film {
    mm_film_format format;
    const char *path;
    int width;
    int height;
    double start; /* frame i is at start + i / fps */
    double fps;
    size_t first;
    size_t count;       /* 1 or more */
    int blur;           /* how many samples each frame is the mean of; 0 is as 1 */
    double shutter;     /* the seconds that they are spread over */
    double cell_aspect; /* the width over the height of a sheet's cells; with 0 they fill it */
    mm_framing framing;
    mm_quality quality;
    int device; /* as mm_context_open_device() takes it */
    bool clear_background;
    mm_progress progress;
} mm_film;

/* False, with the cause in `report`, on a failure; or, with none, if it is cancelled. Either way
 * every file is whole, and those of a sequence that were finished stay. */
bool mm_film_make(const mm_film *film, mm_world *world, mm_report *report);

#endif

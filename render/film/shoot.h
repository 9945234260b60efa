/* A film being made: what its formats share. Those that return bool give false with the cause in
 * the shoot's report, or with none if the work is cancelled. */
#ifndef MM_RENDER_FILM_SHOOT_H
#define MM_RENDER_FILM_SHOOT_H

#include "render/film/film.h"
#include "vm/base/report.h"

typedef struct mm_shoot {
    mm_film film;
    mm_world *world;
    mm_renderer *renderer;
    mm_report *report;
    size_t steps; /* of progress, in all; the first are the frames */
} mm_shoot;

/* A frame's pixels, as mm_renderer_read() gives them. */
typedef struct mm_exposure {
    size_t number;
    const uint8_t *pixels;
    size_t size;
} mm_exposure;

/* It runs on a thread of its own, and so has a report of its own. */
typedef bool mm_exposure_writer(const mm_exposure *exposure, void *user, mm_report *report);

double mm_shoot_time(const mm_shoot *shoot, size_t index);

mm_render_options mm_shoot_options(const mm_shoot *shoot, const mm_frame *frame, int width,
                                   int height);

/* Draws one frame, counted from the film's first, into `pixels`. */
bool mm_shoot_frame(const mm_shoot *shoot, size_t index, int width, int height, const char *caption,
                    uint8_t *pixels);

/* Draws every frame, while earlier ones are written. If `in_order`, one is written at a time. */
bool mm_shoot_all(const mm_shoot *shoot, mm_exposure_writer *write, void *user, bool in_order);

bool mm_save_png(const char *path, const uint8_t *pixels, int width, int height, mm_report *report);

/* Whether its pictures should be written by the next two: a whole picture that is in memory, or
 * each frame of a film that has no blur, as it is drawn. */
bool mm_film_is_large(const mm_film *film);
bool mm_save_poster(const mm_shoot *shoot, const uint8_t *pixels);
bool mm_shoot_posters(mm_shoot *shoot);

bool mm_shoot_sheet(const mm_shoot *shoot);
bool mm_shoot_gif(mm_shoot *shoot);
bool mm_shoot_mp4(mm_shoot *shoot);
bool mm_shoot_webm(mm_shoot *shoot);

#endif

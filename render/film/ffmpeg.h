/* ffmpeg as a child process, found on the PATH and started with no shell. */
#ifndef MM_RENDER_FILM_FFMPEG_H
#define MM_RENDER_FILM_FFMPEG_H

#include "vm/base/report.h"

#include <sys/types.h>

enum {
    MM_MOST_FFMPEG_WORDS = 64
};

typedef struct mm_ffmpeg {
    const char *name; /* of the film, for messages */
    pid_t process;
    int input;    /* its standard input */
    int log;      /* its standard output and error */
    bool hung_up; /* it stopped reading */
} mm_ffmpeg;

/* A file with no name, in TMPDIR, that children inherit. -1, with the cause in `report`, on a
 * failure. */
int mm_scratch_file(const char *name, mm_report *report);

/* Appends `more`, which ends with NULL, to words that are followed by nothing but NULL. */
void mm_ffmpeg_add_words(const char *words[MM_MOST_FFMPEG_WORDS], const char *const *more);

/* The words, which end with NULL, follow those that make it quiet and strict. `name` must outlive
 * it. False, with the cause in `report`, if it cannot be started; otherwise end or stop it. */
bool mm_ffmpeg_start(mm_ffmpeg *ffmpeg, const char *const *words, const char *name,
                     mm_report *report);

/* False if it has stopped reading; mm_ffmpeg_end() then says why. */
bool mm_ffmpeg_feed(mm_ffmpeg *ffmpeg, const void *bytes, size_t size);

/* Ends its input and waits. False, with its last words in `report`, if it failed. */
bool mm_ffmpeg_end(mm_ffmpeg *ffmpeg, mm_report *report);

/* The first of `encoders`, which end with NULL, that this ffmpeg has. NULL, with the cause in
 * `report`, if it lists its encoders and none of these is among them. */
const char *mm_ffmpeg_choose_encoder(const char *const *encoders, const char *name,
                                     mm_report *report);

/* Kills it. */
void mm_ffmpeg_stop(mm_ffmpeg *ffmpeg);

#endif

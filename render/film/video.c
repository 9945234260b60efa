/* GIF, MP4 and WebM, through ffmpeg. */
#include "formats/files/output.h"
#include "render/film/ffmpeg.h"
#include "render/film/shoot.h"
#include "vm/base/number.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A GIF's delays are in hundredths of a second, and players slow one that is below 2. */
static const double FASTEST_GIF = 50;
static const double LONGEST_GIF_DELAY = 65535;

enum {
    LONGEST_WORD = 32,
    SPOOL_CHUNK = 1 << 16
};

typedef struct word {
    char text[LONGEST_WORD];
} word;

typedef struct video {
    mm_shoot *shoot;
    mm_output output;
    mm_buffer place; /* where ffmpeg writes; "file:" keeps it from reading the name as a URL */
    word size;
    mm_number_text rate;
    mm_ffmpeg ffmpeg;
} video;

static word descriptor_word(int file) {
    word out;
    snprintf(out.text, sizeof out.text, "pipe:%d", file);
    return out;
}

static bool open_video(video *v, mm_shoot *shoot) {
    *v = (video){.shoot = shoot, .rate = mm_number_exact(shoot->film.fps)};
    snprintf(v->size.text, sizeof v->size.text, "%dx%d", shoot->film.width, shoot->film.height);
    if (!mm_output_open(&v->output, shoot->film.path, shoot->report)) {
        return false;
    }
    mm_buffer_printf(&v->place, "file:%s", mm_output_place(&v->output));
    return !v->place.failed || mm_report_no_memory(shoot->report);
}

static bool is_empty_file(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size == 0;
}

static bool close_video(video *v, bool made) {
    mm_buffer_free(&v->place);
    if (made && is_empty_file(mm_output_place(&v->output))) {
        made = mm_report_error(v->shoot->report, v->shoot->film.path, "ffmpeg wrote nothing");
    }
    if (!made) {
        mm_output_discard(&v->output);
    }
    return made && mm_output_commit(&v->output, 1, v->shoot->report);
}

/* Ctrl-C reaches ffmpeg too, and its failure is then not worth reporting. */
static bool end_ffmpeg(video *v, bool fed, size_t steps_done) {
    const mm_shoot *shoot = v->shoot;
    if ((!fed && !v->ffmpeg.hung_up) ||
        !mm_progress_step(&shoot->film.progress, steps_done, shoot->steps)) {
        mm_ffmpeg_stop(&v->ffmpeg);
        return false;
    }
    return mm_ffmpeg_end(&v->ffmpeg, shoot->report) &&
           mm_progress_step(&shoot->film.progress, steps_done, shoot->steps);
}

static bool feed_exposure(const mm_exposure *exposure, void *user, mm_report *report) {
    (void)report;
    return mm_ffmpeg_feed(user, exposure->pixels, exposure->size);
}

/* Sends every frame to an ffmpeg whose words, after those for its input, are `outputs`. */
static bool encode_frames(video *v, const char *const *outputs) {
    const mm_shoot *shoot = v->shoot;
    const char *words[MM_MOST_FFMPEG_WORDS] = {
        "-f",         "rawvideo",   "-pixel_format", "rgba", "-video_size",
        v->size.text, "-framerate", v->rate.text,    "-i",   "pipe:0"};
    mm_ffmpeg_add_words(words, outputs);
    return mm_ffmpeg_start(&v->ffmpeg, words, shoot->film.path, shoot->report) &&
           end_ffmpeg(v, mm_shoot_all(shoot, feed_exposure, &v->ffmpeg, true), shoot->film.count);
}

/* From 7.0, ffmpeg tags a film as its filters leave the frames, whatever its options say. */
#define TO_VIDEO_COLORS(format)                                                                    \
    "-vf", "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=" format        \
           ",setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"

/* In order of preference. Systems that ship no x264, for its patents, have one of the others. */
static const char *const H264_ENCODERS[] = {"libx264", "libopenh264", "h264_videotoolbox", NULL};

static bool encode_mp4(video *v) {
    const mm_film *film = &v->shoot->film;
    const char *encoder = mm_ffmpeg_choose_encoder(H264_ENCODERS, film->path, v->shoot->report);
    if (!encoder) {
        return false;
    }
    /* Only x264 aims at a quality. The others get a generous rate: a quarter of a bit a pixel. */
    const mm_number_text rate =
        mm_number_fixed(fmin(fmax(film->fps * film->width * film->height / 4, 5e5), 2e8), 0);
    const char *const by_quality[] = {"-preset", "veryfast", "-crf", "18", NULL};
    const char *const by_rate[] = {"-b:v", rate.text, NULL};
    const char *const file[] = {"-movflags", "+faststart", "-f", "mp4", v->place.bytes, NULL};
    const char *outputs[MM_MOST_FFMPEG_WORDS] = {TO_VIDEO_COLORS("yuv420p"), "-c:v", encoder};
    mm_ffmpeg_add_words(outputs, encoder == H264_ENCODERS[0] ? by_quality : by_rate);
    mm_ffmpeg_add_words(outputs, file);
    return encode_frames(v, outputs);
}

static bool encode_webm(video *v) {
    static const char *const ENCODERS[] = {"libvpx-vp9", NULL};
    const mm_film *film = &v->shoot->film;
    /* clang-format off */
    const char *const clear[] = {TO_VIDEO_COLORS("yuva420p"), NULL};
    const char *const opaque[] = {TO_VIDEO_COLORS("yuv420p"), NULL};
    const char *const file[] = {
        "-c:v", ENCODERS[0], "-crf", "22", "-b:v", "0", "-cpu-used", "5", "-row-mt", "1",
        "-f", "webm", v->place.bytes, NULL};
    /* clang-format on */
    const char *outputs[MM_MOST_FFMPEG_WORDS] = {NULL};
    mm_ffmpeg_add_words(outputs, film->clear_background ? clear : opaque);
    mm_ffmpeg_add_words(outputs, file);
    return mm_ffmpeg_choose_encoder(ENCODERS, film->path, v->shoot->report) &&
           encode_frames(v, outputs);
}

bool mm_shoot_webm(mm_shoot *shoot) {
    video v;
    return close_video(&v, open_video(&v, shoot) && encode_webm(&v));
}

bool mm_shoot_mp4(mm_shoot *shoot) {
    mm_film *film = &shoot->film;
    if (film->width % 2 || film->height % 2) {
        film->width += film->width % 2;
        film->height += film->height % 2;
        mm_report_warning(shoot->report, film->path,
                          "players need an MP4's sides to be even, so it is %dx%d", film->width,
                          film->height);
    }
    video v;
    return close_video(&v, open_video(&v, shoot) && encode_mp4(&v));
}

/* The palette must see every frame before the first is mapped to it. One run of ffmpeg would hold
 * them all in memory, so a first run spools them to a file, without loss. */
static bool make_palette(video *v, int palette, int spool) {
    const word palette_word = descriptor_word(palette);
    const word spool_word = descriptor_word(spool);
    /* clang-format off */
    const char *const outputs[] = {
        "-vf", "palettegen", "-c:v", "rawvideo", "-f", "nut", palette_word.text,
        "-c:v", "ffvhuff", "-pix_fmt", "bgra", "-f", "nut", spool_word.text, NULL};
    /* clang-format on */
    return encode_frames(v, outputs);
}

static bool feed_spool(video *v, int spool) {
    const mm_shoot *shoot = v->shoot;
    const off_t size = lseek(spool, 0, SEEK_END);
    char chunk[SPOOL_CHUNK];
    for (off_t at = 0; at < size;) {
        const ssize_t count = pread(spool, chunk, sizeof chunk, at);
        if (count <= 0) {
            return mm_report_error(shoot->report, shoot->film.path, "cannot read a temporary file");
        }
        const double frames = (double)shoot->film.count * (1 + (double)at / (double)size);
        if (!mm_progress_step(&shoot->film.progress, (size_t)frames, shoot->steps) ||
            !mm_ffmpeg_feed(&v->ffmpeg, chunk, (size_t)count)) {
            return false;
        }
        at += count;
    }
    return true;
}

/* ffmpeg rounds each frame's time to a hundredth, but has to be told when the last one ends. */
static mm_number_text last_delay(const mm_film *film) {
    const double end = round(100 * (double)film->count / film->fps);
    const double start = round(100 * (double)(film->count - 1) / film->fps);
    return mm_number_fixed(fmax(2, fmin(end - start, LONGEST_GIF_DELAY)), 0);
}

static bool map_to_palette(video *v, int palette, int spool) {
    const mm_shoot *shoot = v->shoot;
    const word palette_word = descriptor_word(palette);
    const mm_number_text delay = last_delay(&shoot->film);
    /* clang-format off */
    const char *const words[] = {
        "-f", "nut", "-r", v->rate.text, "-i", "pipe:0", "-f", "nut", "-i", palette_word.text,
        /* Ordered dithering holds still from frame to frame, so it neither crawls nor bloats. */
        "-lavfi", "paletteuse=dither=bayer:bayer_scale=4", "-r", v->rate.text,
        "-final_delay", delay.text, "-f", "gif", v->place.bytes, NULL};
    /* clang-format on */
    lseek(palette, 0, SEEK_SET);
    return mm_ffmpeg_start(&v->ffmpeg, words, shoot->film.path, shoot->report) &&
           end_ffmpeg(v, feed_spool(v, spool), shoot->steps);
}

static bool encode_gif(video *v) {
    const int palette = mm_scratch_file(v->shoot->film.path, v->shoot->report);
    if (palette < 0) {
        return false;
    }
    const int spool = mm_scratch_file(v->shoot->film.path, v->shoot->report);
    const bool ok =
        spool >= 0 && make_palette(v, palette, spool) && map_to_palette(v, palette, spool);
    close(palette);
    if (spool >= 0) {
        close(spool);
    }
    return ok;
}

/* Takes fewer frames, evenly, from the same stretch of time. */
static void slow_to_gif_rate(mm_shoot *shoot) {
    mm_film *film = &shoot->film;
    const double seconds = (double)film->count / film->fps;
    const double count = fmax(1, floor(seconds * FASTEST_GIF + 1e-6));
    mm_report_warning(shoot->report, film->path,
                      "a GIF shows 50 frames a second at most, so frames were dropped: it has %zu "
                      "in place of %zu",
                      (size_t)count, film->count);
    film->start = mm_shoot_time(shoot, 0);
    film->first = 0;
    film->count = (size_t)count;
    film->fps = fmin(count / seconds, FASTEST_GIF);
}

bool mm_shoot_gif(mm_shoot *shoot) {
    if (shoot->film.fps > FASTEST_GIF) {
        slow_to_gif_rate(shoot);
    }
    shoot->steps = 2 * shoot->film.count;
    video v;
    return close_video(&v, open_video(&v, shoot) && encode_gif(&v));
}

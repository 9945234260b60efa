#include "render/film/shoot.h"

#include "formats/export/png.h"
#include "formats/files/output.h"
#include "render/film/blur.h"
#include "vm/base/system.h"
#include "vm/world/control.h"

#include <pthread.h>

enum {
    MOST_WRITERS = 8,
    MOST_WAITING_BYTES = 256 << 20
};

/* A thread that writes one frame. */
typedef struct writer {
    pthread_t thread;
    bool running;
    bool failed;
    uint8_t *pixels;
    mm_exposure exposure;
    mm_exposure_writer *write;
    void *user;
    mm_report report;
} writer;

double mm_shoot_time(const mm_shoot *shoot, size_t index) {
    return shoot->film.start + (double)(shoot->film.first + index) / shoot->film.fps;
}

/* Inside one frame of many, the host is only asked whether to go on. */
static bool ask_host(size_t done, size_t total, void *user) {
    const mm_shoot *shoot = user;
    const bool is_all = shoot->steps == 1 && shoot->film.blur <= 1;
    return mm_progress_step(&shoot->film.progress, is_all ? done : 0, is_all ? total : 0);
}

mm_render_options mm_shoot_options(const mm_shoot *shoot, const mm_frame *frame, int width,
                                   int height) {
    const mm_film *film = &shoot->film;
    const mm_orbit orbit = mm_framing_orbit(&film->framing, (double)width / height);
    return (mm_render_options){.width = width,
                               .height = height,
                               .view = mm_view_of_frame(frame, &orbit),
                               .quality = film->quality,
                               .clear_background = film->clear_background,
                               .progress = {ask_host, (void *)shoot}};
}

/* The frames of later samples print nothing, though the ticks before them do. */
static const mm_frame *draw_sample(const mm_shoot *shoot, size_t index, int sample) {
    const mm_film *film = &shoot->film;
    const double delay = sample > 0 ? film->shutter * sample / film->blur : 0;
    const double time = mm_shoot_time(shoot, index) + delay;
    if (!mm_progress_step(&film->progress, index, shoot->steps) ||
        !mm_world_seek(shoot->world, time, shoot->report)) {
        return NULL;
    }
    mm_world_mute(shoot->world, sample > 0);
    const mm_frame *frame = mm_world_draw(shoot->world, time, shoot->report);
    mm_world_mute(shoot->world, false);
    return frame;
}

static bool shoot_sample(const mm_shoot *shoot, size_t index, int sample, int width, int height,
                         const char *caption, uint8_t *pixels) {
    const mm_frame *frame = draw_sample(shoot, index, sample);
    if (!frame) {
        return false;
    }
    mm_render_options options = mm_shoot_options(shoot, frame, width, height);
    options.caption = caption;
    if (!mm_renderer_draw(shoot->renderer, frame, &options, shoot->report)) {
        return false;
    }
    mm_renderer_read(shoot->renderer, pixels);
    return true;
}

bool mm_shoot_frame(const mm_shoot *shoot, size_t index, int width, int height, const char *caption,
                    uint8_t *pixels) {
    if (shoot->film.blur <= 1) {
        return shoot_sample(shoot, index, 0, width, height, caption, pixels);
    }
    mm_blur blur;
    bool ok =
        mm_blur_open(&blur, (size_t)width * (size_t)height) || mm_report_no_memory(shoot->report);
    for (int sample = 0; ok && sample < shoot->film.blur; sample++) {
        ok = shoot_sample(shoot, index, sample, width, height, caption, pixels);
        if (ok) {
            mm_blur_add(&blur, pixels);
        }
    }
    if (ok) {
        mm_blur_mean(&blur, pixels);
    }
    mm_blur_close(&blur);
    return ok;
}

static void *deliver(void *user) {
    writer *w = user;
    w->failed = !w->write(&w->exposure, w->user, &w->report);
    return NULL;
}

static bool await(writer *w) {
    if (w->running) {
        pthread_join(w->thread, NULL);
        w->running = false;
    }
    return !w->failed;
}

/* Draws a frame into `*spare` while earlier ones are written, and then trades that for the writer's
 * own pixels. With no thread to be had, the frame is written here. */
static bool dispatch(const mm_shoot *shoot, writer *w, size_t index, uint8_t **spare) {
    *spare = *spare ? *spare : malloc(w->exposure.size);
    if (!*spare) {
        return mm_report_no_memory(shoot->report);
    }
    if (!mm_shoot_frame(shoot, index, shoot->film.width, shoot->film.height, NULL, *spare) ||
        !await(w)) {
        return false;
    }
    uint8_t *drawn = *spare;
    *spare = w->pixels;
    w->pixels = drawn;
    w->exposure.number = shoot->film.first + index;
    w->exposure.pixels = w->pixels;
    w->running = pthread_create(&w->thread, NULL, deliver, w) == 0;
    if (!w->running) {
        deliver(w);
    }
    return true;
}

/* Waits for them all, and passes on the first failure. */
static bool join_writers(writer *writers, size_t count, size_t oldest, mm_report *report) {
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        writer *w = &writers[(oldest + i) % count];
        if (!await(w) && ok) {
            mm_report_append(report, &w->report);
        }
        ok = ok && !w->failed;
        mm_buffer_free(&w->report.text);
        free(w->pixels);
    }
    return ok;
}

static size_t count_writers(size_t frame_size) {
    const size_t processors = (size_t)mm_processor_count();
    size_t count = 1;
    while (count < MOST_WRITERS && count < processors &&
           (count + 1) * frame_size <= MOST_WAITING_BYTES) {
        count++;
    }
    return count;
}

bool mm_shoot_all(const mm_shoot *shoot, mm_exposure_writer *write, void *user, bool in_order) {
    const mm_film *film = &shoot->film;
    const size_t size = (size_t)4 * (size_t)film->width * (size_t)film->height;
    const size_t count = in_order ? 1 : count_writers(size);
    writer writers[MOST_WRITERS];
    for (size_t i = 0; i < MOST_WRITERS; i++) {
        writers[i] = (writer){.exposure.size = size, .write = write, .user = user};
    }
    size_t index = 0;
    size_t turn = 0;
    uint8_t *spare = NULL;
    while (index < film->count && dispatch(shoot, &writers[turn], index, &spare)) {
        index++;
        turn = turn + 1 < count ? turn + 1 : 0;
    }
    free(spare);
    return join_writers(writers, count, turn, shoot->report) && index == film->count;
}

bool mm_save_png(const char *path, const uint8_t *pixels, int width, int height,
                 mm_report *report) {
    mm_buffer file = {0};
    const bool ok = mm_png_encode(pixels, (uint32_t)width, (uint32_t)height, &file)
                        ? mm_output_save(path, file.bytes, file.size, report)
                        : mm_report_no_memory(report);
    mm_buffer_free(&file);
    return ok;
}

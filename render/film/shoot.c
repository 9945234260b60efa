#include "render/film/shoot.h"

#include "formats/export/png.h"
#include "formats/files/output.h"

#include <pthread.h>
#include <unistd.h>

enum {
    MOST_WRITERS = 8,
    MOST_WAITING_BYTES = 256 << 20
};

/* One frame on its way out. */
typedef struct courier {
    pthread_t thread;
    bool running;
    bool failed;
    uint8_t *pixels;
    mm_exposure exposure;
    mm_exposure_writer *write;
    void *user;
    mm_report report;
} courier;

double mm_shoot_time(const mm_shoot *shoot, size_t index) {
    return shoot->film.start + (double)(shoot->film.first + index) / shoot->film.fps;
}

bool mm_shoot_frame(const mm_shoot *shoot, size_t index, int width, int height,
                    const char *caption) {
    const mm_film *film = &shoot->film;
    if (!mm_progress_step(&film->progress, index, shoot->steps)) {
        return false;
    }
    const mm_frame *frame = mm_world_draw(shoot->world, mm_shoot_time(shoot, index), shoot->report);
    if (!frame) {
        return false;
    }
    const mm_orbit orbit = mm_framing_orbit(&film->framing, (double)width / height);
    const mm_render_options options = {.width = width,
                                       .height = height,
                                       .view = mm_view_of_frame(frame, &orbit),
                                       .quality = film->quality,
                                       .clear_background = film->clear_background,
                                       .caption = caption};
    return mm_renderer_draw(shoot->renderer, frame, &options, shoot->report);
}

static void *deliver(void *user) {
    courier *c = user;
    c->failed = !c->write(&c->exposure, c->user, &c->report);
    return NULL;
}

static bool await(courier *c) {
    if (c->running) {
        pthread_join(c->thread, NULL);
        c->running = false;
    }
    return !c->failed;
}

/* Sends off the picture that the renderer holds. With no thread to be had, it is written here. */
static bool dispatch(const mm_shoot *shoot, courier *c, size_t index) {
    if (!await(c)) {
        return false;
    }
    c->pixels = c->pixels ? c->pixels : malloc(c->exposure.size);
    if (!c->pixels) {
        return mm_report_no_memory(shoot->report);
    }
    mm_renderer_read(shoot->renderer, c->pixels);
    c->exposure.number = shoot->film.first + index;
    c->exposure.pixels = c->pixels;
    c->running = pthread_create(&c->thread, NULL, deliver, c) == 0;
    if (!c->running) {
        deliver(c);
    }
    return true;
}

/* Waits for them all, and passes on the first failure. */
static bool dismiss(courier *couriers, size_t count, size_t oldest, mm_report *report) {
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        courier *c = &couriers[(oldest + i) % count];
        if (!await(c) && ok) {
            mm_report_append(report, &c->report);
        }
        ok = ok && !c->failed;
        mm_buffer_free(&c->report.text);
        free(c->pixels);
    }
    return ok;
}

static size_t count_writers(size_t frame_size) {
    const long processors = sysconf(_SC_NPROCESSORS_ONLN);
    size_t count = 1;
    while (count < MOST_WRITERS && (long)count < processors &&
           (count + 1) * frame_size <= MOST_WAITING_BYTES) {
        count++;
    }
    return count;
}

bool mm_shoot_all(const mm_shoot *shoot, mm_exposure_writer *write, void *user, bool in_order) {
    const mm_film *film = &shoot->film;
    const size_t size = (size_t)4 * (size_t)film->width * (size_t)film->height;
    const size_t count = in_order ? 1 : count_writers(size);
    courier couriers[MOST_WRITERS];
    for (size_t i = 0; i < MOST_WRITERS; i++) {
        couriers[i] = (courier){.exposure.size = size, .write = write, .user = user};
    }
    size_t index = 0;
    size_t turn = 0;
    while (index < film->count && mm_shoot_frame(shoot, index, film->width, film->height, NULL) &&
           dispatch(shoot, &couriers[turn], index)) {
        index++;
        turn = turn + 1 < count ? turn + 1 : 0;
    }
    return dismiss(couriers, count, turn, shoot->report) && index == film->count;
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

/* Pictures too large to keep in memory twice, or at all. They go to their files in bands. */
#include "formats/export/png_stream.h"
#include "render/film/numbered.h"
#include "render/film/shoot.h"

enum {
    LARGEST_PLAIN_PICTURE = 4096 * 4096,
    ROWS_AT_ONCE = 64
};

typedef struct poster {
    const mm_shoot *shoot;
    mm_output output;
    mm_png_stream *stream;
    size_t rows_done; /* in the whole film */
    size_t rows_total;
} poster;

bool mm_film_is_large(const mm_film *film) {
    return (int64_t)film->width * film->height > LARGEST_PLAIN_PICTURE;
}

static bool open_poster(poster *p, const char *path) {
    const mm_film *film = &p->shoot->film;
    if (!mm_output_open(&p->output, path, p->shoot->report)) {
        return false;
    }
    p->stream = mm_png_stream_new(&p->output, (uint32_t)film->width, (uint32_t)film->height,
                                  film->clear_background);
    return p->stream || mm_report_no_memory(p->shoot->report);
}

static bool close_poster(poster *p, bool is_whole) {
    mm_png_stream_free(p->stream);
    p->stream = NULL;
    const bool saved = is_whole && mm_output_commit(&p->output, 1, p->shoot->report);
    mm_output_discard(&p->output);
    return saved;
}

static bool write_rows(const uint8_t *pixels, int rows, void *user) {
    poster *p = user;
    const mm_film *film = &p->shoot->film;
    for (size_t done = 0; done < (size_t)rows; done += ROWS_AT_ONCE) {
        const size_t count =
            (size_t)rows - done < ROWS_AT_ONCE ? (size_t)rows - done : ROWS_AT_ONCE;
        if (!mm_png_stream_write(p->stream, pixels + 4 * (size_t)film->width * done, count)) {
            return mm_report_no_memory(p->shoot->report);
        }
        p->rows_done += count;
        if (!mm_progress_step(&film->progress, p->rows_done, p->rows_total)) {
            return false;
        }
    }
    return true;
}

bool mm_save_poster(const mm_shoot *shoot, const uint8_t *pixels) {
    poster p = {.shoot = shoot, .rows_total = (size_t)shoot->film.height};
    return close_poster(&p, open_poster(&p, shoot->film.path) &&
                                write_rows(pixels, shoot->film.height, &p));
}

static bool draw_poster(poster *p, size_t index) {
    const mm_shoot *shoot = p->shoot;
    const mm_frame *frame = mm_world_draw(shoot->world, mm_shoot_time(shoot, index), shoot->report);
    if (!frame) {
        return false;
    }
    const mm_render_options options =
        mm_shoot_options(shoot, frame, shoot->film.width, shoot->film.height);
    return mm_renderer_draw_rows(shoot->renderer, frame, &options, write_rows, p, shoot->report);
}

bool mm_shoot_posters(mm_shoot *shoot) {
    const mm_film *film = &shoot->film;
    shoot->steps = film->count * (size_t)film->height;
    poster p = {.shoot = shoot, .rows_total = shoot->steps};
    mm_buffer path = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < film->count; i++) {
        mm_buffer_clear(&path);
        mm_path_number(film->path, film->first + i, &path);
        ok = path.failed ? mm_report_no_memory(shoot->report)
                         : close_poster(&p, open_poster(&p, path.bytes) && draw_poster(&p, i));
    }
    mm_buffer_free(&path);
    return ok;
}

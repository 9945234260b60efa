#include "render/context/context.h"
#include "render/film/numbered.h"
#include "render/film/shoot.h"

static bool write_png(const mm_exposure *exposure, void *user, mm_report *report) {
    const mm_film *film = user;
    mm_buffer path = {0};
    mm_path_number(film->path, exposure->number, &path);
    const bool ok =
        path.failed ? mm_report_no_memory(report)
                    : mm_save_png(path.bytes, exposure->pixels, film->width, film->height, report);
    mm_buffer_free(&path);
    return ok;
}

static bool shoot_format(mm_shoot *shoot) {
    switch (shoot->film.format) {
    case MM_FILM_SHEET:
        return mm_shoot_sheet(shoot);
    case MM_FILM_GIF:
        return mm_shoot_gif(shoot);
    case MM_FILM_MP4:
        return mm_shoot_mp4(shoot);
    case MM_FILM_WEBM:
        return mm_shoot_webm(shoot);
    default:
        return mm_film_is_large(&shoot->film) && shoot->film.blur <= 1
                   ? mm_shoot_posters(shoot)
                   : mm_shoot_all(shoot, write_png, &shoot->film, false);
    }
}

bool mm_film_make(const mm_film *film, mm_world *world, mm_report *report) {
    mm_context context;
    if (!mm_context_open_device(&context, film->device, report)) {
        return false;
    }
    mm_shoot shoot = {*film, world, mm_renderer_new(context.load, report), report, film->count};
    const bool ok = shoot.renderer &&
                    mm_renderer_check_size(shoot.renderer, film->width, film->height, report) &&
                    shoot_format(&shoot);
    mm_renderer_free(shoot.renderer);
    mm_context_close(&context);
    return ok;
}

/* Contact sheets: a film's frames in a grid, each over its time. */
#include "render/film/shoot.h"
#include "vm/base/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const uint8_t PAPER[4] = {16, 18, 23, 255};

typedef struct grid {
    size_t columns;
    size_t rows;
    size_t cell_width;
    size_t cell_height;
    size_t gap; /* between cells, and around them */
} grid;

static size_t cell_side(size_t side, size_t cells, size_t gap) {
    const size_t gaps = (cells + 1) * gap;
    return side > gaps ? (side - gaps) / cells : 0;
}

/* The one whose cells hold the largest square, with a penalty for each cell left empty. */
static grid best_grid(const mm_film *film) {
    const size_t width = (size_t)film->width;
    const size_t height = (size_t)film->height;
    grid best = {0};
    double best_score = 0;
    for (size_t columns = 1; columns <= film->count && columns <= width; columns++) {
        const size_t rows = (film->count + columns - 1) / columns;
        const size_t gap = width / columns >= 32 && height / rows >= 32 ? 2 : 0;
        grid g = {columns, rows, cell_side(width, columns, gap), cell_side(height, rows, gap), gap};
        if (film->cell_aspect > 0) {
            const double fit =
                fmin((double)g.cell_height, (double)g.cell_width / film->cell_aspect);
            g.cell_width = (size_t)round(fit * film->cell_aspect);
            g.cell_height = (size_t)round(fit);
        }
        const double score = fmin((double)g.cell_width, (double)g.cell_height) *
                             (double)film->count / (double)(columns * rows);
        if (score > best_score) {
            best = g;
            best_score = score;
        }
    }
    return best;
}

static void paste(const mm_film *film, const grid *g, size_t index, const uint8_t *cell,
                  uint8_t *sheet) {
    const size_t width = (size_t)film->width;
    const size_t step_x = g->cell_width + g->gap;
    const size_t step_y = g->cell_height + g->gap;
    const size_t left = (width - g->columns * step_x + g->gap) / 2 + index % g->columns * step_x;
    const size_t top =
        ((size_t)film->height - g->rows * step_y + g->gap) / 2 + index / g->columns * step_y;
    for (size_t y = 0; y < g->cell_height; y++) {
        memcpy(sheet + 4 * ((top + y) * width + left), cell + 4 * y * g->cell_width,
               4 * g->cell_width);
    }
}

static bool fill_sheet(const mm_shoot *shoot, const grid *g, uint8_t *cell, uint8_t *sheet) {
    const mm_film *film = &shoot->film;
    const size_t pixels = (size_t)film->width * (size_t)film->height;
    for (size_t i = 0; !film->clear_background && i < pixels; i++) {
        memcpy(sheet + 4 * i, PAPER, sizeof PAPER);
    }
    /* A clear sheet is for cutting up, and a small cell has no room for words. */
    const bool captions = !film->clear_background && g->cell_width >= 80 && g->cell_height >= 80;
    for (size_t i = 0; i < film->count; i++) {
        char caption[sizeof(mm_number_text) + 2];
        const double time = round(1000 * mm_shoot_time(shoot, i)) / 1000;
        snprintf(caption, sizeof caption, "%s s", mm_number_exact(time).text);
        if (!mm_shoot_frame(shoot, i, (int)g->cell_width, (int)g->cell_height,
                            captions ? caption : NULL, cell)) {
            return false;
        }
        paste(film, g, i, cell, sheet);
    }
    return true;
}

static bool save_sheet(const mm_shoot *shoot, const uint8_t *sheet) {
    const mm_film *film = &shoot->film;
    return mm_film_is_large(film)
               ? mm_save_poster(shoot, sheet)
               : mm_save_png(film->path, sheet, film->width, film->height, shoot->report);
}

bool mm_shoot_sheet(const mm_shoot *shoot) {
    const mm_film *film = &shoot->film;
    const grid g = best_grid(film);
    if (g.cell_width * g.cell_height == 0) {
        return mm_report_error(shoot->report, film->path, "%zu frames do not fit in %dx%d pixels",
                               film->count, film->width, film->height);
    }
    uint8_t *cell = malloc(4 * g.cell_width * g.cell_height);
    uint8_t *sheet = calloc((size_t)film->width * (size_t)film->height, 4);
    const bool ok = cell && sheet ? fill_sheet(shoot, &g, cell, sheet) && save_sheet(shoot, sheet)
                                  : mm_report_no_memory(shoot->report);
    free(cell);
    free(sheet);
    return ok;
}

#include "web/c/canvas.h"

static mm_renderer *renderer;
static mm_font font;

/* The worker's: see library.js. */
double web_measure_line(const char *text, size_t size, double em);
void web_draw_line(const char *text, size_t size, double em, double x, int baseline, uint8_t *cover,
                   int width, int height);

/* A browser does not say which characters it has no font for. */
static double measure_line(const mm_text_line *line, uint32_t *missing, void *user) {
    (void)user;
    *missing = 0;
    return web_measure_line(line->text, line->size, line->em);
}

static void draw_line(const mm_text_line *line, double x, int baseline, mm_text_cover cover,
                      void *user) {
    (void)user;
    web_draw_line(line->text, line->size, line->em, x, baseline, cover.bytes, cover.width,
                  cover.height);
}

bool web_open_renderer(void) {
    renderer = mm_renderer_new(NULL, web_report());
    if (renderer) {
        mm_renderer_set_font(renderer, font);
        mm_renderer_set_shaper(renderer, (mm_text_shaper){measure_line, draw_line, NULL});
    }
    return renderer != NULL;
}

void web_close_renderer(void) {
    mm_renderer_free(renderer);
    renderer = NULL;
}

void web_set_font(const void *bytes) {
    font.bytes = bytes;
    mm_renderer_set_font(renderer, font);
}

mm_renderer *web_renderer(void) {
    return renderer;
}

web_drawn web_draw(const mm_frame *frame, mm_render_options options) {
    /* The page shares the GPU, and gets a turn between the slices of a slow picture. */
    options.progress = WEB_NEVER_CANCELS;
    if (!mm_renderer_draw(renderer, frame, &options, web_report())) {
        return WEB_NOT_DRAWN;
    }
    return mm_renderer_statistics(renderer).lacked_font ? WEB_LACKED_FONT : WEB_DRAWN;
}

#include "web/c/canvas.h"

static mm_renderer *renderer;
static mm_font font;

bool web_open_renderer(void) {
    renderer = mm_renderer_new(NULL, web_report());
    if (renderer && font.bytes) {
        mm_renderer_set_font(renderer, font);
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

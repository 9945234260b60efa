/* The renderer, in the WebGL2 context that the worker has made current. */
#ifndef MM_WEB_CANVAS_H
#define MM_WEB_CANVAS_H

#include "render/gl/renderer.h"
#include "web/c/bridge.h"

typedef enum web_drawn {
    WEB_NOT_DRAWN, /* the last picture still serves, or there is a message */
    WEB_DRAWN,
    WEB_LACKED_FONT /* give it the font, and draw again */
} web_drawn;

/* False, with a message, if the context will not do. */
WEB_EXPORT bool web_open_renderer(void);

/* Call it before leaving a context, even a lost one. */
WEB_EXPORT void web_close_renderer(void);

/* `bytes` come from malloc(), and are never freed. */
WEB_EXPORT void web_set_font(const void *bytes);

mm_renderer *web_renderer(void);
web_drawn web_draw(const mm_frame *frame, mm_render_options options);

#endif

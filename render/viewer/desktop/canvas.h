/* Puts the scene's picture in the window, and keeps it, so that a panel can change without a still
 * or slow scene being drawn again. The window's context is current for every call. */
#ifndef MM_VIEWER_DESKTOP_CANVAS_H
#define MM_VIEWER_DESKTOP_CANVAS_H

#include "render/gl/renderer.h"
#include "render/viewer/desktop/screen.h"

typedef struct mm_canvas mm_canvas;

/* NULL, with the cause in `report`, if OpenGL 3.3 is lacking or memory runs out. */
mm_canvas *mm_canvas_new(mm_report *report);
void mm_canvas_free(mm_canvas *canvas);

mm_renderer *mm_canvas_renderer(const mm_canvas *canvas);

/* As mm_renderer_draw(), but it returns once the picture is done, so that it can be timed. It keeps
 * a copy of a whole picture, unless that went straight to the window. */
bool mm_canvas_draw(mm_canvas *canvas, const mm_frame *frame, const mm_render_options *options,
                    mm_report *report);

/* Whether the copy is of the last picture. */
bool mm_canvas_keeps_picture(const mm_canvas *canvas);

/* Clears the window, and fits the copy, if there is one, into `box`. */
void mm_canvas_show(mm_canvas *canvas, const mm_screen *screen, mm_rect box);

/* Appends what has been drawn in a part of the window, as a PNG. False when memory runs out. */
bool mm_canvas_photograph(mm_canvas *canvas, const mm_screen *screen, mm_rect box, mm_buffer *png);

#endif

/* The window and its events, through GLFW. */
#ifndef MM_VIEWER_DESKTOP_WINDOW_H
#define MM_VIEWER_DESKTOP_WINDOW_H

#include "render/viewer/desktop/screen.h"
#include "vm/base/report.h"
#include "vm/world/keys.h"

typedef struct mm_window mm_window;

typedef enum mm_window_event_kind {
    MM_WINDOW_KEY,
    MM_WINDOW_CHARACTER,
    MM_WINDOW_BUTTON,
    MM_WINDOW_POINTER, /* it is now at `pixel` */
    MM_WINDOW_MOTION,  /* while captured, it moved by `pixel`, in the window's own units */
    MM_WINDOW_WHEEL,   /* it turned by `pixel`, right and up */
    MM_WINDOW_LEAVE,   /* the pointer left the window */
    MM_WINDOW_BLUR,    /* the focus is lost; releases of all that was held follow */
    MM_WINDOW_DAMAGE   /* the window needs drawing again */
} mm_window_event_kind;

typedef struct mm_window_event {
    mm_window_event_kind kind;
    int code;   /* GLFW's key or button, or the character */
    mm_key key; /* as programs name it, or MM_KEY_COUNT */
    bool down;
    bool repeats;
    bool shift;
    bool ctrl;
    mm_pixel pixel;
} mm_window_event;

/* The title outlives it. Its OpenGL 3.3 context is made current. A size of 0 asks for the usual
 * one. NULL, with the cause in `report`, if it cannot be had. */
mm_window *mm_window_open(const char *title, int width, int height, mm_report *report);
void mm_window_close(mm_window *window);

mm_screen mm_window_screen(const mm_window *window);
bool mm_window_should_close(const mm_window *window);

/* Seconds between the refreshes of the screen. */
double mm_window_period(const mm_window *window);

/* Gathers events, waiting up to `seconds` for a new one. */
void mm_window_wait(double seconds);

/* The event that is `place` from the front of the queue, until the next call; or NULL. */
const mm_window_event *mm_window_peek(const mm_window *window, size_t place);

/* Takes the oldest event. False if there is none. */
bool mm_window_next_event(mm_window *window, mm_window_event *event);

/* A captured pointer is hidden, and moves without end. Only a window with the focus captures. */
void mm_window_capture(mm_window *window, bool captures);
bool mm_window_has_captured(const mm_window *window);

/* Adds a few words to the title, or takes them off with "". It draws nothing. */
void mm_window_set_status(mm_window *window, const char *status);

void mm_window_copy_text(mm_window *window, const char *text);
void mm_window_swap(mm_window *window);

#endif

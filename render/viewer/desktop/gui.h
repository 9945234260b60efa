/* Dear ImGui, for C. Lengths are framebuffer pixels, from the top left; lay out in multiples of
 * mm_gui_em(), which follows the screen's density. Text is shown as it is, never as a format.
 *
 * The library keeps one current context, so there is one mm_gui at a time. */
#ifndef MM_VIEWER_DESKTOP_GUI_H
#define MM_VIEWER_DESKTOP_GUI_H

#include "render/studio/colors.h"
#include "render/viewer/desktop/screen.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mm_gui mm_gui;

typedef struct mm_gui_font {
    const void *bytes; /* TrueType; they outlive the mm_gui */
    size_t size;
} mm_gui_font;

/* The window's GL context is current. NULL if OpenGL or memory fails. */
mm_gui *mm_gui_new(mm_gui_font plain, mm_gui_font fixed);
void mm_gui_free(mm_gui *gui);

/* ---- Input, between frames ---- */

void mm_gui_move_pointer(mm_pixel to);
void mm_gui_hide_pointer(void);
void mm_gui_set_button(int button, bool down);
void mm_gui_turn_wheel(float right, float up);
void mm_gui_set_key(int glfw_key, bool down);
void mm_gui_type(uint32_t character);

/* Whether a panel that takes the mouse lay there in the last frame. */
bool mm_gui_covers(mm_pixel pixel);

/* Whether a number is being typed, so that keys belong to it. */
bool mm_gui_is_typing(void);
void mm_gui_stop_typing(void);

/* ---- A frame ---- */

void mm_gui_begin(mm_gui *gui, const mm_screen *screen, double seconds_passed);

/* Draws into the current framebuffer. */
void mm_gui_end(void);

float mm_gui_em(void);
float mm_gui_row_height(void); /* in a list */
float mm_gui_gap(void);        /* between widgets on a line */
float mm_gui_text_width(const char *text, size_t size);

/* ---- Containers. Each is closed by mm_gui_end_panel(). ---- */

void mm_gui_begin_panel(const char *id, mm_rect box);

/* A card as large as what it holds, which the mouse passes through. Its point `share` (0 to 1 each
 * way) lands on the same point of `within`. */
void mm_gui_begin_card(const char *id, mm_rect within, mm_pixel share);

/* No background and no mouse, under all else: for drawing over the scene. */
void mm_gui_begin_overlay(mm_rect box);
void mm_gui_end_panel(void);

/* ---- Widgets. Those that return bool say whether the user acted on them. ---- */

/* Widgets with one label need different ids. */
void mm_gui_push_id(size_t id);
void mm_gui_pop_id(void);

void mm_gui_use_fixed_font(bool fixed);

/* Keeps the next widget on this line: `x` from the panel's left, or just after the last for 0. */
void mm_gui_same_line(float x);

/* What is left of the panel. */
mm_rect mm_gui_room(void);

/* Where the panel or list ends, however far it is scrolled. */
float mm_gui_panel_right(void);

void mm_gui_text(mm_rgba color, const char *text);
void mm_gui_sized_text(mm_rgba color, const char *text, size_t size);
void mm_gui_heading(const char *text);
void mm_gui_tooltip(const char *text); /* for the last widget */
bool mm_gui_button(const char *label, float width, bool is_lit);
bool mm_gui_checkbox(const char *label, bool *on);

/* Ctrl and a click type a value, which sets `typed`. */
bool mm_gui_slider(double *value, double low, double high, float width, bool *typed);

/* A widget that its caller paints. */
typedef struct mm_gui_area {
    mm_rect box;
    mm_pixel pointer;
    bool hovered;
    bool held;
    bool clicked;
} mm_gui_area;

mm_gui_area mm_gui_take_area(const char *id, float width, float height);

/* A list that scrolls. Only the rows in sight are asked for, so it may have millions. */
typedef struct mm_gui_list {
    const char *id;
    float height;        /* 0 for the rest of the panel, or a few rows if that is less */
    float content_width; /* 0 for no wider than the list */
    size_t count;
    bool reveals; /* the row `revealed` is brought into sight */
    size_t revealed;
    void (*paint_row)(size_t row, const mm_gui_area *area, void *user);
    void *user;
} mm_gui_list;

void mm_gui_show_list(const mm_gui_list *list);

/* ---- Painting, in the current container ---- */

void mm_gui_line(mm_pixel from, mm_pixel to, mm_rgba color, float thickness);
void mm_gui_fill(mm_rect box, mm_rgba color, float rounding);
void mm_gui_triangle(mm_pixel a, mm_pixel b, mm_pixel c, mm_rgba color);
void mm_gui_disc(mm_pixel centre, float radius, mm_rgba color);
void mm_gui_label(mm_pixel top_left, mm_rgba color, const char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif

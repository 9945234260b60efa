/* What the panels share: their colours, short texts, rows and matrices. */
#ifndef MM_VIEWER_PANELS_PAINT_H
#define MM_VIEWER_PANELS_PAINT_H

#include "render/viewer/actions.h"

/* Returned by value; a longer text is cut short. */
typedef struct mm_phrase {
    char text[200];
} mm_phrase;

mm_phrase mm_phrase_of(const char *format, ...) MM_PRINTF(1);

/* In at most eight characters, with three decimals where they fit. */
mm_phrase mm_phrase_number(double value);
mm_phrase mm_phrase_point(mm_vector point);

/* "line 12", and the file's name if it is not the main one. */
mm_phrase mm_phrase_place(const mm_program *program, uint32_t pc);

/* The key that is always its own: "Shift+F5". */
mm_phrase mm_phrase_key(mm_action action);

/* A matrix's column: the x, y and z axes, then the origin. */
mm_gui_color mm_color_of_column(int column);
mm_gui_color mm_color_of_curve(size_t slot);

/* The point `across` of the text's width, from 0 to 1, lands on `x`, and it is centred on the
 * box's height. Gives where it ends. */
float mm_paint_text(mm_rect box, float x, float across, mm_gui_color color, const char *text);

/* The background of a row of a list. */
void mm_paint_row(const mm_gui_area *row, bool is_chosen);

/* One of a matrix's four rows. Numbers that differ from `before`, which may be NULL, stand out. */
void mm_paint_matrix_row(mm_rect box, const mm_affine *matrix, const mm_affine *before, int row);

/* As widgets: the names of the columns, and a whole matrix. */
void mm_show_column_names(void);
void mm_show_matrix(const mm_affine *matrix);

/* A button that does what a key does, and says which. */
void mm_show_action(mm_studio *studio, mm_action action, const char *label, float width);

#endif

/* What the panels share: text, rows, matrices and buttons. */
#ifndef MM_VIEWER_PANELS_PAINT_H
#define MM_VIEWER_PANELS_PAINT_H

#include "render/viewer/desktop/bindings.h"
#include "render/viewer/desktop/gui.h"

/* The point `across` of the text's width, from 0 to 1, lands on `x`, and it is centred on the
 * box's height. Gives where it ends. */
float mm_paint_text(mm_rect box, float x, float across, mm_rgba color, const char *text);

/* At the right end of a row, in the fixed font. */
void mm_paint_value(mm_rect row, mm_rgba color, const char *text);

/* The background of a row of a list. */
void mm_paint_row(const mm_gui_area *row, bool is_chosen);

/* One of a matrix's four rows. Numbers that differ from `before`, which may be NULL, stand out. */
void mm_paint_matrix_row(mm_rect box, const mm_affine *matrix, const mm_affine *before, int row);

/* As widgets: the names of the columns, and a whole matrix. */
void mm_show_column_names(void);
void mm_show_matrix(const mm_affine *matrix);

/* A row of equal buttons, with one lit. It gives the one that was clicked, or `count`. */
size_t mm_show_tabs(const char *const *labels, size_t count, size_t lit);

/* Four numbers in the columns of a matrix. */
void mm_paint_numbers(mm_rect box, const double numbers[4], mm_rgba color);

/* A button that does what a key does, and says which. */
void mm_show_action(mm_studio *studio, mm_action action, const char *label, float width);

#endif

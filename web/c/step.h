/* The debugger's part of the state. */
#ifndef MM_WEB_STEP_H
#define MM_WEB_STEP_H

#include "web/c/studio.h"

/* The members of the page's Step. The studio has one. */
void web_write_step(mm_buffer *out, const mm_studio *studio);

/* As the page's Matrix, and its Line. They write null for NULL, and for MM_NO_INDEX. */
void web_write_matrix(mm_buffer *out, const char *key, const mm_affine *matrix);
void web_write_place(mm_buffer *out, const char *key, uint32_t pc);

#endif

/* The debugger's names for locals and arrays. A .mmb has none, so they travel beside it, from the
 * worker that assembled it to the studio's. Both run the same build, so the bytes are trusted. */
#ifndef MM_WEB_NAMES_H
#define MM_WEB_NAMES_H

#include "vm/program/program.h"

void web_write_names(const mm_program *program, mm_buffer *out);

/* When memory runs out, the program lacks some. */
void web_read_names(mm_program *program, const char *bytes, size_t size);

#endif

/* A camera saves a photograph as its sensor lay, with an Exif note of how to turn it upright. */
#ifndef MM_FORMATS_IMPORT_ORIENTATION_H
#define MM_FORMATS_IMPORT_ORIENTATION_H

#include "formats/import/span.h"
#include "vm/program/assets.h"

/* Turns the pixels of a file, if it is a JPEG that asks for that. False, changing nothing, when
 * memory runs out. */
bool mm_turn_upright(mm_span file, mm_texture *texture);

#endif

/* The font that the build compiles in. */
#ifndef MM_RENDER_FONT_H
#define MM_RENDER_FONT_H

#include "vm/base/embedded.h"

/* One TrueType file: DejaVu Sans. */
extern const mm_embedded mm_fonts[];

#endif

/* Fonts, and those that the desktop's build compiles in. */
#ifndef MM_RENDER_SCENE_FONT_H
#define MM_RENDER_SCENE_FONT_H

#include "vm/base/embedded.h"

/* A TrueType file. It is trusted, as code is: nothing checks its tables. */
typedef struct mm_font {
    const void *bytes; /* NULL for no font */
} mm_font;

enum {
    MM_FONT_SANS,
    MM_FONT_MONO
};

/* TrueType files of DejaVu. */
extern const mm_embedded mm_fonts[];

#endif

/* The fonts that the build compiles in. */
#ifndef MM_RENDER_SCENE_FONT_H
#define MM_RENDER_SCENE_FONT_H

#include "vm/base/embedded.h"

enum {
    MM_FONT_SANS,
    MM_FONT_MONO
};

/* TrueType files of DejaVu. */
extern const mm_embedded mm_fonts[];

#endif

/* The studio's colours, which its gizmos and its panels share. */
#ifndef MM_RENDER_STUDIO_COLORS_H
#define MM_RENDER_STUDIO_COLORS_H

#include <stddef.h>
#include <stdint.h>

/* 0xRRGGBBAA */
typedef uint32_t mm_rgba;

#define MM_COLOR_TEXT 0xe4e7ecffU
#define MM_COLOR_DIM 0x939baaffU
#define MM_COLOR_FAINT 0xffffff1cU
#define MM_COLOR_PANEL 0x181a20ffU
#define MM_COLOR_WELL 0x0e1014ffU
#define MM_COLOR_OUTLINE 0x101216d0U
#define MM_COLOR_ACCENT 0x5aa9ffffU
#define MM_COLOR_HIGHLIGHT 0xffc94dffU
#define MM_COLOR_ERROR 0xff8a80ffU

static inline mm_rgba mm_color_faded(mm_rgba color, float opacity) {
    return (color & ~0xffU) | (mm_rgba)(opacity * 255);
}

/* A matrix's column: the x, y and z axes, then the origin. */
static inline mm_rgba mm_color_of_column(int column) {
    static const mm_rgba colors[] = {0xff6e66ffU, 0x66d96bffU, 0x5fa8ffffU, MM_COLOR_TEXT};
    return colors[column];
}

static inline mm_rgba mm_color_of_curve(size_t slot) {
    static const mm_rgba colors[] = {0x4fd6e8ffU, 0xff9d4dffU, 0xe58cffffU,
                                     0x9be564ffU, 0xff7096ffU, 0xa3adffffU};
    return colors[slot % (sizeof colors / sizeof *colors)];
}

#endif

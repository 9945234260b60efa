/* What recent frames took, and the quality that holds 30 of them a second. */
#ifndef MM_RENDER_STUDIO_ADAPTIVE_QUALITY_H
#define MM_RENDER_STUDIO_ADAPTIVE_QUALITY_H

#include "render/scene/options.h"

enum {
    MM_ADAPTIVE_QUALITY_RATE = 30,
    MM_ADAPTIVE_QUALITY_MEMORY = 120 /* frames */
};

/* In seconds. */
typedef struct mm_cost {
    double world;    /* ticks, and the VM's drawing */
    double picture;  /* OpenGL */
    double total;    /* those, the panels, and handing the picture to the screen */
    double interval; /* since the frame before, idleness included */
} mm_cost;

/* A zeroed one starts from the best quality. */
typedef struct mm_adaptive_quality {
    mm_quality quality;
    bool is_fixed;
    mm_cost costs[MM_ADAPTIVE_QUALITY_MEMORY];
    size_t count;        /* ever added */
    size_t first_alike;  /* the first at this quality */
    size_t first_untold; /* the first since the last verdict */
    double untold_seconds;
    double easy_seconds; /* for which there has been much time to spare */
    int rises;           /* each makes the next wait twice as long, so it cannot keep flipping */
} mm_adaptive_quality;

/* Notes a frame of a moving picture. True if the quality has changed. */
bool mm_adaptive_quality_add(mm_adaptive_quality *adaptive, mm_cost cost);

/* How many frames are remembered, and one of them; age 0 is the last. */
size_t mm_adaptive_quality_remembered(const mm_adaptive_quality *adaptive);
mm_cost mm_adaptive_quality_cost(const mm_adaptive_quality *adaptive, size_t age);

/* The median of each part, over the frames remembered at this quality; or the last frame. */
mm_cost mm_adaptive_quality_usual(const mm_adaptive_quality *adaptive);

#endif

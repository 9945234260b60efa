/* The items of one pass, in the order of drawing, and cut into draw calls. */
#ifndef MM_RENDER_SCENE_BATCHES_H
#define MM_RENDER_SCENE_BATCHES_H

#include "render/scene/shadows.h"

typedef struct mm_batch_style {
    uint32_t batch_key;
    uint8_t detail;
    bool mirrored;
    bool two_sided;
} mm_batch_style;

/* A run of `order`. */
typedef struct mm_item_batch {
    mm_batch_style style;
    uint32_t first;
    uint32_t count;
    float size;      /* of its largest item */
    double coverage; /* roughly, how many times its items would fill the picture */
} mm_item_batch;

typedef struct mm_pass_item {
    uint32_t item;
    uint32_t batch;
    float depth;
} mm_pass_item;

/* A zeroed one is empty. It keeps its memory from one pass to the next. */
typedef struct mm_batches {
    MM_ARRAY(mm_item_batch) list;
    MM_ARRAY(uint32_t) order; /* of items */
    MM_ARRAY(mm_pass_item) chosen;
    MM_ARRAY(uint32_t) by_style; /* indexes `list` */
} mm_batches;

/* Each replaces the batches, and gives false when memory runs out. */

/* The items in view that have any of `traits`. Small ones come first, so that the depth test spares
 * the ground behind them. */
bool mm_batch_seen(mm_batches *batches, const mm_draw_list *draw_list, uint32_t traits);

/* The see-through items in view, from back to front. */
bool mm_batch_see_through(mm_batches *batches, const mm_draw_list *draw_list, const mm_eye *eye);

bool mm_batch_casters(mm_batches *batches, const mm_draw_list *draw_list, const mm_shadows *shadows,
                      unsigned cascade);

void mm_batches_free(mm_batches *batches);

#endif

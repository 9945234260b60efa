#include "render/scene/batches.h"

#include <math.h>

enum {
    STYLES_PER_KEY = MM_DETAIL_COUNT * 2 * 2
};

static const mm_batch_key_info *key_of(const mm_draw_list *draw_list, const mm_item *item) {
    return &draw_list->batch_keys.list.items[item->batch_key];
}

static bool holds_the_eye(const mm_batch_key_info *batch_key, const mm_item *item) {
    mm_affine inverse;
    if (item->box.distance > 0 || !mm_affine_invert(&item->matrix, &inverse)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(inverse.row[axis][3] - batch_key->centre[axis]) > batch_key->half[axis]) {
            return false;
        }
    }
    return true;
}

/* A closed shape shows its inside only to an eye that may be in it, as in a room. */
static mm_batch_style style_in_view(const mm_draw_list *draw_list, const mm_item *item) {
    const mm_batch_key_info *batch_key = key_of(draw_list, item);
    return (mm_batch_style){item->batch_key, item->detail, item->mirrored,
                            batch_key->is_open || holds_the_eye(batch_key, item)};
}

static size_t style_number(mm_batch_style style) {
    const size_t variety = 4U * style.detail + 2U * style.mirrored + style.two_sided;
    return (size_t)style.batch_key * STYLES_PER_KEY + variety;
}

static double coverage_of(const mm_view_box *box) {
    const double share = box->radius < box->distance ? box->radius / box->distance : 1;
    return share * share;
}

static bool begin(mm_batches *batches, const mm_draw_list *draw_list) {
    const size_t styles = draw_list->batch_keys.list.count * STYLES_PER_KEY;
    batches->list.count = 0;
    batches->order.count = 0;
    batches->chosen.count = 0;
    if (!mm_array_reserve(&batches->by_style, styles) ||
        !mm_array_reserve(&batches->chosen, draw_list->items.count) ||
        !mm_array_reserve(&batches->order, draw_list->items.count)) {
        return false;
    }
    for (size_t i = 0; i < styles; i++) {
        batches->by_style.items[i] = MM_NO_INDEX;
    }
    return true;
}

/* Counts an item into the batch of its style. */
static bool choose(mm_batches *batches, const mm_draw_list *draw_list, uint32_t item,
                   mm_batch_style style) {
    uint32_t *number = &batches->by_style.items[style_number(style)];
    if (*number == MM_NO_INDEX) {
        *number = (uint32_t)batches->list.count;
        if (!mm_array_push(&batches->list, (mm_item_batch){.style = style})) {
            return false;
        }
    }
    mm_item_batch *batch = &batches->list.items[*number];
    const float size = draw_list->items.items[item].box.radius;
    batch->size = size > batch->size ? size : batch->size;
    batch->coverage += coverage_of(&draw_list->items.items[item].box);
    batch->count++;
    batches->chosen.items[batches->chosen.count++] = (mm_pass_item){item, *number, 0};
    return true;
}

/* A counting sort, which keeps the order within each batch. */
static void gather(mm_batches *batches) {
    uint32_t first = 0;
    for (size_t i = 0; i < batches->list.count; i++) {
        mm_item_batch *batch = &batches->list.items[i];
        batch->first = first;
        first += batch->count;
        batch->count = 0;
    }
    for (size_t i = 0; i < batches->chosen.count; i++) {
        mm_item_batch *batch = &batches->list.items[batches->chosen.items[i].batch];
        batches->order.items[batch->first + batch->count++] = batches->chosen.items[i].item;
    }
    batches->order.count = batches->chosen.count;
}

static int smaller_first(const void *a, const void *b) {
    const mm_item_batch *left = a;
    const mm_item_batch *right = b;
    if (left->size != right->size) {
        return left->size < right->size ? -1 : 1;
    }
    return left->first < right->first ? -1 : 1;
}

bool mm_batch_seen(mm_batches *batches, const mm_draw_list *draw_list, uint32_t traits) {
    if (!begin(batches, draw_list)) {
        return false;
    }
    for (uint32_t i = 0; i < draw_list->items.count; i++) {
        const mm_item *item = &draw_list->items.items[i];
        if (item->seen && (key_of(draw_list, item)->key.traits & traits) &&
            !choose(batches, draw_list, i, style_in_view(draw_list, item))) {
            return false;
        }
    }
    gather(batches);
    if (batches->list.count > 1) {
        qsort(batches->list.items, batches->list.count, sizeof(mm_item_batch), smaller_first);
    }
    return true;
}

bool mm_batch_casters(mm_batches *batches, const mm_draw_list *draw_list, const mm_shadows *shadows,
                      unsigned cascade) {
    if (!begin(batches, draw_list)) {
        return false;
    }
    for (uint32_t i = 0; i < draw_list->items.count; i++) {
        const mm_item *item = &draw_list->items.items[i];
        const uint8_t detail = item->detail < MM_DETAIL_MEDIUM ? item->detail : MM_DETAIL_MEDIUM;
        const mm_batch_style style = {item->batch_key, detail, item->mirrored,
                                      key_of(draw_list, item)->is_open};
        if (mm_shadows_take(shadows, cascade, draw_list, item) &&
            !choose(batches, draw_list, i, style)) {
            return false;
        }
    }
    gather(batches);
    return true;
}

static int deeper_first(const void *a, const void *b) {
    const mm_pass_item *left = a;
    const mm_pass_item *right = b;
    if (left->depth != right->depth) {
        return left->depth > right->depth ? -1 : 1;
    }
    return left->item < right->item ? -1 : 1;
}

/* Adds an item to the last batch if it is of that style, or else starts another. */
static bool append(mm_batches *batches, uint32_t item, mm_batch_style style) {
    const size_t count = batches->list.count;
    if (count == 0 || style_number(batches->list.items[count - 1].style) != style_number(style)) {
        const mm_item_batch batch = {.style = style, .first = (uint32_t)batches->order.count};
        if (!mm_array_push(&batches->list, batch)) {
            return false;
        }
    }
    batches->list.items[batches->list.count - 1].count++;
    batches->order.items[batches->order.count++] = item;
    return true;
}

bool mm_batch_see_through(mm_batches *batches, const mm_draw_list *draw_list, const mm_eye *eye) {
    if (!begin(batches, draw_list)) {
        return false;
    }
    for (uint32_t i = 0; i < draw_list->items.count; i++) {
        const mm_item *item = &draw_list->items.items[i];
        if (item->seen && (key_of(draw_list, item)->key.traits & MM_TRAIT_SEE_THROUGH)) {
            const float depth = (float)mm_view_box_along(&item->box, eye->ahead);
            batches->chosen.items[batches->chosen.count++] = (mm_pass_item){i, 0, depth};
        }
    }
    if (batches->chosen.count > 1) {
        qsort(batches->chosen.items, batches->chosen.count, sizeof(mm_pass_item), deeper_first);
    }
    for (size_t i = 0; i < batches->chosen.count; i++) {
        const uint32_t item = batches->chosen.items[i].item;
        if (!append(batches, item, style_in_view(draw_list, &draw_list->items.items[item]))) {
            return false;
        }
        batches->list.items[batches->list.count - 1].coverage +=
            coverage_of(&draw_list->items.items[item].box);
    }
    return true;
}

void mm_batches_free(mm_batches *batches) {
    free(batches->list.items);
    free(batches->order.items);
    free(batches->chosen.items);
    free(batches->by_style.items);
    *batches = (mm_batches){0};
}

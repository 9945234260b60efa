#include "formats/export/variants.h"

#include <math.h>

/* A projected texture that slides by less than this share of itself has not moved. */
#define LEAST_SLIDE 1e-3F

enum {
    MOST_PAINTS = 8
};

static bool same_assets(const mm_appearance *a, const mm_appearance *b) {
    bool same = a->mesh.kind == b->mesh.kind && a->mesh.number == b->mesh.number &&
                a->deformation == b->deformation;
    for (size_t part = 0; same && part < a->part_count; part++) {
        same = a->surfaces[part].texture == b->surfaces[part].texture;
    }
    return same;
}

static bool same_surface(const mm_surface *a, const mm_surface *b) {
    bool same = a->metallic == b->metallic && a->roughness == b->roughness && a->glow == b->glow &&
                a->repeat == b->repeat && a->projected == b->projected && a->maps == b->maps &&
                a->material == b->material && a->unlit == b->unlit;
    for (int i = 0; i < 4; i++) {
        same = same && a->color[i] == b->color[i] &&
               fabsf(a->projection[0][i] - b->projection[0][i]) < LEAST_SLIDE &&
               fabsf(a->projection[1][i] - b->projection[1][i]) < LEAST_SLIDE;
    }
    return same;
}

/* For two that have the same assets, as is the next. */
static bool same_paint(const mm_appearance *a, const mm_appearance *b) {
    bool same = true;
    for (size_t part = 0; same && part < a->part_count; part++) {
        same = same_surface(&a->surfaces[part], &b->surfaces[part]);
    }
    return same;
}

static bool is_more_solid(const mm_appearance *a, const mm_appearance *b) {
    bool more = false;
    for (size_t part = 0; part < a->part_count; part++) {
        more |= a->surfaces[part].color[3] > b->surfaces[part].color[3];
    }
    return more;
}

static mm_variant *find_variant(const mm_variants *variants, const mm_appearance *wanted) {
    for (uint32_t i = variants->variant_count; i-- > 0;) {
        mm_variant *own = &variants->items[i];
        if (same_assets(&own->appearance, wanted) &&
            (variants->holds_paint || same_paint(&own->appearance, wanted))) {
            return own;
        }
    }
    return NULL;
}

static size_t count_paints(const mm_variants *variants, const mm_appearance *like) {
    size_t count = 0;
    for (uint32_t i = 0; i < variants->variant_count; i++) {
        count += same_assets(&variants->items[i].appearance, like);
    }
    return count;
}

static bool change_to(mm_variants *variants, uint32_t sample, uint32_t variant) {
    const size_t count = variants->changes.count;
    return (count > 0 && variants->changes.items[count - 1].variant == variant) ||
           mm_array_push(&variants->changes, (mm_change){sample, variant});
}

/* The index of the variant, added if it is new; MM_NO_INDEX when memory runs out. */
static uint32_t add_variant(mm_variants *variants, const mm_appearance *appearance) {
    const size_t size = appearance->part_count * sizeof(mm_surface);
    mm_variant *found = find_variant(variants, appearance);
    if (found) {
        /* What fades in must not be held at its first, unseen paint. */
        if (is_more_solid(appearance, &found->appearance)) {
            memcpy(found->appearance.surfaces, appearance->surfaces, size);
        }
        return (uint32_t)(found - variants->items);
    }
    /* Nearly every solid has one variant and there may be millions, so no room is left spare. */
    mm_variant *grown = realloc(variants->items, (variants->variant_count + 1) * sizeof *grown);
    variants->items = grown ? grown : variants->items;
    mm_surface *surfaces = grown ? malloc(size) : NULL;
    if (!surfaces) {
        return MM_NO_INDEX;
    }
    grown[variants->variant_count] = (mm_variant){.appearance = *appearance};
    grown[variants->variant_count].appearance.surfaces =
        memcpy(surfaces, appearance->surfaces, size);
    return variants->variant_count++;
}

static bool switch_to(mm_variants *variants, uint32_t sample, const mm_appearance *appearance) {
    const uint32_t index = add_variant(variants, appearance);
    return index != MM_NO_INDEX && change_to(variants, sample, index);
}

/* Replays the changes so far into a list of variants that tells no paint from another. */
static bool hold_paint(mm_variants *variants) {
    mm_variants held = {.next_sample = variants->next_sample, .holds_paint = true};
    bool replayed = true;
    for (size_t i = 0; replayed && i < variants->changes.count; i++) {
        const mm_change change = variants->changes.items[i];
        replayed =
            change.variant == MM_NO_INDEX
                ? change_to(&held, change.sample, MM_NO_INDEX)
                : switch_to(&held, change.sample, &variants->items[change.variant].appearance);
    }
    mm_variants_free(variants);
    *variants = held;
    return replayed;
}

bool mm_variants_skip_to(mm_variants *variants, uint32_t sample) {
    return variants->next_sample == sample ||
           change_to(variants, variants->next_sample, MM_NO_INDEX);
}

bool mm_variants_add(mm_variants *variants, uint32_t sample, const mm_appearance *appearance) {
    const uint32_t known = variants->variant_count;
    if (!mm_variants_skip_to(variants, sample) || !switch_to(variants, sample, appearance)) {
        return false;
    }
    variants->next_sample = sample + 1;
    return variants->variant_count == known || count_paints(variants, appearance) <= MOST_PAINTS ||
           hold_paint(variants);
}

void mm_variants_free(mm_variants *variants) {
    for (uint32_t i = 0; i < variants->variant_count; i++) {
        free(variants->items[i].appearance.surfaces);
    }
    free(variants->items);
    free(variants->changes.items);
}

#include "formats/export/variants.h"

#include <math.h>

/* A projected texture that slides by less than this share of itself has not moved. */
#define LEAST_SLIDE 1e-3F

enum {
    MOST_PAINTS = 8
};

static bool same_cloth(const mm_outfit *a, const mm_outfit *b) {
    return a->look.mesh.kind == b->look.mesh.kind && a->look.mesh.number == b->look.mesh.number &&
           a->textures[0] == b->textures[0] && a->textures[1] == b->textures[1];
}

static bool same_paint(const mm_paint *a, const mm_paint *b) {
    bool same = a->metallic == b->metallic && a->roughness == b->roughness && a->glow == b->glow &&
                a->repeat == b->repeat && a->projected == b->projected &&
                a->has_material == b->has_material;
    for (int i = 0; i < 4; i++) {
        same = same && a->color[i] == b->color[i] &&
               fabsf(a->projection[0][i] - b->projection[0][i]) < LEAST_SLIDE &&
               fabsf(a->projection[1][i] - b->projection[1][i]) < LEAST_SLIDE;
    }
    return same;
}

static mm_outfit *find_outfit(const mm_wardrobe *wardrobe, const mm_outfit *wanted) {
    for (uint32_t i = wardrobe->outfit_count; i-- > 0;) {
        mm_outfit *own = &wardrobe->outfits[i];
        if (same_cloth(own, wanted) &&
            (wardrobe->holds_paint || same_paint(&own->look.paint, &wanted->look.paint))) {
            return own;
        }
    }
    return NULL;
}

static size_t count_paints(const mm_wardrobe *wardrobe, const mm_outfit *cloth) {
    size_t count = 0;
    for (uint32_t i = 0; i < wardrobe->outfit_count; i++) {
        count += same_cloth(&wardrobe->outfits[i], cloth);
    }
    return count;
}

static bool change_to(mm_wardrobe *wardrobe, uint32_t sample, uint32_t outfit) {
    const size_t count = wardrobe->changes.count;
    return (count > 0 && wardrobe->changes.items[count - 1].outfit == outfit) ||
           mm_array_push(&wardrobe->changes, (mm_change){sample, outfit});
}

/* The index of the outfit, added if it is new; MM_NO_INDEX when memory runs out. */
static uint32_t add_outfit(mm_wardrobe *wardrobe, const mm_outfit *outfit) {
    mm_outfit *found = find_outfit(wardrobe, outfit);
    if (found) {
        /* What fades in must not be held at its first, unseen paint. */
        if (outfit->look.paint.color[3] > found->look.paint.color[3]) {
            *found = *outfit;
        }
        return (uint32_t)(found - wardrobe->outfits);
    }
    /* Nearly every solid has one outfit and there may be millions, so no room is left spare. */
    mm_outfit *grown = realloc(wardrobe->outfits, (wardrobe->outfit_count + 1) * sizeof *grown);
    if (!grown) {
        return MM_NO_INDEX;
    }
    wardrobe->outfits = grown;
    grown[wardrobe->outfit_count] = *outfit;
    return wardrobe->outfit_count++;
}

static bool put_on(mm_wardrobe *wardrobe, uint32_t sample, const mm_outfit *outfit) {
    const uint32_t index = add_outfit(wardrobe, outfit);
    return index != MM_NO_INDEX && change_to(wardrobe, sample, index);
}

/* Replays the changes so far into a wardrobe that tells no paint from another. */
static bool hold_paint(mm_wardrobe *wardrobe) {
    mm_wardrobe held = {.next_sample = wardrobe->next_sample, .holds_paint = true};
    bool replayed = true;
    for (size_t i = 0; replayed && i < wardrobe->changes.count; i++) {
        const mm_change change = wardrobe->changes.items[i];
        replayed = change.outfit == MM_NO_INDEX
                       ? change_to(&held, change.sample, MM_NO_INDEX)
                       : put_on(&held, change.sample, &wardrobe->outfits[change.outfit]);
    }
    mm_wardrobe_free(wardrobe);
    *wardrobe = held;
    return replayed;
}

bool mm_wardrobe_skip_to(mm_wardrobe *wardrobe, uint32_t sample) {
    return wardrobe->next_sample == sample ||
           change_to(wardrobe, wardrobe->next_sample, MM_NO_INDEX);
}

bool mm_wardrobe_wear(mm_wardrobe *wardrobe, const mm_exporter *exporter, uint32_t sample,
                      const mm_solid_look *look) {
    const size_t parts = mm_geometry_part_count(exporter->geometry, look->mesh);
    mm_outfit outfit = {.look = *look};
    for (size_t i = 0; i < 2 && i < parts; i++) {
        outfit.textures[i] = mm_look_surface(exporter, look, i * (parts - 1)).texture;
    }
    const uint32_t known = wardrobe->outfit_count;
    if (!mm_wardrobe_skip_to(wardrobe, sample) || !put_on(wardrobe, sample, &outfit)) {
        return false;
    }
    wardrobe->next_sample = sample + 1;
    return wardrobe->outfit_count == known || count_paints(wardrobe, &outfit) <= MOST_PAINTS ||
           hold_paint(wardrobe);
}

void mm_wardrobe_free(mm_wardrobe *wardrobe) {
    free(wardrobe->outfits);
    free(wardrobe->changes.items);
}

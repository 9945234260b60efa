/* The looks that one solid has over time, and when it is there at all.
 *
 * glTF animates neither meshes nor materials, so each look becomes a node that is switched on and
 * off. Paint that changes more often than a few looks can follow is held still instead. */
#ifndef MM_FORMATS_EXPORT_VARIANTS_H
#define MM_FORMATS_EXPORT_VARIANTS_H

#include "formats/export/solid.h"

typedef struct mm_outfit {
    mm_solid_look look;
    uint32_t textures[2]; /* of its first and last parts, which settle those of the rest */
    uint32_t gltf_mesh;   /* for the writer */
} mm_outfit;

typedef struct mm_change {
    uint32_t sample;
    uint32_t outfit; /* MM_NO_INDEX while the solid is not drawn */
} mm_change;

/* A zeroed wardrobe is empty. */
typedef struct mm_wardrobe {
    mm_outfit *outfits;
    uint32_t outfit_count;
    uint32_t next_sample;
    MM_ARRAY(mm_change) changes; /* the first is at sample 0 */
    bool holds_paint;            /* its outfits now differ only in their meshes and textures */
} mm_wardrobe;

/* Samples must rise; the solid is hidden through those that are skipped. Here and below, false
 * means that memory ran out. */
bool mm_wardrobe_wear(mm_wardrobe *wardrobe, const mm_exporter *exporter, uint32_t sample,
                      const mm_solid_look *look);

/* Hides the solid from its last sample up to `sample`. */
bool mm_wardrobe_skip_to(mm_wardrobe *wardrobe, uint32_t sample);

void mm_wardrobe_free(mm_wardrobe *wardrobe);

#endif

/* The appearances that one solid has over time, and when it is there at all.
 *
 * glTF animates neither meshes nor materials, so each variant becomes a node that is switched on
 * and off. Paint that changes more often than a few variants can follow is held still instead. */
#ifndef MM_FORMATS_EXPORT_VARIANTS_H
#define MM_FORMATS_EXPORT_VARIANTS_H

#include "formats/export/solid.h"

typedef struct mm_variant {
    mm_appearance appearance; /* it owns the surfaces */
    uint32_t gltf_mesh;       /* these two are for the writer */
    uint32_t gltf_bones;      /* the first node of a model in a pose */
} mm_variant;

typedef struct mm_change {
    uint32_t sample;
    uint32_t variant; /* MM_NO_INDEX while the solid is not drawn */
} mm_change;

/* A zeroed list of variants is empty. */
typedef struct mm_variants {
    mm_variant *items;
    uint32_t variant_count;
    uint32_t next_sample;
    MM_ARRAY(mm_change) changes; /* the first is at sample 0 */
    bool holds_paint;            /* its variants now differ only in their meshes and textures */
} mm_variants;

/* Samples must rise; the solid is hidden through those that are skipped. Here and below, false
 * means that memory ran out. */
bool mm_variants_add(mm_variants *variants, uint32_t sample, const mm_appearance *appearance);

/* Hides the solid from its last sample up to `sample`. */
bool mm_variants_skip_to(mm_variants *variants, uint32_t sample);

void mm_variants_free(mm_variants *variants);

#endif

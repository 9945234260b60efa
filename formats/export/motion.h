/* How one node moves inside its parent, sample by sample. */
#ifndef MM_FORMATS_EXPORT_MOTION_H
#define MM_FORMATS_EXPORT_MOTION_H

#include "formats/export/decompose.h"
#include "vm/base/array.h"

#include <stdint.h>

typedef enum mm_property {
    MM_TRANSLATION,
    MM_ROTATION,
    MM_SCALE,
    MM_INNER_ROTATION, /* of a second node inside the first, for a shear */
    MM_PROPERTY_COUNT
} mm_property;

typedef struct mm_key_list {
    float first[4];
    MM_ARRAY(float) keys; /* empty while it is constant; then a value for each sample of its node */
} mm_key_list;

typedef struct mm_rigid {
    mm_quaternion turn;
    mm_vector origin;
} mm_rigid;

/* Where a node is in one frame. */
typedef struct mm_placing {
    const mm_rigid *parent;
    const mm_affine *matrix; /* in the world */
    double radius;           /* of its mesh; 0 for a node that is rigid, as all parents are */
} mm_placing;

/* A zeroed motion has no samples. */
typedef struct mm_motion {
    mm_key_list channels[MM_PROPERTY_COUNT];
    uint32_t first_sample;
    uint32_t sample_count; /* from the first to the last in which the node was there */
    double farthest;       /* the largest coordinate so far, which sets the noise in its matrices */
    mm_rigid world; /* where a player will put it, so that errors do not add up in children */
    mm_quaternion subsample; /* its turn at some time since the last sample, or zero */
    bool strays;             /* a subsample was far from where a player would have shown it */
} mm_motion;

static inline size_t mm_property_width(mm_property property) {
    return property == MM_ROTATION || property == MM_INNER_ROTATION ? 4 : 3;
}

/* As glTF spells it. */
static inline const char *mm_property_name(mm_property property) {
    return property == MM_TRANSLATION ? "translation" : property == MM_SCALE ? "scale" : "rotation";
}

/* Whether the property is always as glTF has it by default. */
bool mm_motion_is_plain(const mm_motion *motion, mm_property property);

/* Samples must not fall, and stay below `sample_count`. One that is repeated is ignored, and the
 * node holds still through those that are skipped. Adds the size of new keys to `bytes`. False when
 * memory runs out. */
bool mm_motion_add(mm_motion *motion, uint32_t sample, uint32_t sample_count,
                   const mm_placing *placing, uint64_t *bytes);

/* Records the node's turn at a time before the next sample. */
void mm_motion_subsample(mm_motion *motion, const mm_placing *placing);

void mm_motion_free(mm_motion *motion);

#endif

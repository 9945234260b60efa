/* Which bone of a mesh stands for which bone of another skeleton. */
#ifndef MM_FORMATS_IMPORT_MODELS_BONE_MATCHING_H
#define MM_FORMATS_IMPORT_MODELS_BONE_MATCHING_H

#include "formats/import/models/model.h"

/* A humanoid's bones, on either side. They look for their names in this order. */
typedef enum mm_body_part {
    MM_BODY_UNKNOWN,
    MM_BODY_UPPER_LEG,
    MM_BODY_LOWER_LEG,
    MM_BODY_UPPER_ARM,
    MM_BODY_LOWER_ARM,
    MM_BODY_FOOT,
    MM_BODY_TOES,
    MM_BODY_HAND,
    MM_BODY_COLLAR,
    MM_BODY_HIPS, /* these have no side */
    MM_BODY_SPINE,
    MM_BODY_CHEST,
    MM_BODY_NECK,
    MM_BODY_HEAD,
    MM_BODY_PART_COUNT
} mm_body_part;

static inline bool mm_body_part_is_limb(mm_body_part part) {
    return part >= MM_BODY_UPPER_LEG && part <= MM_BODY_LOWER_ARM;
}

typedef struct mm_bone_match {
    uint32_t bone;     /* of the mesh, or MM_NO_INDEX */
    mm_body_part part; /* by the name of either */
} mm_bone_match;

/* One match for each bone of `from`, in the model's arena; no two have the same bone. It goes by
 * the pairs, each "FROM=TO", then by name, then by a humanoid's usual names, and warns of the bones
 * that are left over. NULL after an error. */
mm_bone_match *mm_match_bones(mm_model *model, const mm_rig *from, const mm_rig *to,
                              const char *const *pairs, size_t pair_count);

#endif

/* Fitting one skeleton's motion to another. */
#ifndef MM_FORMATS_IMPORT_MODELS_RETARGET_H
#define MM_FORMATS_IMPORT_MODELS_RETARGET_H

#include "formats/import/models/bone_matching.h"

typedef struct mm_retargeting {
    const mm_rig *from;
    const mm_rig_clip *clip; /* one of that rig's */
    bool is_capture;         /* its rest pose says nothing of where the figure or the floor is */
    const mm_bone_match *matches;
    mm_rig *to;
} mm_retargeting;

/* Gives `fitted` its tracks, in the arena of the rig that they are for. `model` lends scratch
 * memory, and is named in an error. */
bool mm_retarget(mm_model *model, const mm_retargeting *job, mm_rig_clip *fitted);

#endif

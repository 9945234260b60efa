/* From a model's scene to the rig that a mesh keeps. A false or NULL result has been reported. */
#ifndef MM_FORMATS_IMPORT_MODELS_RIG_H
#define MM_FORMATS_IMPORT_MODELS_RIG_H

#include "formats/import/models/model.h"

/* Zeroed items in the rig's arena, taken from the budget. */
void *mm_rig_room(const mm_asset *asset, mm_rig *rig, uint64_t count, size_t item_size);

/* The bones, morph targets and clips of a model whose scene has been added; and the skin of `mesh`,
 * its finished mesh, if that has `sources`. The caller owns the result. */
mm_rig *mm_model_make_rig(mm_model *model, const mm_mesh *mesh);

/* ---- Its steps. `first_morphs` has the first of the rig's morph targets for each node. ---- */

bool mm_rig_add_clips(mm_model *model, mm_rig *rig, const uint32_t *first_morphs);
bool mm_rig_add_skin(mm_model *model, mm_rig *rig, const uint32_t *first_morphs,
                     const mm_mesh *mesh);

/* A copy in the rig's arena; or for an empty name, such as "node 3". */
const char *mm_rig_name(const mm_asset *asset, mm_rig *rig, const char *name, const char *noun,
                        size_t number);

#endif

/* What assimp has read, as a model. The scene must have been validated, cut into triangles and
 * sorted by type of primitive. */
#ifndef MM_FORMATS_IMPORT_MODELS_ASSIMP_SCENE_H
#define MM_FORMATS_IMPORT_MODELS_ASSIMP_SCENE_H

#include "formats/import/models/model.h"

#include <assimp/scene.h>

/* Material N of the scene becomes material N + 1 of the model. Its pictures point into the scene.
 */
bool mm_assimp_read_materials(mm_model *model, const struct aiScene *scene);

bool mm_assimp_read_scene(mm_model *model, const struct aiScene *scene);

#endif

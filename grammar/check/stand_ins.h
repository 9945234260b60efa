/* An editor's run has no use for pixels and triangles, so each asset is the least of its kind. */
#ifndef MM_CHECK_STAND_INS_H
#define MM_CHECK_STAND_INS_H

#include "grammar/tree/assembly.h"

/* As mm_load_asset(), but it only looks whether the file is there. */
mm_value mm_stand_in_for_file(mm_assembly *assembly, mm_kind kind, const mm_node *file_name);

/* Gives each symbol of that type, MESH or TERRAIN, a value, so that it will not be baked. */
void mm_stand_in_for_baked(mm_assembly *assembly, mm_node_type type);

#endif

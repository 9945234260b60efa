/* Textures and meshes that come from files. */
#ifndef MM_CHECK_ASSETS_H
#define MM_CHECK_ASSETS_H

#include "grammar/tree/assembly.h"

/* Each loads the file that a STRING node names into the program, as an MM_TEXTURE or MM_MESH, and
 * gives its handle; after an error, none. */
mm_value mm_load_asset(mm_assembly *assembly, mm_kind kind, const mm_node *file_name,
                       const char *name);

/* For a string that stands as an operand. However often a file is named so, it is loaded once. */
mm_value mm_load_literal_asset(mm_assembly *assembly, mm_kind kind, const mm_node *file_name);

/* Fits the motion of a `clip` declaration to a mesh. `strings` is its file's STRING node, with the
 * others after it. It gives the name that the mesh knows the clip by, which lasts as long as the
 * program; after an error, NULL. */
const char *mm_load_clip(mm_assembly *assembly, mm_value mesh, const mm_node *strings,
                         const char *name);

#endif

/* One polygon to triangles. It may be concave, and may reach a hole along a slit. */
#ifndef MM_GEOMETRY_POLYGON_H
#define MM_GEOMETRY_POLYGON_H

#include "vm/geometry/mesh.h"

/* The unit normal of the side from which its corners run counter-clockwise; +y if it has no area.
 */
mm_vector mm_polygon_normal(const mm_vertex *corners, uint32_t count);

/* Writes count - 2 triangles, as indices into the 3 or more `corners`. False when memory runs out.
 */
bool mm_polygon_split(const mm_vertex *corners, uint32_t count, uint32_t *indices);

#endif

/* The triangles of see-through models, from back to front. */
#ifndef MM_RENDER_SCENE_TRIANGLE_ORDER_H
#define MM_RENDER_SCENE_TRIANGLE_ORDER_H

#include "vm/base/array.h"
#include "vm/maths/affine.h"

#include <motionmachine/mesh.h>

/* A zeroed one is empty. */
typedef struct mm_triangle_order {
    MM_ARRAY(uint32_t) indices;
    MM_ARRAY(struct mm_sorted_triangle) triangles; /* room to work in */
} mm_triangle_order;

/* Appends the indices of a part, which is a plain list of triangles, in order for an eye at that
 * place in the mesh's own space. False when memory runs out. */
bool mm_triangle_order_add(mm_triangle_order *order, const mm_mesh *mesh, size_t part,
                           mm_vector eye);
void mm_triangle_order_free(mm_triangle_order *order);

#endif

/* Closing the cracks that rounding leaves in a mesh. A corner that a program reaches by two paths,
 * such as before and after a full turn, gets two positions that differ in their last digits. No
 * picture shows that, but a slicer sees a hole. */
#ifndef MM_FORMATS_EXPORT_CRACKS_H
#define MM_FORMATS_EXPORT_CRACKS_H

#include <motionmachine/mesh.h>

/* A zeroed one has not been worked out yet. */
typedef struct mm_closed_mesh {
    bool is_known;
    mm_vertex *vertices; /* NULL if there was no crack */
} mm_closed_mesh;

/* The mesh's vertices, with those corners of open edges that nearly meet moved onto one another. No
 * other moves. The answer is kept in `closed` for the next call. NULL when memory runs out. */
const mm_vertex *mm_close_cracks(mm_closed_mesh *closed, const mm_mesh *mesh);

void mm_closed_mesh_free(mm_closed_mesh *closed);

#endif

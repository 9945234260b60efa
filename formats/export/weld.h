/* Closing the cracks that rounding leaves in a mesh. A corner that a program reaches by two paths,
 * such as before and after a full turn, gets two positions that differ in their last digits. No
 * picture shows that, but a slicer sees a hole. */
#ifndef MM_FORMATS_EXPORT_WELD_H
#define MM_FORMATS_EXPORT_WELD_H

#include "vm/program/assets.h"

/* A zeroed one has not been worked out yet. */
typedef struct mm_welded {
    bool is_known;
    mm_vertex *vertices; /* NULL if there was no crack */
    mm_mesh mesh;        /* it shares all else with the original */
} mm_welded;

/* The mesh, with those corners of open edges that nearly meet moved onto one another. No other
 * vertex moves. The answer is kept in `welded` for the next call. NULL when memory runs out. */
const mm_mesh *mm_weld(mm_welded *welded, const mm_mesh *mesh);

void mm_welded_free(mm_welded *welded);

#endif

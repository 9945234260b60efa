/* A walk over one frame's solids, for the formats that hold no motion. */
#ifndef MM_FORMATS_EXPORT_STILL_H
#define MM_FORMATS_EXPORT_STILL_H

#include "formats/export/solid.h"

/* False, with the cause reported, ends the walk. */
typedef bool mm_solid_visitor(const mm_solid *solid, const mm_export_mesh *mesh, void *user);

/* In program order. False if it was ended, or cancelled. */
bool mm_visit_solids(mm_exporter *exporter, const mm_frame *frame, mm_solid_visitor *visit,
                     void *user);

/* The bytes that a format takes for each. */
typedef struct mm_still_cost {
    uint64_t vertex;
    uint64_t triangle;
} mm_still_cost;

/* Asked before anything is written. False, with an error, if the file would be too large. */
bool mm_check_still_size(mm_exporter *exporter, const mm_frame *frame, mm_still_cost cost);

#endif

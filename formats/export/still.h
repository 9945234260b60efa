/* A walk over one frame's solids, for the formats that hold no motion. */
#ifndef MM_FORMATS_EXPORT_STILL_H
#define MM_FORMATS_EXPORT_STILL_H

#include "formats/export/solid.h"

/* False, with the cause reported, ends the walk. */
typedef bool mm_solid_visitor(const mm_solid *solid, const mm_mesh *mesh, void *user);

/* In program order. False if it was ended, or cancelled. */
bool mm_visit_solids(mm_exporter *exporter, const mm_frame *frame, mm_solid_visitor *visit,
                     void *user);

#endif

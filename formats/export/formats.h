/* The writer of each format. Each behaves as mm_export() does. */
#ifndef MM_FORMATS_EXPORT_FORMATS_H
#define MM_FORMATS_EXPORT_FORMATS_H

#include "formats/export/exporter.h"

bool mm_export_glb(mm_exporter *exporter);
bool mm_export_obj(mm_exporter *exporter, const mm_frame *frame);
bool mm_export_stl(mm_exporter *exporter, const mm_frame *frame);

#endif

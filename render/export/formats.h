/* The writer of each format. Each behaves as mm_export() does. */
#ifndef MM_RENDER_EXPORT_FORMATS_H
#define MM_RENDER_EXPORT_FORMATS_H

#include "render/export/exporter.h"

bool mm_export_glb(mm_exporter *exporter);
bool mm_export_obj(mm_exporter *exporter, const mm_frame *frame);
bool mm_export_stl(mm_exporter *exporter, const mm_frame *frame);

#endif

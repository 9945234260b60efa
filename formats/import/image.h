/* Pictures that are already in memory. */
#ifndef MM_FORMATS_IMPORT_IMAGE_H
#define MM_FORMATS_IMPORT_IMAGE_H

#include "formats/import/asset.h"

/* Whether this build has libwebp. */
extern const bool mm_reads_webp;

/* As mm_import_texture(), for the bytes of `asset`. A photograph is left as it is stored, which is
 * what a model's texture coordinates refer to. */
bool mm_image_decode(const mm_asset *asset, mm_span bytes, mm_texture *texture);

#endif

/* One file that is being imported, and the messages about it. Those functions that return bool
 * have reported the cause when they return false. */
#ifndef MM_FORMATS_IMPORT_ASSET_H
#define MM_FORMATS_IMPORT_ASSET_H

#include "formats/import/import.h"
#include "formats/import/span.h"

typedef struct mm_asset {
    const mm_importer *importer;
    const char *path;
    mm_location where; /* the place in the program that led to it */
    bool is_optional;  /* its faults are only warnings, unless memory runs out */
} mm_asset;

/* These always return false. */
bool mm_asset_fail(const mm_asset *asset, const char *format, ...) MM_PRINTF(2);
bool mm_asset_pass_limit(const mm_asset *asset, mm_limit limit);
bool mm_asset_no_memory(const mm_asset *asset);

void mm_asset_warn(const mm_asset *asset, const char *format, ...) MM_PRINTF(2);

/* Fills the empty `bytes`, which the caller frees either way. */
bool mm_asset_read(const mm_asset *asset, mm_buffer *bytes);

/* Replaces `bytes` with their text: see mm_text_decode(). `what` is "an OBJ file", say. */
bool mm_asset_decode_text(const mm_asset *asset, const char *what, mm_buffer *bytes);

/* The path, in `arena`, of a file that this one names. If there is none there but one of that name
 * lies beside this file, it is that one, as exporters write paths of their own machine. */
const char *mm_asset_find(const mm_asset *asset, mm_span written, mm_arena *arena);

/* Whether a file that the asset can do without is missing. If so, it warns. */
bool mm_asset_lacks(const mm_asset *asset, const char *path);

#endif

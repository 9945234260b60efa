/* The files beside NAME.obj: NAME.mtl, and its textures NAME_1.png and so on. The user did not name
 * these, so none replaces a file that may be someone's work; it takes another name instead. */
#ifndef MM_FORMATS_EXPORT_MTL_H
#define MM_FORMATS_EXPORT_MTL_H

#include "formats/export/solid.h"

typedef struct mm_mtl {
    mm_exporter *exporter;
    MM_ARRAY(mm_output) outputs; /* the OBJ, the MTL, then the textures, to be committed together */
    int stem_size;               /* the OBJ's path less its extension */
    mm_buffer text;
    mm_buffer material;    /* the one being described */
    mm_arena arena;        /* holds the materials' text, and `texture_files` */
    mm_names materials;    /* from the text of each to its number, from 1 */
    size_t *texture_files; /* in `outputs`; 0 until a texture is written */
    size_t last_number;    /* in a texture's name */
} mm_mtl;

/* Those that return bool give false with the cause in the exporter's report. */

/* Opens the OBJ and the MTL, and appends the OBJ's `mtllib` line to `obj`. Free it either way. */
bool mm_mtl_open(mm_mtl *mtl, mm_exporter *exporter, mm_buffer *obj);
void mm_mtl_free(mm_mtl *mtl);

/* Finds or adds the surface's material, which is called paint1, paint2 and so on. */
bool mm_mtl_material(mm_mtl *mtl, const mm_surface *surface, uint32_t pc, uint32_t *number);

/* Puts all of the files in place, or none. */
bool mm_mtl_commit(mm_mtl *mtl);

/* A word and numbers, rounded to six decimals, as a line of either file. */
void mm_obj_append_line(mm_buffer *out, const char *word, const float *values, size_t count);
void mm_obj_append_number(mm_buffer *out, double value);

#endif

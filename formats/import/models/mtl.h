/* MTL files, which hold an OBJ's materials. */
#ifndef MM_FORMATS_IMPORT_MODELS_MTL_H
#define MM_FORMATS_IMPORT_MODELS_MTL_H

#include "formats/import/models/model.h"

typedef struct mm_mtl_entry {
    const char *name;
    uint32_t material;     /* in the model */
    unsigned omitted_maps; /* a bit for each kind of map that it has and a mesh cannot */
} mm_mtl_entry;

/* The materials of all the files that one OBJ names. It starts zeroed but for `model`. */
typedef struct mm_mtl_library {
    mm_model *model;
    MM_ARRAY(mm_mtl_entry) entries;
    mm_names by_name;
    mm_names by_lower_case_name;
    mm_names paths; /* of the files that were asked for */
    bool lacks_a_file;
    bool warned_of_case;
} mm_mtl_library;

/* Adds the file that an `mtllib` line names. A missing one is a warning. */
bool mm_mtl_read(mm_mtl_library *library, mm_span written);

/* The material that a `usemtl` line names, ready for faces; the plain one for an unknown name. */
mm_model_material *mm_mtl_use(mm_mtl_library *library, mm_span name);

void mm_mtl_library_free(mm_mtl_library *library);

#endif

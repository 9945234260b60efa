/* Motion capture in the BVH format, as the text of a program. */
#ifndef MM_FORMATS_IMPORT_BVH_H
#define MM_FORMATS_IMPORT_BVH_H

#include "formats/import/program_text.h"
#include "vm/base/report.h"

/* Scales between these keep every length within a float. */
#define MM_BVH_LEAST_SCALE 1e-9
#define MM_BVH_MOST_SCALE 1e9

/* Zeroed, they keep the file as it is. */
typedef struct mm_bvh_options {
    double scale;     /* multiplies every length; 0 means 1 */
    bool z_is_up;     /* the figure is turned to stand along y */
    bool add_offsets; /* position channels move a joint from its OFFSET, instead of replacing it */
    mm_program_style style;
} mm_bvh_options;

/* Appends the program to `out`. `name` stands for the file in messages, and `options` may be NULL.
 * False, with the cause in `report`, if the bytes are not a whole BVH file or memory runs out. */
bool mm_bvh_convert(const void *bytes, size_t size, const char *name, const mm_bvh_options *options,
                    mm_buffer *out, mm_report *report);

#endif

/* A robot in ROS's URDF format, as the text of a program. */
#ifndef MM_FORMATS_IMPORT_URDF_URDF_H
#define MM_FORMATS_IMPORT_URDF_URDF_H

#include "formats/import/program_text.h"
#include "vm/base/report.h"

typedef struct mm_urdf_options {
    mm_program_style style;
    const char *output;          /* where the program will lie; its paths count from there */
    const char *const *packages; /* each is NAME=FOLDER */
    size_t package_count;
    /* Whether a program may declare a name that hides nothing built in. It is given only letters,
     * digits, _ and characters outside ASCII. */
    bool (*is_free_name)(const char *name);
} mm_urdf_options;

/* Appends the program to `out`. `path` names the file in messages, and meshes are looked for from
 * there. False, with the cause in `report`, if the bytes are not a robot or memory runs out. */
bool mm_urdf_convert(const void *bytes, size_t size, const char *path,
                     const mm_urdf_options *options, mm_buffer *out, mm_report *report);

#endif

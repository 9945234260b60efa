/* A program's scene as a file that other programs read. */
#ifndef MM_FORMATS_EXPORT_EXPORT_H
#define MM_FORMATS_EXPORT_EXPORT_H

#include "vm/base/progress.h"

#include <motionmachine/world.h>

typedef enum mm_export_format {
    MM_EXPORT_GLB, /* the animation, as binary glTF 2.0 */
    MM_EXPORT_OBJ, /* one frame, with an MTL file and textures beside it */
    MM_EXPORT_STL, /* one frame's triangles */
    MM_EXPORT_FORMAT_COUNT
} mm_export_format;

/* Asked before each file is made. False, with the cause in `report`, refuses it. */
typedef bool mm_export_guard(const char *path, void *user, mm_report *report);

typedef struct mm_export_options {
    const char *path;
    mm_export_format format;
    double time;             /* of the frame, or of an animation's first sample */
    double fps;              /* of an animation; above 0 */
    double duration;         /* of an animation; 0 or more */
    const mm_limits *limits; /* or NULL, for the defaults */
    mm_progress progress;    /* may be zero */
    mm_export_guard *guard;  /* or NULL */
    void *user;              /* for the guard */
} mm_export_options;

/* Writes every file or none. What the format cannot hold is a warning in `report`. False, with the
 * cause there unless it was cancelled, on a run-time error or a failure to write. */
bool mm_export(mm_world *world, const mm_export_options *options, mm_report *report);

#endif

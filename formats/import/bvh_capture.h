/* A BVH file in memory, between its reader and the writer of its program. */
#ifndef MM_FORMATS_IMPORT_BVH_CAPTURE_H
#define MM_FORMATS_IMPORT_BVH_CAPTURE_H

#include "formats/import/bvh.h"
#include "vm/base/array.h"

#include <stdint.h>

#define MM_BVH_NONE SIZE_MAX

/* In the order that they act on a joint. */
typedef enum mm_bvh_motion {
    MM_BVH_POSITION,
    MM_BVH_ROTATION, /* in degrees */
    MM_BVH_SCALE,
    MM_BVH_MOTION_COUNT
} mm_bvh_motion;

typedef struct mm_bvh_channel {
    size_t joint;
    mm_bvh_motion motion;
    int axis;
} mm_bvh_channel;

typedef struct mm_bvh_joint {
    const char *name; /* in the file's text, with no NUL after it */
    size_t name_size;
    size_t parent; /* an earlier joint, or MM_BVH_NONE */
    bool is_end;   /* an End Site, which only ends its parent's bone */
    double offset[3];
    size_t position[3]; /* the channel that replaces each part of the offset, or MM_BVH_NONE */
    size_t first_channel;
    size_t channel_count;
} mm_bvh_joint;

typedef struct mm_bvh_capture {
    MM_ARRAY(mm_bvh_joint) joints; /* depth first, as in the file */
    MM_ARRAY(mm_bvh_channel) channels;
    MM_ARRAY(double) values; /* a row of channels for each frame */
    size_t frame_count;      /* 1 or more */
    double frame_time;
} mm_bvh_capture;

static inline double *mm_bvh_row(const mm_bvh_capture *capture, size_t frame) {
    return capture->values.items + frame * capture->channels.count;
}

/* Fills a zeroed capture from decoded text, which must outlive it. Memory grows with the rows that
 * are there, not with those that the file claims. The caller frees the arrays either way. */
bool mm_bvh_read(const char *text, size_t size, const char *name, mm_bvh_capture *capture,
                 mm_report *report);

/* What the program's drawing is sized by. */
typedef struct mm_bvh_measures {
    double size;   /* the longest side of the unturned skeleton's box; above 0 */
    double travel; /* the longest side of the box that holds the first root's path */
} mm_bvh_measures;

/* Appends the program. False when memory runs out. */
bool mm_bvh_write(const mm_bvh_capture *capture, mm_bvh_measures measures,
                  const mm_bvh_options *options, mm_buffer *out);

#endif

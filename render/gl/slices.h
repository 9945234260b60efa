/* Keeps a slow picture interruptible. OpenGL cannot be stopped once it has been given work, so the
 * work is given a slice at a time, and the host is asked between slices whether to go on. Work is
 * counted in triangles, and the size of a slice follows how long the last one took. */
#ifndef MM_RENDER_GL_SLICES_H
#define MM_RENDER_GL_SLICES_H

#include "render/gl/gl.h"

typedef struct mm_slices {
    mm_progress progress;
    double size;    /* the work of one slice; infinite if nobody is to be asked */
    double used;    /* of the current one */
    double started; /* when that began */
    size_t done;    /* instances */
    size_t total;
} mm_slices;

mm_slices mm_slices_start(mm_progress progress, size_t total);

/* How many of `wanted` things, which are that much work each, to send next: 1 or more. */
size_t mm_slices_fit(const mm_slices *slices, size_t wanted, double work_each);

/* Counts work and instances as sent. If that fills the slice, it waits for OpenGL and asks the
 * host. False if the host cancels. */
bool mm_slices_spend(const mm_gl *gl, mm_slices *slices, double work, size_t instances);

#endif

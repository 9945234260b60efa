/* Contexts from EGL. A build without it has no devices, and opens none. */
#ifndef MM_RENDER_CONTEXT_EGL_H
#define MM_RENDER_CONTEXT_EGL_H

#include "render/context/context.h"

int mm_egl_count_devices(void);

/* Whether EGL itself calls that device software. Devices are counted from 1. */
bool mm_egl_is_software(int device);

bool mm_egl_open_device(mm_context *context, int device);

/* For drivers that list no devices. */
bool mm_egl_open_surfaceless(mm_context *context);

#endif

/* A world for an export: the page's Scene, run afresh. A worker opens one, and is then ended. */
#ifndef MM_WEB_SCENE_H
#define MM_WEB_SCENE_H

#include "web/c/bridge.h"

#include <motionmachine/world.h>

/* Takes a .mmb, and an input file. False, with a message, if either is faulty. */
WEB_EXPORT bool web_open_scene(const void *bytes, size_t size, const char *input);

/* As --set does. */
WEB_EXPORT void web_set_in_scene(const char *name, double value);

mm_world *web_scene(void);

#endif

/* The viewer: the window of `mm run`, with its timeline, panels and keys.
 *
 * Each call opens a window, which `title` names, and returns when it is closed. Call from the main
 * thread, and not while the host uses GLFW or Dear ImGui itself, since the viewer starts and ends
 * both. False, with the cause in `report`, if there is no display with OpenGL 3.3, memory runs out,
 * or the first frame, or the last one asked for, has a fault. */
#ifndef MOTIONMACHINE_VIEWER_H
#define MOTIONMACHINE_VIEWER_H

#include <motionmachine/machine.h>
#include <motionmachine/world.h>

/* Draws the frame at `time`, which has been begun. It should depend on the time alone: the viewer
 * asks for times in any order, to frame the scene and when the user scrubs. */
typedef void mm_draw_function(mm_machine *m, double time, void *user);

MM_API bool mm_show_machine(mm_machine *m, mm_draw_function *draw, void *user, const char *title,
                            mm_report *report);

/* Plays a world from time 0. It stays the caller's, and keeps the input that the user gave it and
 * up to 64 MB of snapshots for going back. */
MM_API bool mm_show_world(mm_world *world, const char *title, mm_report *report);

#endif

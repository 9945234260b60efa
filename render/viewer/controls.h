/* Gives each of the window's events to its owner: the program, a panel or the viewer. */
#ifndef MM_VIEWER_CONTROLS_H
#define MM_VIEWER_CONTROLS_H

#include "render/viewer/desktop/desktop.h"

/* Takes the waiting events, as far as one that must be drawn before the next means anything: a
 * click or drag on a panel, a key typed into one, or a screenshot. True if there were any. */
bool mm_desktop_take_events(mm_desktop *desktop);

/* Whether a waiting event asks something of the viewer, and so is worth stopping slow work for. A
 * program's own input, a held key and a moving pointer are not. */
bool mm_desktop_has_command(const mm_desktop *desktop);

/* Whether the key that closes the window is waiting. */
bool mm_desktop_has_quit_key(const mm_desktop *desktop);

/* Captures the pointer or frees it, as the program and the user now want. */
void mm_desktop_settle_pointer(mm_desktop *desktop);

#endif

/* Keys, and the mouse in the picture. Each goes to the program if that reads it; otherwise the
 * mouse moves the view and picks shapes. */
#ifndef MM_RENDER_STUDIO_INPUT_H
#define MM_RENDER_STUDIO_INPUT_H

#include "render/studio/studio.h"

/* True if the key is the program's; if not, the face may bind it to an action. It accepts
 * MM_KEY_COUNT, and a key that is already down or up. */
bool mm_studio_key(mm_studio *studio, mm_key key, bool down);

/* The pointer is now at a pixel of the picture, or beyond its edge. */
void mm_studio_point(mm_studio *studio, mm_pixel pixel);

/* A button, from MM_KEY_MOUSE1 on, where the pointer is. The first orbits, or pans with Shift, and
 * the others pan. A click opens the debugger at its shape, except in plain play. */
void mm_studio_press(mm_studio *studio, mm_key button, bool shift);
void mm_studio_release(mm_studio *studio, mm_key button);

/* A press on one of the face's own controls. mm_studio_release() ends it. */
void mm_studio_press_panel(mm_studio *studio);

/* The wheel has turned up by this many notches. */
void mm_studio_wheel(mm_studio *studio, double notches);

/* Whether the face should capture the pointer, for a program that reads its motion. The face keeps
 * mouse.is_captured true to the facts, and sets mouse.is_let_go when it loses the pointer. */
bool mm_studio_wants_capture(const mm_studio *studio);

/* The captured pointer has moved. */
void mm_studio_motion(mm_studio *studio, double right, double down);

#endif

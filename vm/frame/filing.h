/* Sorting a frame's scene commands by their kinds. */
#ifndef MM_FRAME_FILING_H
#define MM_FRAME_FILING_H

#include "vm/frame/frame.h"

/* Fills in the frame's other lists, and its camera, sky and so on, from its `commands`. The lists
 * lie in `room`, which has a place for each command. */
void mm_frame_file_commands(mm_frame *frame, const mm_scene_command **room);

#endif

/* The curves of tracks. */
#ifndef MM_PROGRAM_TRACK_H
#define MM_PROGRAM_TRACK_H

#include "vm/program/program.h"

/* Gives each key of every smooth track its slope. False when memory runs out. */
bool mm_program_find_slopes(mm_program *program);

#endif

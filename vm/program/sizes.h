/* Most shapes have a fixed size. It is checked and converted once, and its constants are skipped.
 */
#ifndef MM_PROGRAM_SIZES_H
#define MM_PROGRAM_SIZES_H

#include "vm/program/program.h"

/* The code has been verified. False when memory runs out. */
bool mm_program_find_sizes(mm_program *program);

#endif

/* The last stages: from checked symbols to a program. */
#ifndef MM_EMIT_EMIT_H
#define MM_EMIT_EMIT_H

#include "grammar/tree/assembly.h"

/* Runs the VM for whatever folding has left unknown: constants that call a func, terrain and
 * inline meshes. It needs a run with no error so far. False if there was nothing to do. */
bool mm_evaluate(mm_assembly *assembly);

/* Checks the values of params, tracks and the duration, as far as they are known. */
void mm_check_settings(mm_assembly *assembly);

/* Fills the program's code and tables, from a run with no error. */
void mm_emit_program(mm_assembly *assembly);

#endif

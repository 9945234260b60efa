/* The instructions that pose a mesh's bones. */
#ifndef MM_INTERPRETER_RIGS_H
#define MM_INTERPRETER_RIGS_H

#include "vm/interpreter/handlers.h"

/* For the table in execute.c. */
#define MM_RIG_HANDLERS [MM_OP_TEXTURED_MODEL] = mm_do_textured_shape,

#endif

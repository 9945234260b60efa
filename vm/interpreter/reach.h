/* The `reach` block. */
#ifndef MM_INTERPRETER_REACH_H
#define MM_INTERPRETER_REACH_H

#include "vm/interpreter/handlers.h"

mm_handler_function mm_do_reach;

#endif

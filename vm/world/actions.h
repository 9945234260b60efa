/* The operations that change a world, and so run only in ticks. */
#ifndef MM_WORLD_ACTIONS_H
#define MM_WORLD_ACTIONS_H

#include "vm/interpreter/interpreter.h"

/* Adds them to a table whose host is a world's present simulation. */
void mm_add_actions(mm_host *host);

#endif

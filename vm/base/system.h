/* What each operating system is asked in its own way. */
#ifndef MM_BASE_SYSTEM_H
#define MM_BASE_SYSTEM_H

#include "vm/base/buffer.h"

#include <stddef.h>

/* How many threads can run at once; at least 1. */
int mm_processor_count(void);

/* The bytes of C stack that the main thread may use, or SIZE_MAX if no limit is known. */
size_t mm_stack_limit(void);

/* Appends the full path of the running program, with links followed. False if the system does not
 * tell, or memory runs out. */
bool mm_executable_path(mm_buffer *out);

#endif

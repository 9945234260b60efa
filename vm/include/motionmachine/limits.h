/* Bounds on the time and memory that a program may take. Wherever a call takes limits, it copies
 * them, and NULL means the defaults. */
#ifndef MOTIONMACHINE_LIMITS_H
#define MOTIONMACHINE_LIMITS_H

#include <motionmachine/api.h>

typedef struct mm_limits mm_limits;

/* The defaults. The caller owns the result. NULL when memory runs out. */
MM_API mm_limits *mm_limits_new(void);
MM_API void mm_limits_free(mm_limits *limits);

/* Sets the limit that `--limit` calls `name`. False, changing nothing, for an unknown name or a
 * value of 0. */
MM_API bool mm_limits_set(mm_limits *limits, const char *name, uint64_t value);

#endif

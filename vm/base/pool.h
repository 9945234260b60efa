/* Threads that wait between jobs. */
#ifndef MM_BASE_POOL_H
#define MM_BASE_POOL_H

#include <stddef.h>

typedef struct mm_pool mm_pool;

typedef void mm_job(void *user, size_t worker);

/* `size` workers, of which the caller's thread is the first. NULL if the others cannot start. */
mm_pool *mm_pool_new(size_t size);
void mm_pool_free(mm_pool *pool);

/* Has every worker do the job, and returns when all have. */
void mm_pool_run(mm_pool *pool, mm_job *job, void *user);

#endif

#include "vm/base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

/* Waking a thread can take as long as its share of a frame, so a thread that waits first yields
 * this many times, for about a tenth of a millisecond. */
enum {
    YIELDS_BEFORE_SLEEP = 300
};

struct mm_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    mm_job *job; /* NULL tells the threads to end */
    void *user;
    atomic_size_t jobs_given;
    atomic_size_t shares_done;
    atomic_size_t items;
    size_t thread_count;
    pthread_t threads[];
};

static void count_up(mm_pool *pool, atomic_size_t *counter) {
    pthread_mutex_lock(&pool->lock);
    ++*counter;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

static void wait_for(mm_pool *pool, atomic_size_t *counter, size_t wanted) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (*counter == wanted) {
            return;
        }
        sched_yield();
    }
    pthread_mutex_lock(&pool->lock);
    while (*counter != wanted) {
        pthread_cond_wait(&pool->changed, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

static void *serve(void *argument) {
    mm_pool *pool = argument;
    const size_t worker = ++pool->items;
    for (size_t job = 1;; job++) {
        wait_for(pool, &pool->jobs_given, job);
        if (!pool->job) {
            return NULL;
        }
        pool->job(pool->user, worker);
        count_up(pool, &pool->shares_done);
    }
}

/* The threads inherit a full mask, which leaves every signal to the host's own threads. Windows has
 * no such signals. */
static bool start_threads(mm_pool *pool, size_t count) {
#ifndef _WIN32
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
#endif
    while (pool->thread_count < count &&
           pthread_create(&pool->threads[pool->thread_count], NULL, serve, pool) == 0) {
        pool->thread_count++;
    }
#ifndef _WIN32
    pthread_sigmask(SIG_SETMASK, &before, NULL);
#endif
    return pool->thread_count == count;
}

mm_pool *mm_pool_new(size_t size) {
    mm_pool *pool = calloc(1, sizeof *pool + size * sizeof(pthread_t));
    if (!pool) {
        return NULL;
    }
    if (pthread_mutex_init(&pool->lock, NULL) == 0) {
        if (pthread_cond_init(&pool->changed, NULL) == 0) {
            if (start_threads(pool, size - 1)) {
                return pool;
            }
            mm_pool_free(pool);
            return NULL;
        }
        pthread_mutex_destroy(&pool->lock);
    }
    free(pool);
    return NULL;
}

void mm_pool_free(mm_pool *pool) {
    if (!pool) {
        return;
    }
    pool->job = NULL;
    count_up(pool, &pool->jobs_given);
    for (size_t i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void mm_pool_run(mm_pool *pool, mm_job *job, void *user) {
    pool->job = job;
    pool->user = user;
    pool->shares_done = 0;
    count_up(pool, &pool->jobs_given);
    job(user, 0);
    wait_for(pool, &pool->shares_done, pool->thread_count);
}

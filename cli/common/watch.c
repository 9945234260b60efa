#include "cli/common/watch.h"

#include "vm/base/names.h"

#include <string.h>
#include <sys/stat.h>

enum {
    MOMENT_NANOSECONDS = 10 * 1000 * 1000, /* longer than a tick of the clock that dates files */
    MOST_MOMENTS = 30
};

/* All zero for a file that is missing, but for its size. */
typedef struct stamp {
    dev_t device;
    ino_t inode;
    off_t size;
    struct timespec changed; /* unlike the time of modification, no copy or archive sets it back */
} stamp;

typedef struct cli_watched {
    char *path;
    stamp stamp;
} cli_watched;

static const stamp MISSING = {.size = -1};
static const stamp UNKNOWN = {.size = -2};

static struct timespec time_of_change(const struct stat *status) {
#ifdef __APPLE__
    return status->st_ctimespec;
#else
    return status->st_ctim;
#endif
}

static stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return MISSING;
    }
    /* A pipe or a terminal has been read once and for all. */
    return S_ISREG(status.st_mode)
               ? (stamp){status.st_dev, status.st_ino, status.st_size, time_of_change(&status)}
               : (stamp){.size = 1};
}

static double seconds_between(struct timespec from, struct timespec to) {
    return (double)(to.tv_sec - from.tv_sec) + (double)(to.tv_nsec - from.tv_nsec) * 1e-9;
}

/* Whether any has changed; and whether one that did is now missing or empty. */
static bool restamp(cli_watch *watch, bool *is_bare) {
    bool has_changed = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        cli_watched *file = &watch->files.items[i];
        const stamp now = stamp_of(file->path);
        if (now.device != file->stamp.device || now.inode != file->stamp.inode ||
            now.size != file->stamp.size ||
            seconds_between(file->stamp.changed, now.changed) != 0) {
            file->stamp = now;
            has_changed = true;
            *is_bare = now.size <= 0;
        }
    }
    return has_changed;
}

static void wait_a_moment(void) {
    nanosleep(&(struct timespec){.tv_nsec = MOMENT_NANOSECONDS}, NULL);
}

bool cli_watch_has_changed(cli_watch *watch) {
    bool is_bare = false; /* as in the middle of a save, so it gets longer to fill */
    if (!restamp(watch, &is_bare)) {
        return false;
    }
    for (int moment = 0; moment < MOST_MOMENTS; moment++) {
        wait_a_moment();
        if (!restamp(watch, &is_bare) && !is_bare) {
            break;
        }
    }
    return true;
}

void cli_watch_begin(cli_watch *watch) {
    /* Or a file saved just before the start would be taken for one saved during the reading, and
     * reloading it could restart a game. */
    if (watch->files.count == 0) {
        wait_a_moment();
    }
    clock_gettime(CLOCK_REALTIME, &watch->began);
}

/* A file that was watched already keeps its stamp from before the reading. Another may have changed
 * since it was read, if it is new enough. */
static stamp stamp_before_reading(const cli_watch *watch, const mm_names *known, const char *path) {
    const uint32_t index = mm_names_find(known, path, strlen(path));
    if (index != MM_NO_INDEX) {
        return watch->files.items[index].stamp;
    }
    const stamp now = stamp_of(path);
    const bool is_new = seconds_between(now.changed, watch->began) < MOMENT_NANOSECONDS * 1e-9;
    return is_new ? UNKNOWN : now;
}

void cli_watch_follow(cli_watch *watch, const cli_paths *paths, const char *ignored) {
    mm_names known = {0};
    for (uint32_t i = 0; i < watch->files.count; i++) {
        const char *path = watch->files.items[i].path;
        mm_names_put(&known, path, strlen(path), i);
    }
    cli_watch next = {0};
    bool is_whole = paths->count > 0;
    for (size_t i = 0; i < paths->count && is_whole; i++) {
        const char *path = paths->items[i];
        if (ignored && strcmp(path, ignored) == 0) {
            continue;
        }
        const cli_watched file = {strdup(path), stamp_before_reading(watch, &known, path)};
        is_whole = file.path && mm_array_push(&next.files, file);
        if (!is_whole) {
            free(file.path);
        }
    }
    mm_names_free(&known);
    /* Short of memory, the old list is better than none. */
    cli_watch_free(is_whole ? watch : &next);
    if (is_whole) {
        *watch = next;
    }
}

void cli_watch_free(cli_watch *watch) {
    for (size_t i = 0; i < watch->files.count; i++) {
        free(watch->files.items[i].path);
    }
    free(watch->files.items);
    *watch = (cli_watch){0};
}

/* Files that the build compiles in, through mm_embed(). A list ends with a NULL name. */
#ifndef MM_BASE_EMBEDDED_H
#define MM_BASE_EMBEDDED_H

#include <string.h>

typedef struct mm_embedded {
    const char *name;
    const char *bytes; /* followed by a NUL */
    size_t size;
} mm_embedded;

static inline const mm_embedded *mm_embedded_find(const mm_embedded *files, const char *name) {
    for (; files->name; files++) {
        if (strcmp(files->name, name) == 0) {
            return files;
        }
    }
    return NULL;
}

#endif

/* A host's callback, as a file host. */
#include "grammar/assembler.h"

#include <errno.h>

typedef struct supplier {
    mm_file_function *files;
    void *user;
    bool lacks_memory;
} supplier;

static const void *find(supplier *s, const char *path, size_t *size) {
    char *normal = mm_path_normalise(path);
    const void *bytes = normal ? s->files(normal, size, s->user) : NULL;
    s->lacks_memory |= !normal;
    free(normal);
    return bytes;
}

static int read_file(void *user, const char *path, uint64_t most, mm_buffer *out) {
    size_t size = 0;
    const void *bytes = find(user, path, &size);
    if (!bytes || size > most) {
        return bytes ? EFBIG : ENOENT;
    }
    mm_buffer_append(out, bytes, size);
    return out->failed ? ENOMEM : 0;
}

static bool exists(void *user, const char *path) {
    size_t size = 0;
    return find(user, path, &size) != NULL;
}

static char *canonical(void *user, const char *path) {
    (void)user;
    return mm_path_normalise(path);
}

mm_program *mm_assemble_from(const char *path, mm_file_function *files, void *user,
                             const mm_limits *limits, mm_report *report) {
    supplier s = {files, user, false};
    const mm_file_host host = {read_file, exists, NULL, canonical, &s, &s.lacks_memory};
    return mm_assemble_file_with(path, &(mm_assembly_options){.limits = limits, .files = &host},
                                 report);
}

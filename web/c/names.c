/* Each is a tag, its struct as it lies in memory, and its name with a NUL. */
#include "web/c/names.h"

#include <string.h>

enum {
    LOCAL_TAG = 'l',
    ARRAY_TAG = 'a'
};

static void write_one(mm_buffer *out, char tag, const void *record, size_t size, const char *name) {
    mm_buffer_append_char(out, tag);
    mm_buffer_append(out, record, size);
    mm_buffer_append(out, name, strlen(name) + 1);
}

void web_write_names(const mm_program *program, mm_buffer *out) {
    for (size_t i = 0; i < program->local_names.count; i++) {
        const mm_local_name *local = &program->local_names.items[i];
        write_one(out, LOCAL_TAG, local, sizeof *local, local->name);
    }
    for (size_t i = 0; i < program->array_names.count; i++) {
        const mm_array_name *array = &program->array_names.items[i];
        write_one(out, ARRAY_TAG, array, sizeof *array, array->name);
    }
}

/* Fills `record`, moves `at` past it all, and gives the program's copy of the name, or NULL. */
static const char *read_one(mm_program *program, const char **at, void *record, size_t size) {
    const char *name = *at + 1 + size;
    memcpy(record, *at + 1, size);
    *at = name + strlen(name) + 1;
    return mm_arena_copy(&program->arena, name, strlen(name));
}

void web_read_names(mm_program *program, const char *bytes, size_t size) {
    bool has_room = true;
    for (const char *at = bytes; has_room && at < bytes + size;) {
        if (*at == LOCAL_TAG) {
            mm_local_name local;
            local.name = read_one(program, &at, &local, sizeof local);
            has_room = local.name && mm_array_push(&program->local_names, local);
        } else {
            mm_array_name array;
            array.name = read_one(program, &at, &array, sizeof array);
            has_room = array.name && mm_array_push(&program->array_names, array);
        }
    }
}

#include "grammar/syntax/reader.h"

enum {
    /* Later stages recurse through the tree, so no --limit may take it deeper than a stack bears.
     */
    DEEPEST_NESTING = 4000,
    /* A level of nesting is NAME ( VALUES , on bison's stack at most, and perhaps a bracket. */
    STATES_PER_LEVEL = 5,
    STATES_PER_LINE = 256
};

static void release(void *state) {
    mm_reader *reader = state;
    mm_arena_free(&reader->arena);
    free(reader->tokens.items);
    free(reader->blocks.items);
    free(reader->cells.items);
    free(reader->computed_cells.items);
    free(reader->row_places.items);
}

mm_reader *mm_reader_new(mm_assembly *assembly) {
    mm_reader *reader = mm_defer(assembly, sizeof *reader, release);
    reader->assembly = assembly;
    reader->scanner = mm_scanner_new(assembly);
    return reader;
}

void *mm_reader_take(mm_reader *reader, size_t size) {
    void *memory = mm_arena_take(&reader->arena, size);
    mm_need(reader->assembly, memory != NULL);
    return memory;
}

static size_t most_nesting(const mm_reader *reader) {
    const uint64_t limit = reader->assembly->limits.most[MM_LIMIT_NESTING];
    return limit < DEEPEST_NESTING ? (size_t)limit : DEEPEST_NESTING;
}

long mm_reader_most_states(const mm_reader *reader) {
    return (long)most_nesting(reader) * STATES_PER_LEVEL + STATES_PER_LINE;
}

void mm_check_nesting(mm_reader *reader, size_t depth, mm_place place) {
    mm_assembly *assembly = reader->assembly;
    if (depth <= most_nesting(reader)) {
        return;
    }
    if (most_nesting(reader) < DEEPEST_NESTING) {
        mm_error_at(assembly, place, "%s",
                    mm_limit_message(&assembly->limits, MM_LIMIT_NESTING).text);
    } else {
        mm_error_at(assembly, place,
                    "past %d levels of nested syntax, the most that --limit nesting=N can allow",
                    DEEPEST_NESTING);
    }
    mm_abandon(assembly);
}

void mm_mark_fault(mm_reader *reader) {
    reader->fault = reader->tokens.count - (reader->has_ended ? 0 : 1);
}

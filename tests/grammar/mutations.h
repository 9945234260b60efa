/* Seeded sources for property tests: the example programs, as people might mangle them. */
#ifndef MM_TESTS_GRAMMAR_MUTATIONS_H
#define MM_TESTS_GRAMMAR_MUTATIONS_H

#include "formats/files/file.h"
#include "tests/grammar/sources.h"
#include "vm/maths/maths.h"

static inline size_t chance_below(uint64_t *seed, size_t bound) {
    return (size_t)(mm_stir(++*seed) % bound);
}

/* Fills the empty buffers with the path and text of one of the examples, which are taken in turn.
 */
static inline void read_example(size_t number, mm_buffer *path, mm_buffer *text) {
    static const char *const names[] = {"humanoid.mm", "bounce.mm", "humanoid-basic.mm",
                                        "std/easing.mm", "std/flying.mm"};
    mm_buffer_printf(path, "%s/programs/%s", getenv("MM_SOURCE_DIR"),
                     names[number % MM_COUNT_OF(names)]);
    assert_int_equal(mm_file_read(path->bytes, UINT32_MAX, text), 0);
}

#endif

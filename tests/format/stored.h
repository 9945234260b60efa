/* What the tests of each format's stored sample share. */
#ifndef MM_TESTS_FORMAT_STORED_H
#define MM_TESTS_FORMAT_STORED_H

#include "formats/files/file.h"
#include "tests/support/unit.h"
#include "vm/format/layout.h"
#include "vm/program/program.h"

#include <stdio.h>

/* `name` counts from this folder. It must load with no message. */
static inline mm_program *load_stored(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/format/%s", getenv("MM_SOURCE_DIR"), name);
    mm_buffer file = {0};
    assert_int_equal(mm_file_read(path, SIZE_MAX, &file), 0);
    mm_report report = {0};
    mm_program *program = mm_program_load(file.bytes, file.size, path, NULL, &report);
    assert_string_equal(mm_report_text(&report), "");
    mm_buffer_free(&file);
    return program;
}

static inline int free_stored(void **state) {
    mm_program_free(*state);
    return 0;
}

/* Of their ids, in order, so it changes if one gets another number. `last` is such as " POP ". */
static inline uint32_t checksum_of_opcodes_before(const char *last) {
    static const char ids[] =
#define MM_OPCODE(id, ...) #id " "
#include "vm/program/opcode_table.h"
#undef MM_OPCODE
        ;
    return mm_checksum(ids, (size_t)(strstr(ids, last) - ids));
}

#endif

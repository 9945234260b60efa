#include "tests/fuzz/fuzz.h"
#include "vm/format/layout.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    mm_buffer file = {0};
    mm_buffer_append(&file, bytes, size);
    if (size >= MM_HEADER_SIZE) {
        mm_format_seal((uint8_t *)file.bytes, size);
    }
    const mm_limits limits = fuzz_limits();
    mm_report report = {0};
    mm_program *program = mm_program_load(file.bytes, size, "fuzz.mmb", &limits, &report);
    mm_buffer_free(&file);
    fuzz_require_reported(program != NULL, &report);
    if (program) {
        fuzz_exercise(program);
    }
    mm_program_free(program);
    return 0;
}

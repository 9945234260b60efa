#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    mm_report report = {0};
    fuzz_check_assembly(fuzz_assemble(bytes, size, &report), &report);
    return 0;
}

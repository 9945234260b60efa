#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    mm_report report = {0};
    mm_program *program = fuzz_assemble(bytes, size, &report);
    const char *messages = mm_report_text(&report);
    const char *refusal = strstr(messages, "fuzz.mm: error: invalid bytecode");
    fuzz_require(!refusal || (refusal > messages && refusal[-1] != '\n'),
                 "the assembler finds a fault before the verifier does", messages);
    fuzz_require_reported(program != NULL, &report);
    if (program) {
        fuzz_exercise(program);
    }
    mm_program_free(program);
    return 0;
}

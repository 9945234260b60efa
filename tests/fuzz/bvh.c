#include "formats/import/bvh.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const mm_bvh_options options[] = {{0},
                                             {.scale = 0.01, .z_is_up = true, .add_offsets = true}};
    mm_report report = {0};
    mm_buffer text = {0};
    const bool converted =
        mm_bvh_convert(bytes, size, "fuzz.bvh", &options[size % 2], &text, &report);
    fuzz_require_reported(converted, &report);
    if (converted) {
        mm_program *program = fuzz_assemble(text.bytes, text.size, &report);
        const char *messages = mm_report_text(&report);
        fuzz_require(program ? report.warnings == 0 : strstr(messages, "--limit") != NULL,
                     "an imported capture assembles with no message", messages);
        mm_program_free(program);
        mm_buffer_free(&report.text);
    }
    mm_buffer_free(&text);
    return 0;
}

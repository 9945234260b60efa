#include "formats/import/urdf/urdf.h"
#include "cli/importing/importing.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const mm_urdf_options options = {.style = {.prefix = size % 2 ? "my_" : NULL},
                                     .output = "fuzz.mm",
                                     .is_free_name = cli_is_free_name};
    mm_report report = {0};
    mm_buffer text = {0};
    const bool converted = mm_urdf_convert(bytes, size, "fuzz.urdf", &options, &text, &report);
    fuzz_require_reported(converted, &report);
    /* An input may name a file that exists, and is no mesh or texture. */
    if (converted && !strstr(text.bytes, "\nmesh ") && !strstr(text.bytes, "useTexture")) {
        mm_program *program = fuzz_assemble(text.bytes, text.size, &report);
        const char *messages = mm_report_text(&report);
        fuzz_require(program || strstr(messages, "--limit"), "an imported robot assembles",
                     messages);
        mm_program_free(program);
        mm_buffer_free(&report.text);
    }
    mm_buffer_free(&text);
    return 0;
}

#include "cli/golden/golden.h"
#include "tests/fuzz/fuzz.h"

/* Whether the file passes. If it can be run, `updated` gets what --update would write. */
static bool check(const void *bytes, size_t size, mm_buffer *updated) {
    const cli_settings settings = {.threads = 1, .limits = fuzz_limits()};
    mm_report report = {0};
    mm_buffer difference = {0};
    cli_golden golden;
    const bool passed = cli_golden_read(&golden, bytes, size, "fuzz.golden", &settings, &report) &&
                        cli_golden_check(&golden, fuzz_game(), &difference, &report);
    const bool ran = passed || difference.size > 0;
    fuzz_require_reported(ran, &report);
    if (ran && updated && !cli_golden_write(&golden, fuzz_game(), updated, NULL)) {
        mm_buffer_clear(updated);
    }
    cli_golden_free(&golden);
    mm_buffer_free(&difference);
    return passed;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    mm_buffer updated = {0};
    check(bytes, size, &updated);
    fuzz_require(updated.size == 0 || check(updated.bytes, updated.size, NULL),
                 "a golden file passes once it is updated", mm_buffer_text(&updated));
    mm_buffer_free(&updated);
    return 0;
}

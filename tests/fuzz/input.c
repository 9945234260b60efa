#include "tests/fuzz/fuzz.h"
#include "vm/world/inspect.h"

/* Plays the input, and appends its trace and its recording. False if it is refused. */
static bool play(const void *bytes, size_t size, mm_buffer *trace, mm_buffer *recording) {
    mm_report report = {0};
    mm_world *world = mm_world_new(fuzz_game(), 0, NULL);
    const bool read = mm_world_input_text(world, bytes, size, "fuzz.input", &report);
    fuzz_require_reported(read, &report);
    if (read) {
        fuzz_trace(world, "0,1.5,0.5", false, trace);
        mm_world_write_input(world, recording);
    }
    mm_world_free(world);
    return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    mm_buffer traces[2] = {0};
    mm_buffer recordings[2] = {0};
    if (play(bytes, size, &traces[0], &recordings[0])) {
        fuzz_require(play(recordings[0].bytes, recordings[0].size, &traces[1], &recordings[1]),
                     "a recording can be read", recordings[0].bytes);
        fuzz_require_same(&traces[0], &traces[1], "a recording gives the same run");
        fuzz_require_same(&recordings[0], &recordings[1], "a recording records as itself");
    }
    for (size_t i = 0; i < 2; i++) {
        mm_buffer_free(&traces[i]);
        mm_buffer_free(&recordings[i]);
    }
    return 0;
}

/* Stands in for libFuzzer: it gives the target each file that it is called with. */
#include "formats/files/file.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

int main(int count, char **paths) {
    fuzz_require(count > 1, "there are samples to replay", "");
    for (int i = 1; i < count; i++) {
        fprintf(stderr, "%s\n", paths[i]);
        mm_buffer file = {0};
        fuzz_require(mm_file_read(paths[i], SIZE_MAX, &file) == 0, "a sample can be read",
                     paths[i]);
        LLVMFuzzerTestOneInput((const uint8_t *)mm_buffer_text(&file), file.size);
        mm_buffer_free(&file);
    }
    return 0;
}

/* What an edit costs the native assembler and VM: bench_keystroke FILE ROUNDS. It prints the
 * milliseconds of each round, as JSON. */
#include "formats/files/file.h"
#include "vm/base/clock.h"

#include <motionmachine/assemble.h>
#include <motionmachine/world.h>
#include <stdio.h>
#include <stdlib.h>

static bool assemble_and_draw(const mm_buffer *source, const char *path) {
    mm_program *program = mm_assemble(source->bytes, source->size, path, NULL, NULL);
    mm_world *world = program ? mm_world_new(program, 0, NULL) : NULL;
    const bool is_drawn = world && mm_world_draw(world, 1, NULL);
    mm_world_free(world);
    mm_program_free(program);
    return is_drawn;
}

int main(int argc, char **argv) {
    mm_buffer source = {0};
    bool ok = argc == 3 && mm_file_read(argv[1], SIZE_MAX, &source) == 0;
    const long rounds = ok ? strtol(argv[2], NULL, 10) : 0;
    for (long round = 0; ok && round < rounds; round++) {
        const double start = mm_clock_seconds();
        ok = assemble_and_draw(&source, argv[1]);
        printf("%c%f", round == 0 ? '[' : ',', 1000 * (mm_clock_seconds() - start));
    }
    puts("]");
    mm_buffer_free(&source);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

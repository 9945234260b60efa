/* Makes a seed for the bytecode target: it writes a source's .mmb to standard output, with no
 * source text and with each texture cut down to one pixel, so that mutations land in the code. */
#include "vm/program/program.h"

#include <motionmachine/assemble.h>
#include <stdio.h>

int main(int count, char **paths) {
    mm_program *program = count == 2 ? mm_assemble_file(paths[1], NULL, NULL) : NULL;
    if (!program) {
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < program->textures.count; i++) {
        program->textures.items[i].width = 1;
        program->textures.items[i].height = 1;
    }
    size_t size = 0;
    void *bytes = mm_program_save(program, false, &size);
    const bool written = bytes && fwrite(bytes, 1, size, stdout) == size;
    free(bytes);
    mm_program_free(program);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

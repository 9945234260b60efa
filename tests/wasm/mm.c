/* The commands of mm that need no picture, as WebAssembly for Node. They are linked with the very
 * objects that the page's modules are, so the golden tests and traces hold those to the desktop. */
#include "cli/common/command.h"
#include "vm/base/array.h"

#include <string.h>

int main(int argc, char **argv) {
    const cli_command *const commands[] = {&cli_test_command, &cli_trace_command, &cli_asm_command,
                                           &cli_bench_command};
    for (size_t i = 0; argc > 1 && i < MM_COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name + strlen("mm "), argv[1]) == 0) {
            return cli_main(commands[i], argc - 2, argv + 2);
        }
    }
    return CLI_WRONG_CALL;
}

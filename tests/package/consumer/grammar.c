/* Prints 7: the duration of a program that it assembles. */
#include <motionmachine/assemble.h>

#include <stdio.h>

int main(void) {
    static const char source[] = "duration 3 + 4";
    mm_program *program = mm_assemble(source, sizeof source - 1, "seven.mm", NULL, NULL);
    if (!program) {
        return 1;
    }
    printf("%g\n", mm_program_duration(program));
    mm_program_free(program);
    return 0;
}

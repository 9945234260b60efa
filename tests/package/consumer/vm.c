/* Prints -1: where a quarter turn about y, then a step along x, puts z. */
#include <motionmachine/machine.h>

#include <stdio.h>

int main(void) {
    mm_machine *machine = mm_machine_new(8);
    if (!machine) {
        return 1;
    }
    float top[16];
    mm_rotate(machine, 1, -1, 1.5707963267948966);
    mm_translate(machine, 0, -1, 1);
    mm_top_matrix(machine, top);
    mm_machine_free(machine);
    printf("%g\n", top[14]);
    return 0;
}

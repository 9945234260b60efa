/* Prints "no display", if it is run without one. */
#include <motionmachine/viewer.h>

#include <stdio.h>
#include <string.h>

static void draw(mm_machine *machine, double time, void *user) {
    (void)user;
    mm_draw_box(machine, 0, 0, 0, 1, 1, 1 + time);
}

int main(void) {
    mm_machine *machine = mm_machine_new(8);
    mm_report *report = mm_report_new();
    if (machine && report && !mm_show_machine(machine, draw, NULL, "A box", report)) {
        const char *cause = mm_report_text(report);
        puts(strstr(cause, "display") ? "no display" : cause);
    }
    mm_report_free(report);
    mm_machine_free(machine);
    return 0;
}

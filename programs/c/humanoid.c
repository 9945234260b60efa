/* The walking figure of humanoid-basic.mm, drawn by calling the machine one instruction at a time.
 * Its variables are the sine curves in walk(). */
#include <motionmachine/viewer.h>

#include <math.h>
#include <stdio.h>

#define PI 3.14159265358979323846

enum {
    X,
    Y,
    Z
};

/* The ids of the variables. Each right one follows its left. */
enum {
    CONSTANT = -1,
    BOB,
    LEFT_HIP,
    RIGHT_HIP,
    LEFT_KNEE,
    RIGHT_KNEE,
    LEFT_ARM,
    RIGHT_ARM,
    LEFT_ELBOW,
    RIGHT_ELBOW
};

/* One pair of steps takes a second. */
static double walk(int var_id, double time, void *user) {
    (void)user;
    const double phase = 2 * PI * time;
    const double side = var_id % 2 == 1 ? 1 : -1;
    switch (var_id) {
    case BOB:
        return 0.94 + 0.03 * cos(2 * phase);
    case LEFT_HIP:
    case RIGHT_HIP:
        return 0.1 + side * 0.45 * sin(phase);
    case LEFT_KNEE:
    case RIGHT_KNEE:
        return -0.55 - side * 0.5 * cos(phase + 0.4);
    case LEFT_ARM:
    case RIGHT_ARM:
        return -side * 0.5 * sin(phase);
    case LEFT_ELBOW:
    case RIGHT_ELBOW:
        return 0.5 - side * 0.3 * sin(phase);
    default:
        return NAN;
    }
}

static void draw_arm(mm_machine *m, double x, int shoulder, int elbow) {
    mm_push(m);
    mm_translate(m, X, CONSTANT, x);
    mm_translate(m, Y, CONSTANT, 0.5);
    mm_rotate(m, X, shoulder, 0);
    mm_draw_box(m, -0.045, -0.3, -0.045, 0.045, 0.04, 0.045);
    mm_translate(m, Y, CONSTANT, -0.3);
    mm_rotate(m, X, elbow, 0);
    mm_draw_box(m, -0.04, -0.32, -0.04, 0.04, 0, 0.04);
    mm_pop(m);
}

static void draw_leg(mm_machine *m, double x, int hip, int knee) {
    mm_push(m);
    mm_translate(m, X, CONSTANT, x);
    mm_rotate(m, X, hip, 0);
    mm_draw_box(m, -0.07, -0.45, -0.07, 0.07, 0, 0.07);
    mm_translate(m, Y, CONSTANT, -0.45);
    mm_rotate(m, X, knee, 0);
    mm_draw_box(m, -0.055, -0.42, -0.055, 0.055, 0, 0.055);
    mm_translate(m, Y, CONSTANT, -0.42);
    mm_draw_box(m, -0.06, -0.07, -0.18, 0.06, 0, 0.06);
    mm_pop(m);
}

static void draw_figure(mm_machine *m, double time, void *user) {
    (void)time;
    (void)user;
    mm_rotate(m, Y, CONSTANT, -PI / 2);
    mm_translate(m, Y, BOB, 0);
    mm_draw_box(m, -0.17, -0.05, -0.1, 0.17, 0.55, 0.1);

    mm_push(m);
    mm_translate(m, Y, CONSTANT, 0.6);
    mm_draw_box(m, -0.1, 0, -0.11, 0.1, 0.24, 0.11);
    mm_pop(m);

    draw_arm(m, -0.23, LEFT_ARM, LEFT_ELBOW);
    draw_arm(m, 0.23, RIGHT_ARM, RIGHT_ELBOW);
    draw_leg(m, -0.095, LEFT_HIP, LEFT_KNEE);
    draw_leg(m, 0.095, RIGHT_HIP, RIGHT_KNEE);
}

int main(void) {
    mm_machine *m = mm_machine_new(16);
    mm_report *report = mm_report_new();
    bool shown = false;
    if (m && report) {
        mm_set_eval(m, walk, NULL);
        shown = mm_show_machine(m, draw_figure, NULL, "humanoid", report);
    }
    fputs(m && report ? mm_report_text(report) : "out of memory\n", stderr);
    mm_report_free(report);
    mm_machine_free(m);
    return shown ? 0 : 1;
}

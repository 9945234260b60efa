#include "vm/base/number.h"
#include "vm/lanes/stack.h"
#include "vm/maths/aim.h"

#include <motionmachine/machine.h>

#include <float.h>
#include <math.h>
#include <stdio.h>

struct mm_machine {
    mm_stack stack;
    mm_active active;
    size_t capacity;
    mm_frame *frame;
    mm_recorder *recorder;
    mm_eval_function *eval;
    void *user;
    char fault[128]; /* "" while there is none */
};

/* A format here may not hold a fraction, which the locale would change. */
MM_PRINTF(2) static bool fail(mm_machine *m, const char *format, ...) {
    if (m->fault[0] == '\0') {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(m->fault, sizeof m->fault, format, arguments);
        va_end(arguments);
    }
    return false;
}

static bool check_numbers(mm_machine *m, const char *call, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(numbers[i]) <= FLT_MAX)) {
            return fail(m, "%s was given %s", call, mm_unfit_number_name(numbers[i]));
        }
    }
    return true;
}

mm_machine *mm_machine_new(int stack_capacity) {
    mm_machine *m = stack_capacity >= 1 ? calloc(1, sizeof *m) : NULL;
    if (!m) {
        return NULL;
    }
    m->capacity = (size_t)stack_capacity;
    m->active = mm_active_alone();
    m->frame = mm_frame_new();
    if (!m->frame || !mm_stack_open(&m->stack, m->active.mask)) {
        mm_machine_free(m);
        return NULL;
    }
    mm_begin_frame(m, 0);
    return m;
}

void mm_machine_free(mm_machine *m) {
    if (m) {
        mm_stack_free(&m->stack);
        mm_frame_free(m->frame);
        free(m);
    }
}

void mm_set_eval(mm_machine *m, mm_eval_function *eval, void *user) {
    m->eval = eval;
    m->user = user;
}

void mm_begin_frame(mm_machine *m, double time) {
    m->recorder = mm_frame_start(m->frame, NULL, time);
    m->fault[0] = '\0';
    mm_stack_cut(&m->stack, 0);
    /* This cannot fail, since the level was made with the machine. */
    mm_stack_open(&m->stack, m->active.mask);
    mm_identity(m);
}

static mm_affine top_matrix(const mm_machine *m) {
    return mm_stack_matrix(&m->stack, &m->active, 0);
}

static void set_top_matrix(mm_machine *m, mm_affine matrix) {
    mm_stack_set_matrix(&m->stack, &m->active, 0, &matrix);
}

bool mm_push(mm_machine *m) {
    if (m->stack.depth == m->capacity) {
        return fail(m, "mm_push would overflow the stack of %zu matrices", m->capacity);
    }
    return mm_stack_push(&m->stack, &m->active) || fail(m, "out of memory");
}

bool mm_pop(mm_machine *m) {
    if (m->stack.depth == 1) {
        return fail(m, "mm_pop has nothing to pop");
    }
    mm_stack_cut(&m->stack, m->stack.depth - 1);
    return true;
}

static bool ask(mm_machine *m, int var_id, double time, double *value) {
    *value = m->eval && var_id >= 0 ? m->eval(var_id, time, m->user) : NAN;
    if (!isnan(*value)) {
        return true;
    }
    *value = 0;
    return fail(m, "variable %d has no value: %s", var_id,
                var_id < 0 ? "ids count from 0"
                : m->eval  ? "the eval callback gave NaN"
                           : "there is no eval callback");
}

double mm_eval(mm_machine *m, int var_id, double time) {
    double value;
    ask(m, var_id, time, &value);
    return value;
}

static void move(mm_machine *m, const char *call, mm_axis_kernel *kernel, int axis, int var_id,
                 double amount) {
    if (axis < 0 || axis > 2) {
        fail(m, "%s was given axis %d; it must be 0, 1 or 2", call, axis);
    } else if ((var_id < 0 || ask(m, var_id, m->frame->time, &amount)) &&
               check_numbers(m, call, &amount, 1)) {
        const mm_slot slot = mm_number_slot(amount);
        kernel(&m->stack.top->matrices, (size_t)axis, &slot, m->active.span);
    }
}

void mm_rotate(mm_machine *m, int axis, int var_id, double constant) {
    move(m, "mm_rotate", m->active.kernels->rotate, axis, var_id, constant);
}

void mm_translate(mm_machine *m, int axis, int var_id, double constant) {
    move(m, "mm_translate", m->active.kernels->translate, axis, var_id, constant);
}

void mm_scale(mm_machine *m, int axis, int var_id, double constant) {
    move(m, "mm_scale", m->active.kernels->scale, axis, var_id, constant);
}

static bool check_direction(mm_machine *m, const char *call, mm_vector *direction) {
    return mm_vector_normalise(direction) || fail(m, "%s was given a vector of zero length", call);
}

void mm_rotate_about(mm_machine *m, double ax, double ay, double az, double angle) {
    const double numbers[] = {ax, ay, az, angle};
    if (check_numbers(m, "mm_rotate_about", numbers, MM_COUNT_OF(numbers)) &&
        check_direction(m, "mm_rotate_about", &(mm_vector){ax, ay, az})) {
        const mm_slot slots[] = {mm_number_slot(ax), mm_number_slot(ay), mm_number_slot(az),
                                 mm_number_slot(angle)};
        m->active.kernels->rotate_about(&m->stack.top->matrices, slots, m->active.span);
    }
}

void mm_multiply(mm_machine *m, const double rows[12]) {
    if (check_numbers(m, "mm_multiply", rows, 12)) {
        const mm_affine top = top_matrix(m);
        mm_affine local;
        for (size_t i = 0; i < 12; i++) {
            local.row[i / 4][i % 4] = (float)rows[i];
        }
        set_top_matrix(m, mm_affine_multiply(&top, &local));
    }
}

void mm_look_at(mm_machine *m, double x, double y, double z) {
    const double numbers[] = {x, y, z};
    if (check_numbers(m, "mm_look_at", numbers, MM_COUNT_OF(numbers))) {
        const mm_affine top = top_matrix(m);
        set_top_matrix(m, mm_affine_look_at(&top, (mm_vector){x, y, z}));
    }
}

void mm_aim(mm_machine *m, double ax, double ay, double az, double x, double y, double z,
            double weight) {
    const double numbers[] = {ax, ay, az, x, y, z, weight};
    mm_vector direction = {ax, ay, az};
    if (check_numbers(m, "mm_aim", numbers, MM_COUNT_OF(numbers)) &&
        check_direction(m, "mm_aim", &direction)) {
        const mm_affine top = top_matrix(m);
        set_top_matrix(m, mm_affine_aim(&top, direction, (mm_vector){x, y, z}, weight));
    }
}

void mm_identity(mm_machine *m) {
    set_top_matrix(m, mm_affine_identity());
}

void mm_color(mm_machine *m, double red, double green, double blue, double alpha) {
    const double color[] = {red, green, blue, alpha};
    if (check_numbers(m, "mm_color", color, MM_COUNT_OF(color))) {
        mm_stack_start_paint(&m->stack, &m->active, false);
        for (size_t i = 0; i < MM_COUNT_OF(color); i++) {
            m->stack.top->lane_paints->paints[0].color[i] = (float)color[i];
        }
    }
}

static void draw(mm_machine *m, const char *call, mm_opcode shape, const double *numbers,
                 size_t count) {
    if (!check_numbers(m, call, numbers, count)) {
        return;
    }
    mm_operands *operands = mm_arena_take(&m->recorder->arena, sizeof *operands);
    mm_drawing drawing = MM_DRAWING_NO_MEMORY;
    if (operands) {
        for (size_t i = 0; i < MM_SHAPE_OPERANDS; i++) {
            operands->at[i] = i < count ? (float)numbers[i] : 0;
        }
        const mm_draw_run run = {.operands = operands, .pc = MM_NO_INDEX, .op = (uint8_t)shape};
        drawing = mm_stack_draw(&m->stack, &m->active, m->recorder, &run);
    }
    if (drawing != MM_DRAWN) {
        fail(m, "%s", drawing == MM_DRAWING_NOT_FINITE ? mm_matrix_not_finite : "out of memory");
    }
}

void mm_draw_box(mm_machine *m, double xlo, double ylo, double zlo, double xhi, double yhi,
                 double zhi) {
    draw(m, "mm_draw_box", MM_OP_DRAW_BOX, (const double[]){xlo, ylo, zlo, xhi, yhi, zhi}, 6);
}

void mm_draw_sphere(mm_machine *m, double radius) {
    draw(m, "mm_draw_sphere", MM_OP_DRAW_SPHERE, &radius, 1);
}

void mm_draw_cylinder(mm_machine *m, double radius, double height) {
    draw(m, "mm_draw_cylinder", MM_OP_DRAW_CYLINDER, (const double[]){radius, height}, 2);
}

void mm_draw_cone(mm_machine *m, double radius, double height) {
    draw(m, "mm_draw_cone", MM_OP_DRAW_CONE, (const double[]){radius, height}, 2);
}

void mm_draw_rod(mm_machine *m, double dx, double dy, double dz, double radius) {
    draw(m, "mm_draw_rod", MM_OP_DRAW_ROD, (const double[]){dx, dy, dz, radius}, 4);
}

void mm_draw_plane(mm_machine *m, double width, double depth) {
    draw(m, "mm_draw_plane", MM_OP_DRAW_PLANE, (const double[]){width, depth}, 2);
}

void mm_top_matrix(const mm_machine *m, float out[16]) {
    const mm_affine top = top_matrix(m);
    mm_affine_to_columns(&top, out);
}

const char *mm_error(const mm_machine *m) {
    return m->fault[0] != '\0' ? m->fault : NULL;
}

const mm_frame *mm_machine_frame(mm_machine *m) {
    return mm_frame_finish(m->frame) ? m->frame : NULL;
}

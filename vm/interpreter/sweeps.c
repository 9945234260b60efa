/* `surface` and `curve`. The body runs, muted, once for each point, and the point is wherever it
 * leaves the origin. The rounds are independent, so they fill lanes as those of a `repeat` do. */
#include "vm/geometry/moving.h"
#include "vm/interpreter/bodies.h"
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"
#include "vm/interpreter/meshes.h"

/* What one lane's block is to make. */
typedef struct shape {
    uint32_t columns; /* a curve's steps */
    uint32_t rows;    /* 0 for a curve */
    size_t first;     /* of its points */
    double radius;
    const char *joint; /* or NULL */
} shape;

/* The points of all the active lanes lie end to end. */
typedef struct sweep {
    mm_rounds rounds;
    shape shapes[MM_MOST_LANES];
    float *at[3];
    float *radii; /* of a curve */
    uint8_t (*colors)[4];
} sweep;

/* One run of the body. */
typedef struct pass {
    mm_listener listener;
    const sweep *all;
    const uint8_t *owners; /* for each lane, which of the shapes it works on */
    const double *numbers; /* and which point of that */
    mm_mask placed;        /* the lanes that have met their joint */
} pass;

static const shape *shape_of(const pass *p, size_t lane) {
    return &p->all->shapes[p->owners[lane]];
}

static size_t point_of(const pass *p, size_t lane) {
    return shape_of(p, lane)->first + (size_t)p->numbers[lane];
}

/* How many lanes, from this one on, work on the same shape. They have neighbouring points. */
static size_t stretch_at(const mm_interpreter *vm, const pass *p, size_t lane) {
    size_t end = p->owners[lane] == p->owners[vm->active.span - 1] ? vm->active.span : lane + 1;
    while (end < vm->active.span && p->owners[end] == p->owners[lane]) {
        end++;
    }
    return end - lane;
}

static void keep_curve_place(const mm_interpreter *vm, const pass *p, size_t lane) {
    const mm_affine matrix = mm_stack_matrix(&vm->stack, &vm->active, lane);
    const size_t point = point_of(p, lane);
    double scales = 0;
    for (int axis = 0; axis < 3; axis++) {
        p->all->at[axis][point] = matrix.row[axis][3];
        scales += mm_vector_length(mm_affine_column(&matrix, axis));
    }
    const double radius = shape_of(p, lane)->radius * scales / 3;
    p->all->radii[point] = radius <= FLT_MAX ? (float)radius : INFINITY;
}

static bool hear_joint(mm_interpreter *vm, mm_listener *self, size_t lane, const char *name) {
    pass *p = (pass *)self;
    const char *wanted = shape_of(p, lane)->joint;
    if (wanted && !(p->placed >> lane & 1) && strcmp(wanted, name) == 0) {
        p->placed |= mm_mask_of_lane(lane);
        keep_curve_place(vm, p, lane);
    }
    return true;
}

/* It goes along one row at a time. A curve is a single row. */
static void set_coordinates(mm_interpreter *vm, const pass *p) {
    double us[MM_MOST_LANES] = {0};
    double vs[MM_MOST_LANES] = {0};
    size_t row_count = 0;
    for (size_t lane = 0, count = 1; lane < vm->active.span; lane += count, count = 1) {
        if (vm->active.mask >> lane & 1) {
            const shape *own = shape_of(p, lane);
            const uint32_t row = (uint32_t)p->numbers[lane] / (own->columns + 1);
            const uint32_t column = (uint32_t)p->numbers[lane] % (own->columns + 1);
            const double v = row > 0 ? (double)row / own->rows : 0;
            count = stretch_at(vm, p, lane);
            count = count < own->columns + 1 - column ? count : own->columns + 1 - column;
            for (int i = 0; i < (int)count; i++) {
                (us + lane)[i] = ((double)column + i) / own->columns;
                (vs + lane)[i] = v;
            }
            row_count++;
        }
    }
    const mm_op *op = p->all->rounds.op;
    mm_set_numbers(vm, mm_result_of(vm, op), us);
    if (op->opcode == MM_OP_SURFACE && row_count == 1) {
        *mm_result_of(vm, op + 1) = mm_number_slot(vs[vm->active.span - 1]);
    } else if (op->opcode == MM_OP_SURFACE) {
        mm_set_numbers(vm, mm_result_of(vm, op + 1), vs);
    }
}

static void keep_colors(const mm_interpreter *vm, const pass *p, size_t lane, size_t count) {
    uint8_t(*colors)[4] = p->all->colors + point_of(p, lane);
    if (vm->stack.top->lane_paints->varies) {
        for (size_t i = 0; i < count; i++) {
            mm_color_bytes(mm_stack_paint(&vm->stack, lane + i)->color, colors[i]);
        }
        return;
    }
    uint8_t color[4];
    mm_color_bytes(mm_stack_paint(&vm->stack, lane)->color, color);
    for (size_t i = 0; i < count; i++) {
        memcpy(colors[i], color, sizeof color);
    }
}

static bool keep_points(mm_interpreter *vm, const pass *p) {
    float origins[3][MM_MOST_LANES];
    mm_matrices_origins(&vm->stack.top->matrices, mm_is_alone(vm), origins);
    for (size_t lane = 0, count = 1; lane < vm->active.span; lane += count, count = 1) {
        if (vm->active.mask >> lane & 1) {
            count = stretch_at(vm, p, lane);
            keep_colors(vm, p, lane, count);
            for (size_t axis = 0; axis < 3 && !p->all->radii; axis++) {
                memcpy(p->all->at[axis] + point_of(p, lane), &origins[axis][lane],
                       count * sizeof(float));
            }
        }
    }
    MM_EACH_LANE (lane, p->all->radii ? vm->active.mask & ~p->placed : 0) {
        if (shape_of(p, lane)->joint) {
            return mm_interpreter_fail(
                vm, "this curve follows the joint \"%s\", but its body names no such joint",
                shape_of(p, lane)->joint);
        }
        keep_curve_place(vm, p, lane);
    }
    return true;
}

static bool run_pass(mm_interpreter *vm, const sweep *all, const uint8_t *owners,
                     const double *numbers) {
    pass p = {{.joint = all->radii ? hear_joint : NULL}, all, owners, numbers, .placed = 0};
    const bool was_muted = vm->is_muted;
    set_coordinates(vm, &p);
    vm->is_muted = true;
    if (!mm_run_pushed_body(vm, all->rounds.op, &p.listener) || !keep_points(vm, &p)) {
        return false;
    }
    vm->is_muted = was_muted;
    mm_stack_cut(&vm->stack, vm->stack.depth - 1);
    return true;
}

static bool run_lane_group(mm_interpreter *vm, const mm_rounds *rounds, const double *numbers) {
    return run_pass(vm, (const sweep *)rounds, vm->group->parent_lanes, numbers);
}

/* Each active lane works on its own shape. */
static bool run_in_order(mm_interpreter *vm, const sweep *all) {
    uint8_t owners[MM_MOST_LANES];
    double numbers[MM_MOST_LANES];
    for (uint64_t round = 0;; round++) {
        mm_mask lanes = 0;
        for (size_t lane = 0; lane < vm->active.span; lane++) {
            owners[lane] = (uint8_t)lane;
            numbers[lane] = (double)round;
            lanes |= (mm_mask)(round < all->rounds.counts[lane]) << lane;
        }
        mm_set_mask(vm, lanes ? lanes : all->rounds.lanes);
        if (!lanes || !run_pass(vm, all, owners, numbers)) {
            return !lanes;
        }
    }
}

static bool read_shape(mm_interpreter *vm, const mm_slot *operands, size_t lane, shape *out) {
    const mm_op *op = vm->running;
    const bool is_surface = op->opcode == MM_OP_SURFACE;
    const double columns = floor(mm_slot_number(&operands[0], lane));
    const double second = mm_slot_number(&operands[1], lane);
    if (columns < 1 || (is_surface && second < 1)) {
        return mm_interpreter_fail(vm, is_surface ? "a surface needs at least 1 column and 1 row"
                                                  : "a curve needs at least 1 step");
    }
    if (second < 0) {
        return mm_interpreter_fail(vm, "a curve's radius must not be negative");
    }
    /* A curve has a ring of vertices for each point, and two more for its caps. */
    if (!mm_spend_vertices(vm, is_surface ? (columns + 1) * (floor(second) + 1)
                                          : (columns + 3) * (MM_TUBE_SIDES + 1))) {
        return false;
    }
    *out = (shape){(uint32_t)columns, is_surface ? (uint32_t)second : 0, .radius = second};
    if (op->count > 2) {
        out->joint = vm->program->strings.items[mm_handle_index(mm_slot_value(&operands[2], lane))];
    }
    return true;
}

static bool plan(mm_interpreter *vm, const mm_slot *operands, sweep *all, size_t *total) {
    MM_EACH_LANE (lane, vm->active.mask) {
        shape *own = &all->shapes[lane];
        if (!read_shape(vm, operands, lane, own)) {
            return false;
        }
        own->first = *total;
        all->rounds.counts[lane] = (own->columns + (uint64_t)1) * (own->rows + 1);
        *total += (size_t)all->rounds.counts[lane];
    }
    for (size_t axis = 0; axis < 3; axis++) {
        all->at[axis] = mm_scratch_array(vm, *total, sizeof(float));
    }
    all->colors = mm_scratch_array(vm, *total, sizeof *all->colors);
    all->radii =
        all->rounds.op->opcode == MM_OP_CURVE ? mm_scratch_array(vm, *total, sizeof(float)) : NULL;
    return !vm->failed;
}

static bool are_finite(const float *numbers, size_t count) {
    uint32_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        wrong |= fabsf(numbers[i]) <= FLT_MAX ? 0U : 1U;
    }
    return !wrong;
}

static bool build(mm_interpreter *vm, const sweep *all, size_t lane, mm_moving_mesh *out) {
    const shape *own = &all->shapes[lane];
    const size_t count = (size_t)all->rounds.counts[lane];
    const mm_points places = {
        {all->at[0] + own->first, all->at[1] + own->first, all->at[2] + own->first},
        (const uint8_t(*)[4])all->colors + own->first,
        all->radii ? all->radii + own->first : NULL};
    if (!are_finite(places.at[0], count) || !are_finite(places.at[1], count) ||
        !are_finite(places.at[2], count) || (places.radii && !are_finite(places.radii, count))) {
        return mm_interpreter_fail(vm, "%s", mm_matrix_not_finite);
    }
    uint8_t alphas = UINT8_MAX;
    for (size_t i = 0; i < count; i++) {
        alphas &= places.colors[i][3];
    }
    *out = (mm_moving_mesh){
        .has_clear_vertex = alphas < UINT8_MAX, {places.at[0], places.at[1], places.at[2]}, count};
    mm_arena *arena = mm_scratch_arena(vm);
    if (!(places.radii ? mm_build_curve(arena, &places, own->columns, &out->mesh)
                       : mm_build_surface(arena, &places, own->columns, own->rows, &out->mesh))) {
        return mm_fail_no_memory(vm);
    }
    const mm_affine matrix = mm_stack_matrix(&vm->stack, &vm->active, lane);
    if (!places.radii && mm_affine_determinant(&matrix) < 0) {
        mm_turn_inside_out(&out->mesh);
    }
    return true;
}

/* With no frame, the host may be baking a named mesh. */
static bool give_to_host(mm_interpreter *vm, const mm_op *op, const mm_mesh *mesh) {
    mm_operation *operation = vm->operations->operations[op->opcode];
    mm_call call = {vm, vm->host, (mm_opcode)op->opcode, .pc = op->pc, .mesh = mesh};
    vm->failed |= operation ? !operation(&call) : !mm_start_drawing(vm);
    return !vm->failed;
}

static bool finish(mm_interpreter *vm, const sweep *all) {
    mm_moving_mesh *meshes = mm_scratch_array(vm, vm->active.count, sizeof *meshes);
    mm_moving_mesh *next = meshes;
    MM_EACH_LANE (lane, vm->active.mask) {
        if (!meshes || !build(vm, all, lane, next++)) {
            return false;
        }
    }
    return vm->recorder ? mm_draw_meshes(vm, meshes)
                        : give_to_host(vm, all->rounds.op, &meshes->mesh);
}

bool mm_do_sweep(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, FLT_MAX);
    if (!operands) {
        return false;
    }
    /* Muted, it can matter only by setting a local, and that is an obstacle to lanes. */
    if (!vm->is_muted || vm->program->loops.items[op->immediate].obstacle != MM_NO_INDEX) {
        const bool counts_vary = mm_slots_tags(operands, 2) & MM_VARIES;
        sweep all = {.rounds = {op, run_lane_group, .lanes = vm->active.mask}};
        size_t total = 0;
        if (!plan(vm, operands, &all, &total) ||
            !(mm_gains_from_lanes(vm, op, (double)total, counts_vary)
                  ? mm_run_rounds_in_lanes(vm, &all.rounds)
                  : run_in_order(vm, &all))) {
            return false;
        }
        vm->running = op;
        if (!vm->is_muted && !finish(vm, &all)) {
            return false;
        }
    }
    vm->next = op->jump + 1;
    return true;
}

/* The `mesh` block while drawing. Its lanes run together, so their faces and points are noted in
 * one list, which is sorted out at its end. */
#include "vm/interpreter/meshes.h"

#include "vm/geometry/moving.h"
#include "vm/interpreter/bodies.h"
#include "vm/interpreter/commands.h"
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

enum {
    STEP_COST = 8,      /* in instructions, which are far quicker */
    CUTTING_SQUARE = 16 /* cutting up a face costs the square of its corners, over this */
};

/* A `face` or a `point`. */
typedef struct mm_mesh_step {
    const mm_op *op;
    uint32_t next;    /* of the same lane, or 0 */
    uint32_t texture; /* of a face */
    mm_vertex vertex; /* of a point */
    uint8_t lane;
    bool is_mirrored;
} mm_mesh_step;

/* One lane's steps. */
typedef struct outline {
    uint32_t first;
    size_t face_count;
    size_t corner_count;
} outline;

bool mm_spend_vertices(mm_interpreter *vm, double count) {
    if (!(count <= (double)vm->vertices_left)) {
        return mm_interpreter_fail_limit(vm, MM_LIMIT_VERTICES);
    }
    vm->vertices_left -= (uint64_t)count;
    /* However high the limit, a mesh's indices must fit in 31 bits. */
    return count <= INT32_MAX / 8 || mm_fail_no_memory(vm);
}

void mm_color_bytes(const float color[4], uint8_t bytes[4]) {
    for (size_t i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(mm_within_unit(color[i]) * 255 + 0.5);
    }
}

bool mm_draw_meshes(mm_interpreter *vm, const mm_moving_mesh *meshes) {
    static const mm_operands no_operands;
    const mm_affine identity = mm_affine_identity();
    mm_stack *stack = &vm->stack;
    if (!mm_stack_start_push(stack, vm->active.mask)) {
        return mm_fail_no_memory(vm);
    }
    vm->active.kernels->fill(&stack->top->matrices, &identity, vm->active.span);
    MM_EACH_LANE (lane, mm_stack_start_paint(stack, &vm->active, false)) {
        for (size_t i = 0; i < 4; i++) {
            stack->top->lane_paints->paints[lane].color[i] = 1;
        }
    }
    if (!mm_start_drawing(vm) || !mm_draw_shapes(vm, &no_operands, MM_NUMBER)) {
        return false;
    }
    vm->recorder->runs.items[vm->recorder->runs.count - 1].meshes = meshes;
    mm_stack_cut(stack, stack->depth - 1);
    return true;
}

static bool read_point(mm_interpreter *vm, const mm_slot *operands, mm_mesh_step *step) {
    const size_t count = step->op->count;
    const mm_affine matrix = mm_stack_matrix(&vm->stack, &vm->active, step->lane);
    const mm_vector normal =
        count > 3 ? mm_affine_normal(&matrix, mm_slots_vector(operands + 3, step->lane))
                  : (mm_vector){0};
    step->vertex = mm_vertex_make((mm_vector){0}, normal,
                                  count > 6 ? mm_slot_number(&operands[6], step->lane) : 0,
                                  count > 6 ? mm_slot_number(&operands[7], step->lane) : 0);
    step->is_mirrored = mm_affine_determinant(&matrix) < 0;
    mm_color_bytes(mm_stack_paint(&vm->stack, step->lane)->color, step->vertex.color);
    return mm_world_position(vm, step->lane, mm_slots_vector(operands, step->lane),
                             step->vertex.position);
}

bool mm_do_mesh_step(mm_interpreter *vm, const mm_op *op) {
    if (vm->is_muted) {
        return true;
    }
    if (!vm->recorder) {
        return mm_do_hosted(vm, op); /* the assembler is baking a named mesh */
    }
    if (!vm->is_in_mesh) {
        return mm_interpreter_fail(vm, "'%s' belongs between 'mesh' and 'end'",
                                   mm_opcode_describe((mm_opcode)op->opcode)->name);
    }
    const mm_slot *operands = mm_read_operands(vm, op, FLT_MAX);
    if (!operands || !mm_interpreter_spend(vm, STEP_COST * vm->active.count) ||
        !mm_spend_vertices(vm, op->opcode == MM_OP_POINT ? (double)vm->active.count : 0)) {
        return false;
    }
    MM_EACH_LANE (lane, vm->active.mask) {
        mm_mesh_step step = {op, .texture = MM_NO_INDEX, .lane = (uint8_t)lane};
        if (op->opcode == MM_OP_POINT) {
            if (!read_point(vm, operands, &step)) {
                return false;
            }
        } else if (op->count > 0 && mm_slot_value(operands, lane).kind == MM_TEXTURE) {
            step.texture = (uint32_t)mm_slot_number(operands, lane);
        }
        if (vm->mesh_steps.count == INT32_MAX / 8 || !mm_array_push(&vm->mesh_steps, step)) {
            return mm_fail_no_memory(vm);
        }
    }
    return true;
}

/* Links each lane's steps. A step's number is its index plus 1. */
static void sort_steps(mm_interpreter *vm, size_t first, outline outlines[MM_MOST_LANES]) {
    memset(outlines, 0, vm->active.span * sizeof *outlines);
    for (size_t i = vm->mesh_steps.count; i > first; i--) {
        mm_mesh_step *step = &vm->mesh_steps.items[i - 1];
        outline *own = &outlines[step->lane];
        step->next = own->first;
        own->first = (uint32_t)i;
        own->face_count += step->op->opcode == MM_OP_FACE;
        own->corner_count += step->op->opcode == MM_OP_POINT;
    }
}

static const mm_mesh_step *step_numbered(const mm_interpreter *vm, uint32_t number) {
    return number > 0 ? &vm->mesh_steps.items[number - 1] : NULL;
}

static bool refuse_step(mm_interpreter *vm, const mm_mesh_step *step, const char *why) {
    vm->running = step->op;
    return mm_interpreter_fail(vm, "%s", why);
}

/* Where a mesh's faces are gathered, for mm_build_faces(). */
typedef struct faces {
    mm_vertex *corners;
    float *points[3];
    uint32_t *sizes;
    MM_ARRAY(mm_mesh_part) parts; /* it has room already */
    size_t count;
    uint32_t corner_count;
} faces;

/* Neighbouring faces of one texture share a part. */
static void add_to_part(faces *out, uint32_t texture, uint32_t size) {
    mm_mesh_part *parts = out->parts.items;
    const size_t count = out->parts.count;
    if (count == 0 || parts[count - 1].texture != texture) {
        parts[count] = mm_mesh_plain_part();
        parts[count].first_index =
            count > 0 ? parts[count - 1].first_index + parts[count - 1].index_count : 0;
        parts[count].texture = texture;
        out->parts.count++;
    }
    parts[out->parts.count - 1].index_count += 3 * (size - 2);
}

/* Moves `step` from a face on to the next. Under a mirror the corners come clockwise, so they are
 * taken backwards to face outwards still. */
static bool gather_face(mm_interpreter *vm, const mm_mesh_step **step, faces *out) {
    const mm_mesh_step *face = *step;
    if (face->op->opcode != MM_OP_FACE) {
        return refuse_step(vm, face, "a point is a corner, so 'face' must come first");
    }
    mm_vertex *corners = out->corners + out->corner_count;
    uint32_t size = 0;
    for (*step = step_numbered(vm, face->next); *step && (*step)->op->opcode == MM_OP_POINT;
         *step = step_numbered(vm, (*step)->next)) {
        corners[size++] = (*step)->vertex;
        for (size_t axis = 0; axis < 3; axis++) {
            out->points[axis][out->corner_count] = (*step)->vertex.position[axis];
        }
        out->corner_count++;
    }
    if (size < 3) {
        return refuse_step(vm, face, "this face has fewer than three points");
    }
    for (uint32_t i = 0; step_numbered(vm, face->next)->is_mirrored && i < size / 2; i++) {
        const mm_vertex corner = corners[i];
        corners[i] = corners[size - 1 - i];
        corners[size - 1 - i] = corner;
    }
    out->sizes[out->count++] = size;
    add_to_part(out, face->texture, size);
    return mm_interpreter_spend(vm, (uint64_t)size * size / CUTTING_SQUARE);
}

static bool build_mesh(mm_interpreter *vm, const outline *own, mm_moving_mesh *out) {
    faces all = {mm_scratch_array(vm, own->corner_count, sizeof *all.corners),
                 .sizes = mm_scratch_array(vm, own->face_count, sizeof *all.sizes),
                 .parts.items = mm_scratch_array(vm, own->face_count, sizeof *all.parts.items)};
    for (size_t axis = 0; axis < 3; axis++) {
        all.points[axis] = mm_scratch_array(vm, own->corner_count, sizeof(float));
    }
    if (vm->failed) {
        return false;
    }
    for (const mm_mesh_step *step = step_numbered(vm, own->first); step;) {
        if (!gather_face(vm, &step, &all)) {
            return false;
        }
    }
    *out = (mm_moving_mesh){.points = {all.points[0], all.points[1], all.points[2]},
                            .point_count = all.corner_count};
    for (size_t i = 0; i < all.corner_count; i++) {
        out->has_clear_vertex |= all.corners[i].color[3] < UINT8_MAX;
    }
    if (!mm_build_faces(&vm->recorder->arena, all.corners, all.sizes, all.count, &out->mesh)) {
        return mm_fail_no_memory(vm);
    }
    out->mesh.parts.items = all.parts.items;
    out->mesh.parts.count = all.parts.count;
    return true;
}

static bool draw_steps(mm_interpreter *vm, size_t first) {
    outline outlines[MM_MOST_LANES];
    sort_steps(vm, first, outlines);
    mm_moving_mesh *meshes = mm_scratch_array(vm, vm->active.count, sizeof *meshes);
    mm_moving_mesh *next = meshes;
    MM_EACH_LANE (lane, vm->active.mask) {
        if (!meshes || !build_mesh(vm, &outlines[lane], next++)) {
            return false;
        }
    }
    return mm_draw_meshes(vm, meshes);
}

bool mm_do_mesh(mm_interpreter *vm, const mm_op *op) {
    const size_t first = vm->mesh_steps.count;
    const size_t width = vm->width;
    const bool was_in_mesh = vm->is_in_mesh;
    if (!vm->is_muted && !mm_start_drawing(vm)) {
        return false;
    }
    vm->width = 1; /* new lanes would put the points out of order */
    vm->is_in_mesh = true;
    if (!mm_run_pushed_body(vm, op, NULL)) {
        return false;
    }
    mm_stack_cut(&vm->stack, vm->stack.depth - 1);
    vm->is_in_mesh = was_in_mesh;
    vm->width = width;
    /* Even an empty mesh takes memory. */
    const bool drawn =
        vm->is_muted || (mm_spend_vertices(vm, (double)vm->active.count) && draw_steps(vm, first));
    vm->mesh_steps.count = first;
    return drawn;
}

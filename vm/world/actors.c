#include "vm/world/actors.h"

#include "vm/base/number.h"

#include <float.h>
#include <math.h>

static bool have_same_axes(const mm_affine *a, const mm_affine *b) {
    bool same = true;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            same &= a->row[row][column] == b->row[row][column];
        }
    }
    return same;
}

/* The last instruction of a handler that moves the matrix or calls a def, else the handler's end.
 */
static uint32_t last_move(const mm_program *program, uint32_t handler) {
    const mm_function *function = &program->functions.items[handler];
    const uint32_t end = function->first + function->length;
    for (uint32_t pc = end; pc-- > function->first;) {
        const mm_instruction *instruction = &program->code.items[pc];
        if ((mm_opcode_describe((mm_opcode)instruction->op)->effects & MM_EFFECT_MOVES) ||
            (instruction->op == MM_OP_CALL &&
             !program->functions.items[instruction->immediate].has_result)) {
            return pc;
        }
    }
    return end - 1;
}

static bool keep_pose(mm_world *world, mm_actor *actor, const mm_activation *done) {
    if (!mm_affine_is_finite(&done->matrix)) {
        return mm_world_fail_at(
            world, last_move(world->program, done->function),
            "the position or scale of this '%s' has grown too large to be finite",
            mm_actor_kind_name(world, actor));
    }
    const bool turned = !have_same_axes(&actor->pose, &done->matrix);
    const mm_affine pose = turned ? mm_affine_rigid(&done->matrix) : done->matrix;
    return mm_actor_place(world, actor, &pose);
}

bool mm_actor_run(mm_world *world, mm_actor *actor, mm_handler handler, uint64_t other) {
    mm_simulation *simulation = &world->simulation;
    const uint32_t function = world->program->kinds.items[actor->kind].handlers[handler];
    if (function == MM_NO_INDEX) {
        return true;
    }
    mm_activation activation = {
        .function = function, .self = actor->id, .other = other, .matrix = actor->pose};
    const size_t outer_index = simulation->running_index;
    simulation->running_index = (size_t)(actor - simulation->state.actors.items);
    actor->running = true;
    actor->level = (uint32_t)mm_interpreter_depth(simulation->vm);

    const bool ran = mm_interpreter_run(simulation->vm, &activation);

    actor = mm_simulation_find(simulation, activation.self);
    actor->running = false;
    simulation->running_index = outer_index;
    return ran && (!actor->alive || keep_pose(world, actor, &activation));
}

/* It has already coasted through this tick at its old velocity. What is added here puts it exactly
 * on the parabola, with the velocity that belongs there, so a rebound neither adds nor loses
 * energy. */
static bool apply_acceleration(mm_world *world, mm_actor *actor) {
    const mm_vector acceleration = world->acceleration;
    const double dt = mm_tick_time(1);
    for (int axis = 0; axis < 3; axis++) {
        actor->acceleration[axis] = (float)mm_vector_part(acceleration, axis);
    }
    if (!actor->alive || mm_vector_dot(acceleration, acceleration) == 0) {
        return true;
    }
    actor->velocity = mm_vector_add(actor->velocity, mm_vector_scale(acceleration, dt));
    return mm_actor_shift(world, actor, mm_vector_scale(acceleration, dt * dt / 2));
}

bool mm_actor_shift(mm_world *world, mm_actor *actor, mm_vector by) {
    const mm_vector to = mm_vector_add(mm_affine_origin(&actor->pose), by);
    if (!(fabs(to.x) <= FLT_MAX && fabs(to.y) <= FLT_MAX && fabs(to.z) <= FLT_MAX)) {
        const uint32_t pc = actor->velocity_pc != MM_NO_INDEX
                                ? actor->velocity_pc
                                : world->usage.kinds[actor->kind].body_pc;
        return mm_world_fail_at(
            world, pc,
            "the velocity of this '%s' has carried it too far for its position to be finite",
            mm_actor_kind_name(world, actor));
    }
    mm_affine_set_column(&actor->pose, 3, to);
    return actor->kind_entry == MM_NO_INDEX ||
           mm_world_check_memory(world,
                                 mm_simulation_track(&world->simulation, actor, &actor->pose));
}

bool mm_actor_tick(mm_world *world, mm_actor *actor) {
    mm_simulation *simulation = &world->simulation;
    const uint64_t id = actor->id;
    simulation->running_index = (size_t)(actor - simulation->state.actors.items);
    world->mover = id;
    world->acceleration = (mm_vector){0, 0, 0};
    world->move_from = mm_affine_origin(&actor->pose);
    const bool ran = mm_actor_run(world, actor, MM_ON_TICK, 0);
    world->mover = 0;
    actor = mm_simulation_find(simulation, id);
    actor->move = mm_vector_subtract(mm_affine_origin(&actor->pose), world->move_from);
    return ran && (!world->usage.accelerates || apply_acceleration(world, actor));
}

bool mm_actor_place(mm_world *world, mm_actor *actor, const mm_affine *pose) {
    if (actor->running) {
        mm_interpreter_set_matrix(world->simulation.vm, actor->level, pose);
    } else {
        actor->pose = *pose;
    }
    return mm_world_check_memory(world, mm_simulation_track(&world->simulation, actor, pose));
}

bool mm_actor_remove(mm_world *world, mm_actor *actor) {
    mm_simulation_remove_actor(&world->simulation, actor);
    actor->alive = false;
    world->simulation.state.live_count--;
    return actor->body_entry == MM_NO_INDEX ||
           mm_world_check_memory(world, mm_array_push(&world->bodies.departed, actor->body_entry));
}

bool mm_world_fail_at(const mm_world *world, uint32_t pc, const char *format, ...) {
    const mm_program *program = world->program;
    const mm_location where = pc == MM_NO_INDEX
                                  ? (mm_location){0}
                                  : mm_program_locate(program, program->places.items[pc]);
    va_list arguments;
    va_start(arguments, format);
    mm_report_vat(world->report, MM_SEVERITY_ERROR, where, format, arguments);
    va_end(arguments);
    return mm_report_at(world->report, MM_SEVERITY_NOTE, (mm_location){.file = NULL}, "at t = %s",
                        mm_number_short(mm_tick_time(world->simulation.state.tick)).text);
}

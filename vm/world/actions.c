#include "vm/world/actions.h"

#include "vm/base/number.h"
#include "vm/base/system.h"
#include "vm/maths/maths.h"
#include "vm/world/actors.h"
#include "vm/world/queries.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

enum {
    TOLERATED_DEAD = 8192, /* more than the living, before a tick stops to sweep */
    SHALLOW_SPAWNS = 64,   /* inside one another: too few to ask the system about its stack */
    SPAWN_COST = 8         /* in instructions, which are far quicker */
};

static mm_world *world_of(const mm_call *call) {
    const mm_simulation *simulation = call->host;
    return simulation->world;
}

static double *part_of(mm_vector *vector, uint32_t axis) {
    return axis == 0 ? &vector->x : axis == 1 ? &vector->y : &vector->z;
}

/* ---- set ---- */

static bool set_state(mm_call *call) {
    world_of(call)->simulation.state.globals.items[call->immediate] = call->operands[0];
    return true;
}

static bool set_position(const mm_call *call, mm_actor *actor, uint32_t axis, double to) {
    mm_world *world = world_of(call);
    mm_affine pose = mm_simulation_pose(&world->simulation, actor);
    const double from = pose.row[axis][3];
    pose.row[axis][3] = fabs(to) <= FLT_MAX ? (float)to : INFINITY;
    if (!mm_affine_is_finite(&pose)) {
        return mm_interpreter_fail(call->interpreter,
                                   "the position of this '%s' is too large to be finite",
                                   mm_actor_kind_name(world, actor));
    }
    const double shift = pose.row[axis][3] - from;
    if (actor->id == world->mover && fabs(shift) > actor->body.radius) {
        *part_of(&world->move_from, axis) += shift;
    }
    return mm_actor_place(world, actor, &pose);
}

static bool set_built_in_field(const mm_call *call, mm_actor *actor) {
    const mm_value value = call->operands[1];
    if (value.kind != MM_NUMBER) {
        return mm_interpreter_fail(call->interpreter, "'%s' must be a number, not %s",
                                   mm_program_field_name(world_of(call)->program, call->immediate),
                                   mm_kind_name(value.kind));
    }
    if (call->immediate < MM_FIELD_VX) {
        return set_position(call, actor, call->immediate - MM_FIELD_X, value.number);
    }
    *part_of(&actor->velocity, call->immediate - MM_FIELD_VX) = value.number;
    actor->velocity_pc = call->pc;
    return true;
}

static bool set_field(mm_call *call) {
    const mm_simulation *simulation = call->host;
    mm_actor *actor = mm_operand_actor(call, 0);
    if (actor && call->immediate < MM_FIELD_OWN) {
        return set_built_in_field(call, actor);
    }
    mm_value *field = actor ? mm_simulation_own_field(simulation, actor, call->immediate) : NULL;
    if (!field) {
        return mm_fail_field(call, actor);
    }
    *field = call->operands[1];
    actor->body_is_stale = simulation->usage->kinds[actor->kind].body_reads_fields;
    return true;
}

static bool set_body(mm_call *call) {
    mm_actor *actor = mm_simulation_find(call->host, call->self);
    const mm_body body = {call->operands[0].number,
                          call->count > 1 ? call->operands[1].number : INFINITY,
                          call->count > 2 ? call->operands[2].number : 0};
    if (!actor) {
        return mm_interpreter_fail(call->interpreter, "only an actor can have a body");
    }
    if (body.radius < 0 || body.mass < 0) {
        return mm_interpreter_fail(call->interpreter, "a body's %s must be 0 or more, not %s",
                                   body.radius < 0 ? "radius" : "mass",
                                   mm_number_short(body.radius < 0 ? body.radius : body.mass).text);
    }
    if (body.drag != actor->body.drag) {
        actor->damping = mm_exp(-body.drag * mm_tick_time(1));
    }
    actor->body = body;
    actor->body_is_stale = false;
    return true;
}

static bool accelerate(mm_call *call) {
    mm_world *world = world_of(call);
    if (call->self == 0 || call->self != world->mover) {
        return mm_interpreter_fail(call->interpreter,
                                   "'accelerate' works only in an actor's 'on tick'");
    }
    const mm_vector more = {call->operands[0].number, call->operands[1].number,
                            call->operands[2].number};
    world->acceleration = mm_vector_add(world->acceleration, more);
    mm_simulation_find(call->host, call->self)->velocity_pc = call->pc;
    return mm_vector_length(world->acceleration) <= FLT_MAX ||
           mm_interpreter_fail(call->interpreter, "this acceleration is too large");
}

/* ---- spawn and despawn ---- */

/* A spawn inside a spawn recurses in C, and the limit on that can be raised past any stack. */
static bool has_stack_left(mm_world *world) {
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    world->spawn_base = world->spawn_depth == 0 ? here : world->spawn_base;
    return world->spawn_depth < SHALLOW_SPAWNS ||
           world->spawn_base - here < mm_stack_limit() / 4 * 3;
}

static bool may_spawn(const mm_call *call) {
    mm_world *world = world_of(call);
    if (world->simulation.state.live_count >= world->limits.most[MM_LIMIT_ACTORS]) {
        return mm_interpreter_fail_limit(call->interpreter, MM_LIMIT_ACTORS);
    }
    if (world->spawn_depth >= world->limits.most[MM_LIMIT_SPAWNS]) {
        return mm_interpreter_fail_limit(call->interpreter, MM_LIMIT_SPAWNS);
    }
    if (!has_stack_left(world)) {
        return mm_interpreter_fail(call->interpreter,
                                   "%" PRIu64 " spawns inside one another fill the system's stack; "
                                   "raise that with `ulimit -s`, as well as --limit spawns=N",
                                   world->spawn_depth);
    }
    return mm_check_matrix(call) && mm_interpreter_spend(call->interpreter, SPAWN_COST);
}

/* The newcomer's `nearest` must find its parent where the parent's handler has moved it so far. */
static bool track_parent(const mm_call *call) {
    mm_world *world = world_of(call);
    const mm_actor *parent = mm_simulation_find(&world->simulation, call->self);
    if (!parent || parent->kind_entry == MM_NO_INDEX) {
        return true;
    }
    const mm_affine pose = mm_simulation_pose(&world->simulation, parent);
    return !mm_affine_is_finite(&pose) || mm_simulation_track(&world->simulation, parent, &pose);
}

/* NULL when memory runs out. */
static mm_actor *create(const mm_call *call) {
    mm_world *world = world_of(call);
    mm_state *state = &world->simulation.state;
    if (state->actors.count > 2 * state->live_count + world->spawn_depth + TOLERATED_DEAD) {
        mm_state_sweep(state, world->program);
    }
    const mm_affine pose = mm_affine_rigid(&call->matrix);
    mm_actor *actor = mm_state_add(state, world->program, call->immediate, &pose);
    if (!actor || !mm_simulation_add_actor(&world->simulation, actor) || !track_parent(call)) {
        return NULL;
    }
    for (size_t i = 0; i < call->count; i++) {
        state->fields.items[actor->first_field + i] = call->operands[i];
    }
    world->bodies.has_newcomers |= world->usage.kinds[actor->kind].body_pc != MM_NO_INDEX;
    return actor;
}

static bool spawn(mm_call *call) {
    mm_world *world = world_of(call);
    if (!may_spawn(call)) {
        return false;
    }
    mm_actor *actor = create(call);
    if (!actor) {
        return mm_world_check_memory(world, false);
    }
    const uint64_t id = actor->id;
    world->spawn_depth++;
    bool started = mm_actor_run(world, actor, MM_ON_START, 0);
    actor = mm_simulation_find_live(&world->simulation, id);
    started = started && (!actor || mm_actor_run(world, actor, MM_ON_BODY, 0));
    world->spawn_depth--;
    return started;
}

static bool despawn(mm_call *call) {
    mm_world *world = world_of(call);
    mm_actor *actor = call->count > 0 ? mm_operand_actor(call, 0)
                                      : mm_simulation_find(&world->simulation, call->self);
    if (!actor || !actor->alive) {
        return true;
    }
    if (actor->id == world->bodies.colliding[0] || actor->id == world->bodies.colliding[1]) {
        actor->doomed = true;
        return true;
    }
    return mm_actor_remove(world, actor);
}

static bool restart(mm_call *call) {
    world_of(call)->simulation.state.restarting = true;
    return true;
}

/* SplitMix64. */
static bool draw_random(mm_call *call) {
    mm_state *state = &world_of(call)->simulation.state;
    state->random += 0x9e3779b97f4a7c15U;
    call->result = mm_number_value(mm_unit_interval(mm_stir(state->random)));
    return true;
}

void mm_add_actions(mm_host *host) {
    host->operations[MM_OP_SET_STATE] = set_state;
    host->operations[MM_OP_SET_FIELD] = set_field;
    host->operations[MM_OP_BODY] = set_body;
    host->operations[MM_OP_ACCELERATE] = accelerate;
    host->operations[MM_OP_SPAWN] = spawn;
    host->operations[MM_OP_DESPAWN] = despawn;
    host->operations[MM_OP_RESTART] = restart;
    host->operations[MM_OP_RANDOM] = draw_random;
}

#include "vm/world/collide.h"

#include "vm/world/actors.h"

#include <float.h>

enum {
    LOOKAHEAD = 16, /* in pairs */
    ROUND_COST = 8  /* in instructions for each actor, of a round after the first */
};

/* ---- Keeping the octree up ---- */

static bool has_body(const mm_world *world, const mm_actor *actor) {
    return world->usage.kinds[actor->kind].body_pc != MM_NO_INDEX;
}

/* A float that is no smaller. */
static float round_up(double radius) {
    const double padded = radius * (1 + FLT_EPSILON) + FLT_MIN;
    return padded < FLT_MAX ? (float)padded : INFINITY;
}

static bool file_body(mm_octree *tree, mm_actor *actor) {
    const mm_sphere sphere = mm_sphere_at(&actor->pose, round_up(actor->body.radius));
    return actor->body_entry == MM_NO_INDEX
               ? mm_octree_add(tree, actor->id, &sphere, &actor->body_entry)
               : mm_octree_move(tree, actor->body_entry, &sphere);
}

static void drop_departed(mm_bodies *bodies) {
    while (bodies->departed.count > 0) {
        mm_octree_remove(&bodies->tree, bodies->departed.items[--bodies->departed.count]);
    }
}

bool mm_world_index_bodies(mm_world *world) {
    const mm_state *state = &world->simulation.state;
    mm_octree_clear(&world->bodies.tree);
    world->bodies.departed.count = 0;
    for (size_t i = 0; i < state->actors.count; i++) {
        mm_actor *actor = &state->actors.items[i];
        actor->body_entry = MM_NO_INDEX;
        if (has_body(world, actor) && !file_body(&world->bodies.tree, actor)) {
            return false;
        }
    }
    return true;
}

/* Reads each body that has not been read since `settled_id` was the newest, and files them all. */
static bool update_bodies(mm_world *world, uint64_t settled_id) {
    const mm_state *state = &world->simulation.state;
    mm_cursor cursor = {0};
    for (mm_actor *actor; (actor = mm_state_next(state, &cursor));) {
        const mm_kind_usage *kind = &world->usage.kinds[actor->kind];
        if (kind->body_pc == MM_NO_INDEX) {
            continue;
        }
        if (actor->id > settled_id && (actor->body_is_stale || !kind->body_is_steady)) {
            if (!mm_actor_run(world, actor, MM_ON_BODY, 0)) {
                return false;
            }
            world->simulation.running_index = cursor.index;
            actor = mm_simulation_find_live(&world->simulation, cursor.id);
        }
        if (actor && !file_body(&world->bodies.tree, actor)) {
            return mm_world_check_memory(world, false);
        }
    }
    drop_departed(&world->bodies);
    return true;
}

void mm_bodies_free(mm_bodies *bodies) {
    mm_octree_free(&bodies->tree);
    mm_overlaps_free(&bodies->overlaps);
    free(bodies->departed.items);
}

/* ---- One pair ---- */

static mm_vector motion_of(const mm_actor *actor) {
    return mm_vector_add(actor->velocity, mm_vector_scale(actor->move, MM_TICKS_PER_SECOND));
}

/* How much of the change in their relative speed falls to the first of two masses. */
static double share(double mass, double other_mass) {
    return isinf(mass) ? 0 : 1 / (1 + mass / other_mass);
}

/* Adds `change` to the velocity of b less that of a, and keeps their momentum. */
static void push_apart(mm_actor *a, mm_actor *b, mm_vector change) {
    a->velocity =
        mm_vector_subtract(a->velocity, mm_vector_scale(change, share(a->body.mass, b->body.mass)));
    b->velocity =
        mm_vector_add(b->velocity, mm_vector_scale(change, share(b->body.mass, a->body.mass)));
}

static bool accelerates(const mm_actor *actor) {
    return actor->acceleration[0] != 0 || actor->acceleration[1] != 0 ||
           actor->acceleration[2] != 0;
}

/* How far two bodies under `accelerate` overlapped before this tick. Above 0, one leans on the
 * other. */
static double leaning_depth(const mm_actor *a, const mm_actor *b, mm_vector apart) {
    if (!accelerates(a) && !accelerates(b)) {
        return 0;
    }
    const mm_vector closer =
        mm_vector_scale(mm_vector_subtract(motion_of(a), motion_of(b)), mm_tick_time(1));
    return a->body.radius + b->body.radius - mm_vector_length(mm_vector_add(apart, closer));
}

/* Whether two bodies collide. If so, they rebound; but in a stack, rebounds would hand all the
 * weight to the lowest, so bodies that lean only stop converging. `parting` is then the shift of b
 * from a that undoes their overlap. */
static bool strike(mm_actor *a, mm_actor *b, mm_vector *parting) {
    const mm_vector apart =
        mm_vector_subtract(mm_affine_origin(&b->pose), mm_affine_origin(&a->pose));
    const double squared_distance = mm_vector_dot(apart, apart);
    const double reach = a->body.radius + b->body.radius;
    const double closing = mm_vector_dot(mm_vector_subtract(motion_of(a), motion_of(b)), apart);
    if (!(squared_distance < reach * reach && closing > 0)) {
        return false;
    }
    if (a->body.mass > 0 && b->body.mass > 0) {
        const double depth = leaning_depth(a, b, apart);
        push_apart(a, b, mm_vector_scale(apart, (depth > 0 ? 1 : 2) * closing / squared_distance));
        if (depth > 0) {
            *parting = mm_vector_scale(apart, depth / sqrt(squared_distance));
        }
    }
    return true;
}

static mm_vector acceleration_of(const mm_actor *actor) {
    return (mm_vector){actor->acceleration[0], actor->acceleration[1], actor->acceleration[2]};
}

/* The one on top gives way, since the other may have nowhere to go. */
static bool separate(mm_world *world, mm_actor *a, mm_actor *b, mm_vector parting) {
    const bool b_is_on_top =
        mm_vector_dot(mm_vector_add(acceleration_of(a), acceleration_of(b)), parting) < 0;
    if (!isinf(b->body.mass) && (b_is_on_top || isinf(a->body.mass))) {
        return mm_actor_shift(world, b, parting);
    }
    return isinf(a->body.mass) || mm_actor_shift(world, a, mm_vector_scale(parting, -1));
}

/* Neither can die while they are colliding, so both are still to be found. */
static bool run_handlers(mm_world *world, uint64_t lower, uint64_t higher) {
    const uint64_t pair[2] = {lower, higher};
    bool ran = true;
    world->bodies.colliding[0] = lower;
    world->bodies.colliding[1] = higher;
    for (int i = 0; ran && i < 2; i++) {
        ran = mm_actor_run(world, mm_simulation_find(&world->simulation, pair[i]), MM_ON_COLLIDE,
                           pair[1 - i]);
    }
    world->bodies.colliding[0] = world->bodies.colliding[1] = 0;
    for (int i = 0; ran && i < 2; i++) {
        mm_actor *actor = mm_simulation_find(&world->simulation, pair[i]);
        ran = !actor->doomed || mm_actor_remove(world, actor);
    }
    return ran;
}

static bool collide_pair(mm_world *world, mm_pair pair) {
    mm_actor *a = mm_simulation_find_live(&world->simulation, pair.lower);
    mm_actor *b = mm_simulation_find_live(&world->simulation, pair.higher);
    mm_vector parting = {0, 0, 0};
    if (!a || !b || !strike(a, b, &parting)) {
        return true;
    }
    if (mm_vector_dot(parting, parting) > 0 && !separate(world, a, b, parting)) {
        return false;
    }
    return run_handlers(world, pair.lower, pair.higher);
}

/* ---- All pairs ---- */

/* Actors are far apart in memory, and it is quicker to ask for many at once. */
static void prefetch_pairs(const mm_world *world, size_t first) {
    const mm_overlaps *overlaps = &world->bodies.overlaps;
    for (size_t i = first; i < first + LOOKAHEAD && i < overlaps->pairs.count; i++) {
        const mm_pair pair = mm_overlaps_pair(overlaps, i);
        const uint64_t ids[2] = {pair.lower, pair.higher};
        for (int side = 0; side < 2; side++) {
            const mm_actor *actor = mm_state_find(&world->simulation.state, ids[side]);
            if (actor) {
                __builtin_prefetch(&actor->velocity);
                __builtin_prefetch(&actor->move.z);
            }
        }
    }
}

static bool collide_listed(mm_world *world) {
    const mm_overlaps *overlaps = &world->bodies.overlaps;
    for (size_t i = 0; i < overlaps->pairs.count; i++) {
        if (overlaps->is_listed && i % LOOKAHEAD == 0) {
            prefetch_pairs(world, i);
        }
        if (!collide_pair(world, mm_overlaps_pair(overlaps, i))) {
            return false;
        }
    }
    return true;
}

static bool collide_one_by_one(mm_world *world) {
    mm_cursor cursor = {0};
    for (const mm_actor *actor; (actor = mm_state_next(&world->simulation.state, &cursor));) {
        world->simulation.running_index = cursor.index;
        if (actor->body_entry != MM_NO_INDEX &&
            !(mm_world_check_memory(
                  world, mm_overlaps_list_one(&world->bodies.overlaps, actor->body_entry)) &&
              collide_listed(world))) {
            return false;
        }
    }
    return true;
}

/* The limit is met at the `body` line of one that is in a pair, if any is. */
static bool fail_limit(mm_world *world) {
    const mm_overlaps *overlaps = &world->bodies.overlaps;
    if (overlaps->pairs.count == 0) {
        return mm_interpreter_fail_limit(world->simulation.vm, MM_LIMIT_INSTRUCTIONS);
    }
    const mm_actor *culprit =
        mm_simulation_find(&world->simulation, mm_overlaps_pair(overlaps, 0).lower);
    return mm_world_fail_at(world, world->usage.kinds[culprit->kind].body_pc,
                            "so many bodies overlap that their pairs go %s",
                            mm_limit_message(&world->limits, MM_LIMIT_INSTRUCTIONS).text);
}

/* The pairs that have an actor newer than `settled_id`. */
static bool collide_round(mm_world *world, uint64_t settled_id) {
    mm_interpreter *vm = world->simulation.vm;
    mm_overlaps *overlaps = &world->bodies.overlaps;
    const uint64_t limit = world->limits.most[MM_LIMIT_INSTRUCTIONS];
    const uint64_t spent = mm_interpreter_spent(vm);
    const mm_overlap_request request = {.newest_id = world->simulation.state.newest_id,
                                        .settled_id = settled_id,
                                        .most_work = spent < limit ? limit - spent : 0};
    if (!mm_overlaps_find(overlaps, &world->bodies.tree, request)) {
        return mm_world_check_memory(world, false);
    }
    if (overlaps->work > request.most_work) {
        return fail_limit(world);
    }
    return mm_interpreter_spend(vm, overlaps->work) &&
           (overlaps->is_listed ? collide_listed(world) : collide_one_by_one(world));
}

/* A body that is spawned in `on collide` can collide in the same tick, in a further round. */
bool mm_world_collide(mm_world *world) {
    const mm_state *state = &world->simulation.state;
    for (uint64_t settled_id = 0;;) {
        if (!update_bodies(world, settled_id)) {
            return false;
        }
        const uint64_t newest_id = state->newest_id;
        world->bodies.has_newcomers = false;
        if (!collide_round(world, settled_id)) {
            return false;
        }
        drop_departed(&world->bodies);
        if (!world->bodies.has_newcomers) {
            return true;
        }
        mm_state_sweep(&world->simulation.state, world->program);
        if (!mm_interpreter_spend(world->simulation.vm, ROUND_COST * state->actors.count)) {
            return false;
        }
        settled_id = newest_id;
    }
}

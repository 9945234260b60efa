#include "vm/world/previous_frame.h"

#include "vm/base/number.h"
#include "vm/base/spelling.h"
#include "vm/world/actors.h"
#include "vm/world/queries.h"

#include <string.h>

enum {
    RAYS_BEFORE_SORTING = 8,
    TEST_COST = 4 /* in instructions */
};

bool mm_previous_frame_open(mm_world *world) {
    mm_previous_frame *previous = &world->previous;
    previous->simulation =
        (mm_simulation){.world = world, .program = world->program, .usage = &world->usage};
    previous->frame = mm_frame_new();
    previous->raycaster = mm_raycaster_new();
    return previous->frame && previous->raycaster &&
           mm_simulation_open(&previous->simulation, &world->limits, &world->host);
}

bool mm_previous_frame_remember(mm_world *world) {
    mm_previous_frame *previous = &world->previous;
    previous->is_drawn = false;
    previous->has_past = mm_state_copy(&previous->simulation.state, &world->simulation.state);
    return previous->has_past;
}

void mm_previous_frame_free(mm_previous_frame *previous) {
    mm_simulation_free(&previous->simulation);
    mm_frame_free(previous->frame);
    mm_raycaster_free(previous->raycaster);
}

static bool draw_past(mm_world *world) {
    mm_previous_frame *previous = &world->previous;
    mm_simulation *past = &previous->simulation;
    if (previous->is_drawn) {
        return true;
    }
    if (!mm_world_check_memory(world, mm_raycaster_sort(previous->raycaster, NULL) &&
                                          mm_simulation_index(past))) {
        return false;
    }
    past->supply = world->simulation.supply;
    past->supply.fixed = past->fixed;
    mm_world_fix_variables(world, past, past->state.tick);
    mm_interpreter_begin(past->vm, mm_tick_time(past->state.tick), world->report);
    previous->rays = 0;
    previous->is_drawn = mm_interpreter_draw(past->vm, previous->frame);
    if (world->was_interrupted) {
        return false;
    }
    return previous->is_drawn ||
           mm_interpreter_fail(world->simulation.vm,
                               "this looks at the last tick's frame, which could not be drawn");
}

/* ---- pick() and pickDistance() ---- */

static bool cast(const mm_call *call, double reach, mm_hit *hit) {
    mm_world *world = ((const mm_simulation *)call->host)->world;
    mm_previous_frame *previous = &world->previous;
    *hit = (mm_hit){.distance = reach};
    if (!previous->has_past) {
        return true;
    }
    if (!mm_check_matrix(call) || !draw_past(world)) {
        return false;
    }
    const mm_ray ray = {.origin = mm_affine_origin(&call->matrix),
                        .direction = mm_affine_ahead(&call->matrix),
                        .reach = reach,
                        .ignored = call->self};
    const bool ready = previous->rays++ != RAYS_BEFORE_SORTING ||
                       mm_raycaster_sort(previous->raycaster, previous->frame);
    return mm_world_check_memory(
               world, ready && mm_cast_ray(previous->raycaster, previous->frame, &ray, hit)) &&
           mm_interpreter_spend(call->interpreter, hit->tests * TEST_COST);
}

static bool pick(mm_call *call) {
    const mm_simulation *simulation = call->host;
    mm_hit hit;
    if (!cast(call, INFINITY, &hit)) {
        return false;
    }
    call->result = mm_simulation_resolve(simulation, mm_handle_value(MM_ACTOR, hit.actor));
    return true;
}

static bool pick_distance(mm_call *call) {
    const double reach = call->operands[0].number;
    if (!(reach >= 0)) {
        return mm_interpreter_fail(call->interpreter,
                                   "pickDistance needs a distance of 0 or more, not %s",
                                   mm_number_short(reach).text);
    }
    mm_hit hit;
    if (!cast(call, reach, &hit)) {
        return false;
    }
    call->result = mm_number_value(hit.distance);
    return true;
}

/* ---- atPointer ---- */

static bool go_to_pointer(mm_call *call) {
    mm_world *world = ((const mm_simulation *)call->host)->world;
    if (!world->previous.has_past) {
        return true;
    }
    if (!draw_past(world)) {
        return false;
    }
    const mm_scene_command *camera = world->previous.frame->camera;
    if (!camera) {
        return mm_interpreter_fail(
            call->interpreter,
            "`atPointer` needs a `camera` or an `orthoCamera`, and the last frame had none");
    }
    const mm_view *view = &camera->view;
    const mm_controls *controls = &world->simulation.state.controls;
    const double x = controls->pointer[0];
    const double y = controls->pointer[1];
    mm_affine turned = view->matrix;
    mm_affine_set_column(&turned, 2,
                         mm_vector_scale(mm_view_ray(view, controls->aspect, x, y), -1));
    mm_affine_set_column(&turned, 3, mm_view_ray_start(view, controls->aspect, x, y));
    if (!mm_affine_is_finite(&turned)) {
        return mm_interpreter_fail(call->interpreter, "the pointer is too far from the screen");
    }
    call->matrix = mm_affine_rigid(&turned);
    return true;
}

/* ---- at A, "JOINT" ---- */

/* Actors are drawn in id order, so their joints come in that order too. */
static size_t first_joint_from(const mm_frame *frame, uint64_t id) {
    size_t low = 0;
    size_t high = frame->joint_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (mm_frame_joint(frame, middle)->actor < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool find_joint(mm_call *call, const mm_world *world, const mm_actor *actor) {
    const mm_frame *frame = world->previous.frame;
    const char *name = mm_program_handle_name(world->program, call->operands[1]);
    const size_t first = first_joint_from(frame, actor->id);
    const size_t end = first_joint_from(frame, actor->id + 1);
    for (size_t i = first; i < end; i++) {
        const mm_joint *joint = mm_frame_joint(frame, i);
        if (strcmp(joint->name, name) == 0) {
            call->matrix = joint->matrix;
            return mm_interpreter_spend(call->interpreter, i - first);
        }
    }
    mm_spelling spelling = mm_spelling_of(name, strlen(name));
    for (size_t i = first; i < end; i++) {
        mm_spelling_consider(&spelling, mm_frame_joint(frame, i)->name);
    }
    if (spelling.nearest) {
        return mm_interpreter_fail(call->interpreter,
                                   "this '%s' drew no joint '%s'; did you mean '%s'?",
                                   mm_actor_kind_name(world, actor), name, spelling.nearest);
    }
    return mm_interpreter_fail(call->interpreter, "this '%s' drew no joint '%s'",
                               mm_actor_kind_name(world, actor), name);
}

static bool go_to_joint(mm_call *call) {
    const mm_simulation *simulation = call->host;
    mm_world *world = simulation->world;
    const mm_actor *actor = mm_operand_actor(call, 0);
    if (!actor) {
        return mm_fail_at_none(call);
    }
    /* One that is too new to have been drawn has all its joints at its pose. */
    if (!world->previous.has_past || actor->id > world->previous.simulation.state.newest_id) {
        call->matrix = mm_simulation_pose(simulation, actor);
        return true;
    }
    return draw_past(world) && find_joint(call, world, actor);
}

void mm_add_picking(mm_host *host) {
    host->operations[MM_OP_PICK] = pick;
    host->operations[MM_OP_PICK_DISTANCE] = pick_distance;
    host->operations[MM_OP_AT_POINTER] = go_to_pointer;
    host->operations[MM_OP_AT_JOINT] = go_to_joint;
}

#include "vm/world/world.h"

#include "vm/base/system.h"
#include "vm/world/actions.h"
#include "vm/world/collide.h"
#include "vm/world/previous_frame.h"
#include "vm/world/queries.h"

static void print_line(void *host, const char *line) {
    const mm_simulation *simulation = host;
    const mm_world *world = simulation->world;
    if (world->print && simulation == &world->simulation && !world->is_muted &&
        !world->is_repeating) {
        world->print(line, world->print_user);
    }
}

static bool open_world(mm_world *world) {
    const size_t variable_count = world->program->variables.count;
    world->initial = calloc(variable_count + 1, sizeof *world->initial);
    world->warned = calloc(variable_count + 1, sizeof *world->warned);
    world->frame = mm_frame_new();
    if (!world->initial || !world->warned || !world->frame ||
        !mm_find_program_usage(&world->usage, world->program)) {
        return false;
    }
    for (size_t i = 0; i < variable_count; i++) {
        world->initial[i] = NAN;
    }
    world->host.print = print_line;
    mm_add_queries(&world->host);
    mm_add_actions(&world->host);
    mm_add_picking(&world->host);
    world->simulation = (mm_simulation){.world = world,
                                        .program = world->program,
                                        .usage = &world->usage,
                                        .supply = {.warned = world->warned}};
    return mm_simulation_open(&world->simulation, &world->limits, &world->host) &&
           (!world->usage.looks_back || mm_previous_frame_open(world));
}

mm_world *mm_world_new(const mm_program *program, uint64_t seed, const mm_limits *limits) {
    mm_world *world = malloc(sizeof *world);
    if (!world) {
        return NULL;
    }
    *world = (mm_world){.program = program, .limits = mm_limits_or_defaults(limits), .seed = seed};
    if (!open_world(world)) {
        mm_world_free(world);
        return NULL;
    }
    return world;
}

void mm_world_free(mm_world *world) {
    if (!world) {
        return;
    }
    mm_simulation_free(&world->simulation);
    mm_previous_frame_free(&world->previous);
    mm_bodies_free(&world->bodies);
    mm_history_free(&world->history);
    mm_frame_free(world->frame);
    mm_program_usage_free(&world->usage);
    mm_retention_free(&world->retention);
    mm_edits_forget(&world->edits, 0, UINT64_MAX);
    free(world->edits.items);
    free(world->events.items);
    free(world->initial);
    free(world->warned);
    free(world);
}

void mm_world_set_eval(mm_world *world, mm_eval_function *eval, void *user) {
    mm_supply *supply = &world->simulation.supply;
    if (supply->eval != eval || supply->user != user) {
        supply->eval = eval;
        supply->user = user;
        mm_world_rewrite(world, 0);
    }
}

void mm_world_set_print(mm_world *world, mm_print_function *print, void *user) {
    world->print = print;
    world->print_user = user;
}

static bool may_go_on(size_t done, size_t total, void *user) {
    mm_world *world = user;
    world->was_interrupted = !mm_progress_step(&world->progress, done, total);
    return !world->was_interrupted;
}

void mm_world_set_progress(mm_world *world, mm_progress progress) {
    const mm_progress watched = {may_go_on, world};
    world->progress = progress;
    mm_interpreter_set_progress(world->simulation.vm, watched);
    if (world->usage.looks_back) {
        mm_interpreter_set_progress(world->previous.simulation.vm, watched);
    }
}

mm_progress mm_world_progress(const mm_world *world) {
    return world->progress;
}

bool mm_world_was_interrupted(const mm_world *world) {
    return world->was_interrupted;
}

void mm_world_mute(mm_world *world, bool muted) {
    world->is_muted = muted;
}

void mm_world_set_threads(mm_world *world, int count) {
    world->tuning.threads = count > 0 ? count : mm_processor_count();
}

void mm_world_tune(mm_world *world, const mm_tuning *tuning) {
    world->tuning = *tuning;
}

mm_tuning mm_world_tuning(const mm_world *world) {
    return world->tuning;
}

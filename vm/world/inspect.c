/* Reading a world from outside. */
#include "vm/world/world.h"

#include <float.h>
#include <string.h>

const mm_program *mm_world_program(const mm_world *world) {
    return world->program;
}

uint64_t mm_world_ticks(const mm_world *world) {
    return mm_world_runs_ticks(world) ? world->simulation.state.tick : 0;
}

/* ---- State and actors ---- */

static double as_number(const mm_world *world, mm_value value) {
    value = mm_simulation_resolve(&world->simulation, value);
    const bool is_plain =
        value.kind == MM_NUMBER || value.kind == MM_NONE || value.kind == MM_ACTOR;
    return is_plain ? value.number : NAN;
}

mm_value mm_world_state_at(const mm_world *world, uint32_t state) {
    return mm_simulation_resolve(&world->simulation, world->simulation.state.globals.items[state]);
}

uint32_t mm_program_array_size(const mm_program *program, uint32_t state) {
    const char *name = program->states.items[state];
    uint32_t end = state;
    while (strchr(name, '[') && end < program->states.count &&
           strcmp(program->states.items[end], name) == 0) {
        end++;
    }
    return end - state;
}

/* An array's elements are all called "NAME[]", and a host asks for one as "NAME[3]". */
uint32_t mm_world_find_state(const mm_world *world, const char *name) {
    const mm_program *program = world->program;
    const char *bracket = strchr(name, '[');
    const size_t length = strcspn(name, "[") + 1;
    for (uint32_t i = 0; i < program->states.count; i++) {
        if (strncmp(program->states.items[i], name, length) != 0) {
            continue;
        }
        if (!bracket) {
            return i;
        }
        char *end = NULL;
        const unsigned long index = strtoul(bracket + 1, &end, 10);
        const bool is_element =
            end > bracket + 1 && strcmp(end, "]") == 0 && index < program->states.count - i &&
            strcmp(program->states.items[i + index], program->states.items[i]) == 0;
        return is_element ? i + (uint32_t)index : MM_NO_INDEX;
    }
    return MM_NO_INDEX;
}

double mm_world_state(const mm_world *world, const char *name) {
    const uint32_t state = mm_world_find_state(world, name);
    return state == MM_NO_INDEX ? NAN
                                : as_number(world, world->simulation.state.globals.items[state]);
}

size_t mm_world_actor_count(const mm_world *world) {
    return world->simulation.state.actors.count;
}

uint64_t mm_world_actor_id(const mm_world *world, size_t index) {
    return index < mm_world_actor_count(world) ? world->simulation.state.actors.items[index].id : 0;
}

mm_actor_view mm_world_actor_at(const mm_world *world, size_t index) {
    const mm_actor *actor = &world->simulation.state.actors.items[index];
    return (mm_actor_view){.id = actor->id,
                           .kind = &world->program->kinds.items[actor->kind],
                           .pose = actor->pose,
                           .velocity = actor->velocity,
                           .has_body = world->usage.kinds[actor->kind].body_pc != MM_NO_INDEX,
                           .body = actor->body};
}

mm_value mm_world_field_at(const mm_world *world, size_t index, uint32_t slot) {
    const mm_state *state = &world->simulation.state;
    return mm_simulation_resolve(
        &world->simulation, state->fields.items[state->actors.items[index].first_field + slot]);
}

const char *mm_world_actor_kind(const mm_world *world, uint64_t id) {
    const mm_actor *actor = mm_simulation_find_live(&world->simulation, id);
    return actor ? world->program->kinds.items[actor->kind].name : NULL;
}

bool mm_world_actor_matrix(const mm_world *world, uint64_t id, float out[16]) {
    const mm_actor *actor = mm_simulation_find_live(&world->simulation, id);
    if (actor) {
        mm_affine_to_columns(&actor->pose, out);
    }
    return actor != NULL;
}

uint32_t mm_world_find_field(const mm_world *world, const mm_actor *actor, const char *name) {
    const mm_actor_kind *kind = &world->program->kinds.items[actor->kind];
    for (uint32_t slot = 0; slot < kind->field_count; slot++) {
        if (strcmp(mm_program_field_name(world->program, kind->fields[slot]), name) == 0) {
            return kind->fields[slot];
        }
    }
    for (uint32_t field = MM_FIELD_X; field < MM_FIELD_OWN; field++) {
        if (strcmp(mm_program_field_name(world->program, field), name) == 0) {
            return field;
        }
    }
    return MM_NO_INDEX;
}

double mm_world_actor_field(const mm_world *world, uint64_t id, const char *name) {
    const mm_simulation *simulation = &world->simulation;
    const mm_actor *actor = mm_simulation_find_live(simulation, id);
    const uint32_t field = actor ? mm_world_find_field(world, actor, name) : MM_NO_INDEX;
    if (field == MM_NO_INDEX) {
        return NAN;
    }
    return field < MM_FIELD_OWN
               ? mm_simulation_measure(simulation, actor, (mm_field)field)
               : as_number(world, *mm_simulation_own_field(simulation, actor, field));
}

/* ---- Cells ---- */

static void visit_node(const mm_octree *tree, uint32_t index, int depth, mm_cell_visitor *visit,
                       void *user) {
    const mm_octree_node *node = &tree->nodes.items[index];
    mm_cell cell = {.depth = depth,
                    .actors = node->count,
                    .is_leaf = mm_octree_node_is_leaf(node) || node->scale == MM_SMALLEST_SCALE};
    for (int axis = 0; axis < 3; axis++) {
        cell.low[axis] = (float)fmax(node->low[axis], -FLT_MAX);
        cell.high[axis] = (float)fmin(node->high[axis], FLT_MAX);
    }
    visit(&cell, user);
    for (int octant = 0; !cell.is_leaf && octant < 8; octant++) {
        if (node->children[octant] != MM_NO_INDEX) {
            visit_node(tree, node->children[octant], depth + 1, visit, user);
        }
    }
}

static void visit_tree(const mm_octree *tree, mm_cell_visitor *visit, void *user) {
    if (!mm_octree_is_empty(tree)) {
        visit_node(tree, 0, 0, visit, user);
    }
}

void mm_world_cells(const mm_world *world, mm_cell_visitor *visit, void *user) {
    visit_tree(&world->bodies.tree, visit, user);
    for (size_t kind = 0; kind < world->program->kinds.count; kind++) {
        if (world->usage.kinds[kind].body_pc == MM_NO_INDEX) {
            visit_tree(&world->simulation.kind_indexes[kind].places, visit, user);
        }
    }
}

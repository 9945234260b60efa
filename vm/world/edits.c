#include "vm/world/edits.h"

#include "vm/world/tick.h"

#include <inttypes.h>
#include <math.h>

static size_t first_edit_from(const mm_edits *edits, uint64_t tick) {
    size_t low = 0;
    size_t high = edits->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (edits->items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void mm_edits_forget(mm_edits *edits, uint64_t first, uint64_t end) {
    const size_t from = first_edit_from(edits, first);
    const size_t to = first_edit_from(edits, end);
    for (size_t i = from; i < to; i++) {
        free(edits->items[i].spawn);
    }
    if (from < to) {
        memmove(edits->items + from, edits->items + to, (edits->count - to) * sizeof(mm_edit));
        edits->count -= to - from;
    }
}

/* Input that came later may have changed the past, so that a replay no longer has the actor. */
static bool still_applies(const mm_world *world, const mm_edit *edit) {
    const mm_actor *actor = mm_simulation_find_live(&world->simulation, edit->actor);
    const bool sets_own_field = edit->op == MM_OP_SET_FIELD && edit->immediate >= MM_FIELD_OWN;
    return edit->actor == 0 ||
           (actor && (!sets_own_field ||
                      mm_simulation_own_field(&world->simulation, actor, edit->immediate)));
}

static bool run_edit(mm_world *world, const mm_edit *edit, bool is_replay, mm_report *report) {
    const mm_value operands[] = {mm_handle_value(MM_ACTOR, edit->actor),
                                 mm_number_value(edit->value)};
    mm_call call = {.interpreter = world->simulation.vm,
                    .host = &world->simulation,
                    .op = edit->op,
                    .immediate = edit->immediate,
                    .count = edit->op == MM_OP_SET_FIELD ? 2 : 1,
                    .operands = edit->op == MM_OP_SET_STATE ? operands + 1 : operands,
                    .pc = MM_NO_INDEX};
    if (edit->spawn) {
        call.count = world->program->kinds.items[edit->immediate].operand_count;
        call.operands = edit->spawn->operands;
        call.matrix = edit->spawn->matrix;
    }
    return mm_world_run_between_ticks(world, &call, is_replay, report);
}

bool mm_world_replay_edits(mm_world *world, mm_report *report) {
    const mm_edits *edits = &world->edits;
    const uint64_t tick = world->simulation.state.tick;
    for (size_t i = first_edit_from(edits, tick); i < edits->count && edits->items[i].tick == tick;
         i++) {
        if (still_applies(world, &edits->items[i]) &&
            !run_edit(world, &edits->items[i], true, report)) {
            return false;
        }
    }
    return true;
}

/* Takes the edit's spawn request, whatever the result. */
static bool make_edit(mm_world *world, mm_edit edit, mm_report *report) {
    edit.tick = world->simulation.state.tick;
    const bool made =
        (mm_array_reserve(&world->edits, world->edits.count + 1) || mm_report_no_memory(report)) &&
        run_edit(world, &edit, false, report);
    if (made) {
        world->has_edits = true;
        mm_edits_forget(&world->edits, edit.tick + 1, UINT64_MAX);
        mm_world_rewrite(world, edit.tick + 1);
    }
    if (made && mm_world_can_replay(world)) {
        world->edits.items[world->edits.count++] = edit;
    } else {
        free(edit.spawn);
    }
    return made;
}

/* ---- The host's calls ---- */

/* Input since the last seek may have left the state behind. */
static bool catch_up(mm_world *world, mm_report *report) {
    return world->is_sound || mm_world_seek(world, world->time, report);
}

static bool check_number(double value, mm_report *report) {
    return isfinite(value) || mm_report_error(report, NULL, "a world takes only finite numbers");
}

static const mm_actor *find_actor(mm_world *world, uint64_t id, mm_report *report) {
    if (!catch_up(world, report)) {
        return NULL;
    }
    const mm_actor *actor = mm_simulation_find_live(&world->simulation, id);
    if (!actor) {
        mm_report_error(report, NULL, "no live actor has the id %" PRIu64, id);
    }
    return actor;
}

static uint32_t find_kind(const mm_program *program, const char *name, size_t operand_count,
                          mm_report *report) {
    for (uint32_t i = 0; i < program->kinds.count; i++) {
        const mm_actor_kind *kind = &program->kinds.items[i];
        if (strcmp(kind->name, name) != 0) {
            continue;
        }
        if (kind->operand_count == operand_count) {
            return i;
        }
        mm_report_error(report, NULL, "the actor '%s' takes %" PRIu32 " operands, not %zu", name,
                        kind->operand_count, operand_count);
        return MM_NO_INDEX;
    }
    mm_report_error(report, NULL, "the program has no actor '%s'", name);
    return MM_NO_INDEX;
}

static mm_affine from_columns(const float columns[16]) {
    mm_affine matrix;
    for (int i = 0; i < 12; i++) {
        matrix.row[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
    }
    return matrix;
}

uint64_t mm_world_spawn(mm_world *world, const char *kind, const float matrix[16],
                        const double *operands, size_t operand_count, mm_report *report) {
    const uint32_t index = find_kind(world->program, kind, operand_count, report);
    const mm_affine pose = matrix ? from_columns(matrix) : mm_affine_identity();
    bool is_sound =
        index != MM_NO_INDEX && check_number(mm_affine_is_finite(&pose) ? 0 : NAN, report);
    for (size_t i = 0; is_sound && i < operand_count; i++) {
        is_sound = check_number(operands[i], report);
    }
    if (!is_sound || !catch_up(world, report)) {
        return 0;
    }
    mm_spawn_request *spawn = malloc(sizeof *spawn + operand_count * sizeof(mm_value));
    if (!spawn) {
        return mm_report_no_memory(report);
    }
    spawn->matrix = pose;
    for (size_t i = 0; i < operand_count; i++) {
        spawn->operands[i] = mm_number_value(operands[i]);
    }
    const uint64_t id = world->simulation.state.newest_id + 1;
    return make_edit(world, (mm_edit){.op = MM_OP_SPAWN, .immediate = index, .spawn = spawn},
                     report)
               ? id
               : 0;
}

bool mm_world_despawn(mm_world *world, uint64_t id, mm_report *report) {
    return find_actor(world, id, report) &&
           make_edit(world, (mm_edit){.op = MM_OP_DESPAWN, .actor = id}, report);
}

bool mm_world_set_actor_field(mm_world *world, uint64_t id, const char *name, double value,
                              mm_report *report) {
    const mm_actor *actor = find_actor(world, id, report);
    if (!actor || !check_number(value, report)) {
        return false;
    }
    const uint32_t field = mm_world_find_field(world, actor, name);
    if (field == MM_NO_INDEX || field == MM_FIELD_AGE) {
        return mm_report_error(report, NULL, "the actor '%s' has no field '%s' to set",
                               world->program->kinds.items[actor->kind].name, name);
    }
    return make_edit(
        world, (mm_edit){.op = MM_OP_SET_FIELD, .immediate = field, .actor = id, .value = value},
        report);
}

bool mm_world_set_state(mm_world *world, const char *name, double value, mm_report *report) {
    const uint32_t state = mm_world_find_state(world, name);
    if (state == MM_NO_INDEX) {
        return mm_report_error(report, NULL, "the program has no state '%s'", name);
    }
    return check_number(value, report) && catch_up(world, report) &&
           make_edit(world, (mm_edit){.op = MM_OP_SET_STATE, .immediate = state, .value = value},
                     report);
}

#include "vm/interpreter/lane_groups.h"

#include "vm/interpreter/slots.h"

mm_waiting mm_enter_crew(mm_interpreter *vm, mm_crew *crew) {
    const mm_waiting waiting = {vm->active, vm->stack.depth, mm_slot_index(vm, vm->locals),
                                mm_slot_index(vm, vm->top)};
    crew->parent = vm->crew;
    crew->depth = vm->crew->depth + 1;
    crew->batch = NULL;
    vm->crew = crew;
    vm->active = (mm_active){mm_mask_of_first(crew->count), crew->count, crew->count,
                             crew->count == 1 ? &mm_single_kernels : vm->wide_kernels};
    vm->reordered |= crew->count > 1;
    vm->deepest++;
    return waiting;
}

void mm_leave_crew(mm_interpreter *vm, const mm_waiting *waiting) {
    vm->crew = vm->crew->parent;
    vm->active = waiting->active;
    vm->deepest--;
    mm_stack_cut(&vm->stack, waiting->depth);
    vm->locals = vm->values.items + waiting->base;
    vm->top = vm->values.items + waiting->top;
}

bool mm_make_batch(mm_interpreter *vm, mm_crew *crew) {
    if (crew->batch || !crew->parent) {
        return true;
    }
    if (!mm_make_batch(vm, crew->parent)) {
        return false;
    }
    const bool names_actors = crew->has_actors && !crew->parent->has_actors;
    crew->batch =
        mm_recorder_add_batch(vm->recorder, crew->parent->batch, crew->count, names_actors);
    if (!crew->batch) {
        return mm_fail_no_memory(vm);
    }
    memcpy(crew->batch->parent_lanes, crew->parent_lanes, crew->count);
    for (size_t lane = 0; names_actors && lane < crew->count; lane++) {
        crew->batch->actors[lane] = crew->actors[lane]->id;
    }
    return true;
}

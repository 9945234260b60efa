#include "vm/interpreter/lane_groups.h"

#include "vm/interpreter/slots.h"

mm_waiting mm_enter_lane_group(mm_interpreter *vm, mm_lane_group *group) {
    const mm_waiting waiting = {vm->active, vm->stack.depth, mm_slot_index(vm, vm->locals),
                                mm_slot_index(vm, vm->top)};
    group->parent = vm->group;
    group->depth = vm->group->depth + 1;
    group->batch = NULL;
    vm->group = group;
    vm->active =
        (mm_active){mm_mask_of_first(group->count), group->count, group->count,
                    group->count == 1 ? &mm_single_kernels : vm->wide_kernels, group->count == 1};
    vm->reordered |= group->count > 1;
    vm->deepest++;
    return waiting;
}

void mm_leave_lane_group(mm_interpreter *vm, const mm_waiting *waiting) {
    vm->group = vm->group->parent;
    vm->active = waiting->active;
    vm->deepest--;
    mm_stack_cut(&vm->stack, waiting->depth);
    vm->locals = vm->values.items + waiting->locals;
    vm->top = vm->values.items + waiting->top;
}

bool mm_make_batch(mm_interpreter *vm, mm_lane_group *group) {
    if (group->batch || !group->parent) {
        return true;
    }
    if (!mm_make_batch(vm, group->parent)) {
        return false;
    }
    const bool names_actors = group->has_actors && !group->parent->has_actors;
    group->batch =
        mm_recorder_add_batch(vm->recorder, group->parent->batch, group->count, names_actors);
    if (!group->batch) {
        return mm_fail_no_memory(vm);
    }
    memcpy(group->batch->parent_lanes, group->parent_lanes, group->count);
    for (size_t lane = 0; names_actors && lane < group->count; lane++) {
        group->batch->actors[lane] = group->actors[lane]->id;
    }
    return true;
}

/* What a frame holds besides shapes: joints, and the scene commands of camera, lights and text. */
#include "vm/interpreter/bodies.h"
#include "vm/interpreter/commands.h"
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

/* In instructions, so that a runaway loop of prints ends as soon as any other. */
enum {
    PRINT_COST = 200
};

/* Records are not draws, so a lowered limit on draws leaves them alone; but memory must be bounded.
 */
static bool has_room(const mm_interpreter *vm) {
    const uint64_t count =
        vm->recorder->joints.count + vm->recorder->commands.count + vm->active.count;
    return count <= vm->most_records;
}

static void *add_records(mm_interpreter *vm, bool joints, size_t item_size) {
    if (!mm_start_drawing(vm)) {
        return NULL;
    }
    if (!has_room(vm)) {
        mm_interpreter_fail(vm, "%s (this counts joints, lights, text and prints)",
                            mm_limit_message(&vm->limits, MM_LIMIT_DRAWS).text);
        return NULL;
    }
    mm_recorder *recorder = vm->recorder;
    void *items =
        mm_recorder_add_records(recorder, joints ? &recorder->joints : &recorder->commands,
                                (mm_origin){vm->group->batch, vm->active.mask}, item_size);
    if (!items) {
        mm_fail_no_memory(vm);
    }
    return items;
}

mm_joint *mm_add_joints(mm_interpreter *vm) {
    return add_records(vm, true, sizeof(mm_joint));
}

static bool tell_listener(mm_interpreter *vm, const mm_slot *slots, size_t count) {
    MM_EACH_LANE (lane, vm->listener && vm->listener->joint ? vm->active.mask : 0) {
        const char *name = mm_fill_text(vm, slots, count, lane);
        if (!name || !vm->listener->joint(vm, vm->listener, lane, name)) {
            return false;
        }
    }
    return true;
}

bool mm_do_joint(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *slots = mm_read_operands(vm, op, DBL_MAX);
    if (!slots || !tell_listener(vm, slots, op->count)) {
        return false;
    }
    mm_joint *joint = vm->is_muted ? NULL : mm_add_joints(vm);
    if (!joint) {
        return vm->is_muted;
    }
    const mm_joint **current = mm_stack_own_links(&vm->stack)->joints;
    MM_EACH_LANE (lane, vm->active.mask) {
        joint->name = mm_fill_frame_text(vm, slots, op->count, lane);
        joint->parent = current[lane];
        joint->actor = mm_self(vm, lane);
        joint->pc = op->pc;
        if (!joint->name || !mm_finite_matrix(vm, lane, &joint->matrix)) {
            return false;
        }
        current[lane] = joint++;
    }
    return true;
}

static bool add_commands(mm_interpreter *vm, const mm_slot *slots) {
    mm_scene_command *commands = add_records(vm, false, sizeof *commands);
    if (!commands) {
        return false;
    }
    /* A failed frame's prints are still read, so a command must be sound before it can fail. */
    memset(commands, 0, vm->active.count * sizeof *commands);
    MM_EACH_LANE (lane, vm->active.mask) {
        if (!mm_read_command(vm, slots, lane, commands++)) {
            return false;
        }
    }
    return true;
}

bool mm_do_command(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *slots = mm_read_operands(vm, op, FLT_MAX);
    return slots && (vm->is_muted || add_commands(vm, slots));
}

/* It takes NaN and infinity, since finding them is what it is for. */
bool mm_do_print(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *slots = mm_read_operands(vm, op, MM_ANY_NUMBER);
    if (!slots || !mm_interpreter_spend(vm, PRINT_COST * vm->active.count)) {
        return false;
    }
    vm->print_budget = vm->budget;
    /* A variable is worked out only once a frame, so its print would otherwise be lost. */
    if (vm->is_muted && vm->open_variables == 0) {
        return true;
    }
    if (vm->recorder) {
        /* A variable prints where it is first read, which lanes would change. */
        return vm->open_variables > 0 && vm->reordered ? mm_give_up(vm) : add_commands(vm, slots);
    }
    const char *line = mm_fill_text(vm, slots, op->count, 0);
    if (line && vm->operations->print) {
        vm->operations->print(vm->host, line);
    }
    return line;
}

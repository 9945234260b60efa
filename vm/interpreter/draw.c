/* Drawing a frame: the top level, then the actors. */
#include "vm/interpreter/lane_groups.h"
#include "vm/interpreter/slots.h"

/* Fewer actors of a kind are quicker one by one. */
enum {
    FEWEST_ACTORS = 3
};

static uint32_t draw_handler(const mm_interpreter *vm, uint32_t kind) {
    return vm->program->kinds.items[kind].handlers[MM_ON_DRAW];
}

static bool draw_lane_group(mm_interpreter *vm, const mm_drawn_actor *actors, mm_mask lanes) {
    mm_lane_group group;
    group.count = 0;
    group.has_actors = true;
    MM_EACH_LANE (lane, lanes) {
        group.parent_lanes[group.count] = (uint8_t)lane;
        group.actors[group.count++] = &actors[lane];
    }
    const mm_waiting waiting = mm_enter_lane_group(vm, &group);
    bool drawn = mm_stack_open(&vm->stack, vm->active.mask) || mm_fail_no_memory(vm);
    for (size_t lane = 0; drawn && lane < group.count; lane++) {
        mm_stack_set_matrix(&vm->stack, &vm->active, lane, group.actors[lane]->pose);
    }
    drawn = drawn && mm_enter(vm, draw_handler(vm, actors[mm_mask_lowest(lanes)].kind));
    mm_leave_lane_group(vm, &waiting);
    return drawn;
}

/* Actors of any kinds, in spawn order. The row is a lane group that runs nothing itself: it is the
 * parent of a lane group for each kind, and so records their order. */
static bool draw_row(mm_interpreter *vm, const mm_drawn_actor *actors, size_t count) {
    mm_lane_group row;
    row.count = count;
    row.has_actors = false;
    memset(row.parent_lanes, 0, count);
    const mm_waiting waiting = mm_enter_lane_group(vm, &row);
    vm->deepest--; /* it has no level of its own */
    bool drawn = true;
    for (mm_mask left = vm->active.mask; left && drawn;) {
        const size_t first = mm_mask_lowest(left);
        mm_mask alike = 0;
        MM_EACH_LANE (lane, left) {
            alike |= (mm_mask)(actors[lane].kind == actors[first].kind) << lane;
        }
        alike = mm_mask_count(alike) < FEWEST_ACTORS ? mm_mask_of_lane(first) : alike;
        drawn = draw_handler(vm, actors[first].kind) == MM_NO_INDEX ||
                draw_lane_group(vm, actors, alike);
        left &= ~alike;
    }
    vm->deepest++;
    mm_leave_lane_group(vm, &waiting);
    return drawn;
}

static bool draw_rows(mm_interpreter *vm, const void *task, uint64_t first, uint64_t count) {
    (void)task;
    mm_drawn_actor actors[MM_MOST_LANES];
    for (uint64_t done = 0; done < count; done += vm->width) {
        const size_t row = count - done < vm->width ? (size_t)(count - done) : vm->width;
        vm->operations->drawn_actors(vm->host, (size_t)(first + done), row, actors);
        if (!draw_row(vm, actors, row)) {
            return false;
        }
    }
    return true;
}

static bool draw_actors(mm_interpreter *vm) {
    const mm_program *program = vm->program;
    mm_work work = {.run = draw_rows};
    for (uint32_t kind = 0; kind < program->kinds.count; kind++) {
        if (draw_handler(vm, kind) != MM_NO_INDEX) {
            const mm_function *handler = &program->functions.items[draw_handler(vm, kind)];
            work.cost = handler->cost > work.cost ? handler->cost : work.cost;
            work.evaluates |= handler->evaluates;
        }
    }
    if (work.cost == 0 || !vm->operations->drawn_count) {
        return true;
    }
    work.count = vm->operations->drawn_count(vm->host);
    return mm_share(vm, &work);
}

static bool draw_frame(mm_interpreter *vm, mm_frame *frame, size_t width, mm_mode mode) {
    mm_reset(vm);
    vm->mode = mode;
    vm->frame = frame;
    vm->recorder = mm_frame_start(frame, vm->program, vm->frame_time);
    vm->width = width;
    mm_activation top_level = {.function = vm->program->draw, .matrix = mm_affine_identity()};
    return (top_level.function == MM_NO_INDEX || mm_interpreter_run(vm, &top_level)) &&
           draw_actors(vm);
}

static void pass_prints(const mm_interpreter *vm, const mm_frame *frame) {
    for (size_t i = 0; vm->operations->print && i < frame->commands.count; i++) {
        const mm_scene_command *command = frame->commands.items[i];
        if (command->op == MM_OP_PRINT && command->text) {
            vm->operations->print(vm->host, command->text);
        }
    }
}

bool mm_interpreter_draw(mm_interpreter *vm, mm_frame *frame) {
    const int asked = vm->tuning.width;
    const size_t width = asked >= 1 && asked < MM_MOST_LANES ? (size_t)asked : MM_MOST_LANES;
    const int64_t budget = vm->budget;
    bool drawn = !vm->tuning.observer && draw_frame(vm, frame, width, MM_MODE_OPTIMISED);
    if (!drawn && !vm->interrupted) {
        /* Exact routines, at width 1, meet the first fault in program order, and can describe it.
         */
        mm_set_budget(vm, budget);
        drawn = draw_frame(vm, frame, 1, mm_exact_mode(vm));
    }
    vm->frame = NULL;
    vm->recorder = NULL;
    vm->width = 1;
    vm->mode = mm_exact_mode(vm);
    vm->reordered = false;
    if (!mm_frame_finish(frame)) {
        return drawn && mm_fail_no_memory(vm);
    }
    if (!vm->interrupted) {
        pass_prints(vm, frame);
    }
    return drawn;
}

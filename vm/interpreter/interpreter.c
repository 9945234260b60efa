/* An interpreter's life, and the runs that a host starts. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

enum {
    FIRST_SLOTS = 64,
    /* With the size of the code, this bounds the memory that deep calls in deep blocks take. */
    BLOCKS_FOR_EACH_CALL = 1024,
    BETWEEN_CHECKPOINTS = 1 << 18 /* instructions: a few milliseconds at most */
};

mm_interpreter *mm_interpreter_new(const mm_program *program, const mm_limits *limits,
                                   const mm_host *operations, void *host, const mm_supply *supply) {
    mm_interpreter *vm = calloc(1, sizeof *vm);
    if (!vm) {
        return NULL;
    }
    vm->program = program;
    vm->limits = mm_limits_or_defaults(limits);
    vm->operations = operations;
    vm->host = host;
    vm->supply = supply;
    vm->wide_kernels = mm_kernels_for(MM_ISA_BEST);
    vm->cache = calloc(program->variables.count + 1, sizeof *vm->cache);
    vm->results = mm_arena_take_lines(&vm->arena, sizeof *vm->results);
    vm->routines = calloc(program->functions.count + 1, sizeof *vm->routines);
    vm->translator = mm_translator_new(program);
    if (!vm->routines || !vm->translator || !vm->cache || !vm->results ||
        !mm_array_reserve(&vm->values, (size_t)FIRST_SLOTS)) {
        mm_interpreter_free(vm);
        return NULL;
    }
    memset(vm->results, 0, sizeof *vm->results);

    const uint64_t usual_draws = mm_limits_or_defaults(NULL).most[MM_LIMIT_DRAWS];
    vm->most_draws = vm->limits.most[MM_LIMIT_DRAWS];
    vm->most_records = vm->most_draws > usual_draws ? vm->most_draws : usual_draws;
    vm->most_blocks = vm->limits.most[MM_LIMIT_CALLS] * BLOCKS_FOR_EACH_CALL + program->code.count;
    vm->first_lane_group.count = 1;
    mm_interpreter_begin(vm, 0, NULL);
    return vm;
}

void mm_interpreter_free(mm_interpreter *vm) {
    if (!vm) {
        return;
    }
    mm_stop_threads(vm);
    for (size_t i = 1; i < vm->workers.count; i++) {
        mm_interpreter_free(vm->workers.items[i].vm);
    }
    free(vm->workers.items);
    free(vm->values.items);
    free(vm->blocks.items);
    free(vm->buffers.items);
    free(vm->memo.entries);
    free(vm->mesh_steps.items);
    free(vm->routines);
    mm_translator_free(vm->translator);
    free(vm->operands.items);
    free(vm->cache);
    mm_stack_free(&vm->stack);
    mm_arena_free(&vm->arena);
    mm_buffer_free(&vm->text);
    free(vm);
}

void mm_interpreter_tune(mm_interpreter *vm, const mm_tuning *tuning) {
    if (tuning->threads != vm->tuning.threads) {
        mm_stop_threads(vm);
    }
    vm->tuning = *tuning;
    vm->wide_kernels = mm_kernels_for(tuning->isa);
}

void mm_reset(mm_interpreter *vm) {
    vm->running = vm->next = NULL;
    vm->top = vm->locals = vm->values.items;
    vm->routine = NULL;
    vm->blocks.count = 0;
    mm_stack_cut(&vm->stack, 0);
    vm->deepest = (size_t)vm->limits.most[MM_LIMIT_STACK] - 1;
    vm->calls = vm->self = vm->other = 0;
    vm->group = &vm->first_lane_group;
    vm->active = mm_active_alone();
    vm->width = 1;
    vm->mode = mm_exact_mode(vm);
    vm->time = mm_number_slot(vm->frame_time);
    vm->epoch++;
    vm->open_variables = vm->open_evals = 0;
    vm->is_muted = false;
    vm->listener = NULL;
    vm->open_bodies = vm->mesh_steps.count = 0;
    vm->is_in_mesh = false;
    vm->vertices_left = vm->limits.most[MM_LIMIT_VERTICES];
    vm->print_budget = INT64_MAX;
    vm->failed = vm->reordered = false;
}

static void set_checkpoint(mm_interpreter *vm) {
    vm->checkpoint = vm->budget > BETWEEN_CHECKPOINTS ? vm->budget - BETWEEN_CHECKPOINTS : 0;
}

void mm_set_budget(mm_interpreter *vm, int64_t budget) {
    vm->budget = budget;
    set_checkpoint(vm);
}

bool mm_pass_checkpoint(mm_interpreter *vm) {
    if (vm->budget < 0) {
        return mm_interpreter_fail_limit(vm, MM_LIMIT_INSTRUCTIONS);
    }
    set_checkpoint(vm);
    if (vm->leader ? vm->leader->interrupted : !mm_progress_step(&vm->progress, 0, 0)) {
        vm->interrupted = true;
        vm->failed = true;
        return false;
    }
    return true;
}

void mm_interpreter_set_progress(mm_interpreter *vm, mm_progress progress) {
    vm->progress = progress;
}

void mm_interpreter_begin(mm_interpreter *vm, double time, mm_report *report) {
    vm->frame_time = time;
    vm->report = report;
    atomic_store_explicit(&vm->interrupted, false, memory_order_relaxed);
    mm_set_budget(vm, (int64_t)vm->limits.most[MM_LIMIT_INSTRUCTIONS]);
    mm_reset(vm);
}

bool mm_enter(mm_interpreter *vm, uint32_t function) {
    const mm_op *next = vm->next;
    const bool is_outermost = vm->blocks.count == 0;
    vm->next = NULL;
    mm_block *block = mm_start_function(vm, MM_BLOCK_ENTRY, function, vm->mode, vm->calls,
                                        mm_slot_index(vm, vm->top));
    if (!block) {
        return false;
    }
    const mm_op *opener = block->opener = is_outermost ? NULL : vm->running;
    block->self = mm_self(vm, 0);
    if (!mm_execute(vm)) {
        return false;
    }
    vm->running = is_outermost ? vm->running : opener;
    vm->next = next;
    return true;
}

bool mm_interpreter_run(mm_interpreter *vm, mm_activation *activation) {
    const mm_function *function = &vm->program->functions.items[activation->function];
    const size_t depth = vm->stack.depth;
    const uint64_t self = vm->self;
    const uint64_t other = vm->other;
    if (vm->failed || !mm_reserve_slots(vm, mm_slot_index(vm, vm->top) + function->operand_count)) {
        return false;
    }
    if (!mm_stack_open(&vm->stack, vm->active.mask)) {
        return mm_fail_no_memory(vm);
    }
    mm_interpreter_set_matrix(vm, depth, &activation->matrix);
    for (size_t i = 0; i < function->operand_count; i++) {
        vm->top[i] = mm_value_slot(activation->operands[i]);
    }
    vm->self = activation->self;
    vm->other = activation->other;
    vm->deepest++;
    if (!mm_enter(vm, activation->function)) {
        return false;
    }
    activation->result = function->has_result ? mm_slot_value(vm->top, 0) : mm_none_value();
    activation->matrix = mm_interpreter_matrix(vm, depth);
    vm->self = self;
    vm->other = other;
    vm->deepest--;
    mm_stack_cut(&vm->stack, depth);
    return true;
}

bool mm_interpreter_spend(mm_interpreter *vm, uint64_t instructions) {
    if (vm->budget < 0 || instructions > (uint64_t)vm->budget) {
        return mm_interpreter_fail_limit(vm, MM_LIMIT_INSTRUCTIONS);
    }
    vm->budget -= (int64_t)instructions;
    return vm->budget >= vm->checkpoint || mm_pass_checkpoint(vm);
}

uint64_t mm_interpreter_spent(const mm_interpreter *vm) {
    return (uint64_t)((int64_t)vm->limits.most[MM_LIMIT_INSTRUCTIONS] - vm->budget);
}

size_t mm_interpreter_locals(const mm_interpreter *vm, mm_value *out, size_t capacity) {
    const mm_routine *routine = vm->routine;
    const size_t count = routine->mode == MM_MODE_WATCHED ? vm->running->local_count : 0;
    for (size_t i = 0; i < count && i < capacity; i++) {
        out[i] = mm_living(vm, mm_slot_value(&vm->locals[routine->first_watched + i], 0));
    }
    return count;
}

size_t mm_interpreter_depth(const mm_interpreter *vm) {
    return vm->stack.depth;
}

mm_affine mm_interpreter_matrix(const mm_interpreter *vm, size_t level) {
    return mm_matrices_get(&vm->stack.levels.items[level]->matrices, true, 0);
}

void mm_interpreter_set_matrix(mm_interpreter *vm, size_t level, const mm_affine *matrix) {
    mm_matrices_set(&vm->stack.levels.items[level]->matrices, true, 0, matrix);
}

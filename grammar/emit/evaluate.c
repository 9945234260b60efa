/* Constants are computed by the VM itself, so they have the very bits that running would give. All
 * the code that they need is written and verified once, with each constant that is still unknown
 * read through the host; then they are run in order, and that code is thrown away. */
#include "grammar/check/kinds.h"
#include "grammar/emit/bake.h"
#include "grammar/emit/code.h"
#include "grammar/emit/emit.h"

static bool read_constant(mm_call *call) {
    const mm_const_eval *evaluator = call->host;
    call->result = evaluator->assembly->symbols.items[call->immediate]->value;
    return true;
}

static void print_line(void *host, const char *line) {
    const mm_assembly_options *options = &((const mm_const_eval *)host)->assembly->options;
    if (options->print) {
        options->print(line, options->user);
    }
}

static void close_evaluator(void *state) {
    mm_const_eval *evaluator = state;
    mm_interpreter_free(evaluator->vm);
    mm_builder_free(&evaluator->builder);
    free(evaluator->corners.items);
    free(evaluator->heights);
    *evaluator = (mm_const_eval){0};
}

static mm_const_eval *open_evaluator(mm_assembly *assembly) {
    mm_const_eval *evaluator = mm_defer(assembly, sizeof *evaluator, close_evaluator);
    evaluator->assembly = assembly;
    evaluator->host = (mm_host){.operations = {[MM_OP_STATE] = read_constant,
                                               [MM_OP_FACE] = mm_host_face,
                                               [MM_OP_POINT] = mm_host_point,
                                               [MM_OP_SURFACE] = mm_host_sweep,
                                               [MM_OP_CURVE] = mm_host_sweep},
                                .print = print_line};
    evaluator->vm =
        mm_interpreter_new(assembly->program, &assembly->limits, &evaluator->host, evaluator, NULL);
    mm_need(assembly, evaluator->vm != NULL);
    mm_interpreter_set_progress(evaluator->vm, mm_assembly_progress(assembly));
    mm_interpreter_begin(evaluator->vm, 0, &assembly->report);
    return evaluator;
}

static bool is_baked(const mm_symbol *symbol) {
    return symbol->type == MM_NODE_MESH || symbol->type == MM_NODE_TERRAIN;
}

/* The settings that are not yet values get the first functions, in the order that they will run. */
static void ask_for_functions(mm_assembly *assembly, mm_coder *coder) {
    mm_program *program = assembly->program;
    for (size_t i = 0; i < assembly->order.count; i++) {
        const mm_symbol *symbol = assembly->order.items[i];
        for (const mm_node *setting = symbol->settings; setting; setting = setting->next) {
            if (setting->type != MM_NODE_VALUE) {
                mm_function_for(coder, symbol->name, setting);
            }
        }
    }
    size_t mesh_count = program->meshes.count;
    for (size_t i = 0; i < assembly->order.count; i++) {
        mm_symbol *symbol = assembly->order.items[i];
        if (is_baked(symbol)) {
            const bool only_calls = symbol->code->type == MM_NODE_CALL; /* as most terrain does */
            symbol->function = mm_function_of(coder, only_calls ? symbol->code->symbol : symbol);
            mesh_count++;
        }
    }
    mm_need(assembly, mm_array_reserve(&program->meshes, mesh_count));
}

static bool run_settings(mm_const_eval *evaluator, mm_symbol *symbol, uint32_t *next_function) {
    mm_assembly *assembly = evaluator->assembly;
    for (mm_node *setting = symbol->settings; setting; setting = setting->next) {
        if (setting->type == MM_NODE_VALUE) {
            continue;
        }
        mm_activation run = {.function = (*next_function)++, .matrix = mm_affine_identity()};
        mm_message_start(assembly, symbol->place);
        if (!mm_interpreter_run(evaluator->vm, &run)) {
            return false;
        }
        setting->place = mm_node_start(setting);
        mm_node_make_value(setting, run.result);
        mm_check_kind(assembly, setting, mm_kinds_of(run.result.kind),
                      mm_symbol_is_constant(symbol) ? 'v' : 'n', symbol->name);
    }
    return !mm_has_errors(assembly);
}

static void run_in_order(mm_const_eval *evaluator) {
    const mm_symbols *order = &evaluator->assembly->order;
    uint32_t next_function = 0;
    for (size_t i = 0; i < order->count; i++) {
        mm_symbol *symbol = order->items[i];
        if (!run_settings(evaluator, symbol, &next_function) ||
            (symbol->type == MM_NODE_MESH && !mm_bake_mesh(evaluator, symbol)) ||
            (symbol->type == MM_NODE_TERRAIN && !mm_bake_terrain(evaluator, symbol))) {
            return;
        }
        if (mm_symbol_is_constant(symbol)) {
            mm_store_constant(evaluator->assembly, symbol);
        }
    }
}

bool mm_evaluate(mm_assembly *assembly) {
    mm_program *program = assembly->program;
    mm_coder *coder = mm_coder_new(assembly);
    ask_for_functions(assembly, coder);
    if (program->functions.count == 0) {
        return false;
    }
    mm_write_functions(coder);
    for (size_t id = 0; id < assembly->symbols.count; id++) {
        mm_append(assembly, &program->states, assembly->symbols.items[id]->name);
    }
    mm_message_start(assembly, assembly->symbols.items[0]->place);
    if (mm_program_verify(program, program->sources.items[0].path, &assembly->report)) {
        mm_const_eval *evaluator = open_evaluator(assembly);
        run_in_order(evaluator);
        close_evaluator(evaluator);
    }
    program->states.count = 0;
    return true;
}

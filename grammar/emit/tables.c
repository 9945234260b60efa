/* The program's tables: its variables, state, kinds of actor and handlers. */
#include "grammar/emit/code.h"
#include "grammar/emit/emit.h"

static mm_variable variable_of(mm_coder *coder, mm_symbol *symbol) {
    mm_variable variable = {symbol->name, symbol->place, MM_VARIABLE_SUPPLIED, .function = 0};
    const mm_node *setting = symbol->settings;
    const mm_rows *rows = symbol->rows;
    if (symbol->type == MM_NODE_PARAM) {
        variable.form = MM_VARIABLE_PARAM;
        variable.initial = setting->value.number;
        variable.low = setting->next->value.number;
        variable.high = setting->next->next->value.number;
    } else if (symbol->type == MM_NODE_TRACK) {
        variable.form = MM_VARIABLE_TRACK;
        variable.track = (mm_track){rows->curve,
                                    rows->loops,
                                    rows->key_count,
                                    rows->is_even ? setting->value.number : 0,
                                    rows->times,
                                    rows->values,
                                    NULL};
    } else if (symbol->code) {
        variable.form = MM_VARIABLE_FORMULA;
        variable.function = mm_function_of(coder, symbol);
    }
    return variable;
}

static mm_actor_kind kind_of(mm_assembly *assembly, const mm_symbol *actor) {
    const size_t count = mm_node_count(actor->parameters);
    uint32_t *fields = mm_allocate_in_program(assembly, count, sizeof *fields);
    mm_actor_kind kind = {actor->name, actor->parameter_count, (uint32_t)count, fields, {0}};
    for (const mm_node *field = actor->parameters; field; field = field->next) {
        *fields++ = field->word->field;
    }
    for (size_t event = 0; event < MM_HANDLER_COUNT; event++) {
        kind.handlers[event] = MM_NO_INDEX;
    }
    return kind;
}

static uint32_t *entry_of(mm_program *program, const mm_symbol *handler) {
    if (handler->actor) {
        return &program->kinds.items[handler->actor->index].handlers[handler->event];
    }
    return handler->event == MM_ON_START  ? &program->start
           : handler->event == MM_ON_TICK ? &program->tick
                                          : &program->draw;
}

static mm_node *node_of(mm_assembly *assembly, mm_node_type type, mm_place place,
                        mm_node *operands) {
    mm_node *node = mm_node_new(assembly, type, place);
    node->operands = operands;
    return node;
}

/* `set NAME = VALUE`; or for an array, `set NAME[i] = VALUE` in a `repeat COUNT as i`. */
static mm_node *first_value(mm_assembly *assembly, const mm_symbol *state) {
    const mm_place place = state->place;
    mm_node *set = node_of(assembly, MM_NODE_OPERATION, place, state->code);
    mm_node_make_operation(set, state->count ? MM_OP_SET_ELEMENT : MM_OP_SET_STATE,
                           state->count ? 0 : state->index);
    if (!state->count) {
        return set;
    }
    mm_node *loop = node_of(assembly, MM_NODE_REPEAT, place, state->count->settings);
    loop->local = mm_allocate(assembly, 1, sizeof *loop->local);
    loop->operands->next = node_of(assembly, MM_NODE_BLOCK, place, set);
    set->operands = mm_node_new(assembly, MM_NODE_OPERATION, place);
    mm_node_make_operation(set->operands, MM_OP_STATE, state->index);
    mm_node *index = set->operands->next = mm_node_new(assembly, MM_NODE_LOCAL, place);
    index->local = loop->local;
    index->next = state->code;
    return loop;
}

static void add_states(mm_assembly *assembly, const mm_symbol *state) {
    mm_buffer_printf(mm_phrase_start(assembly), "%s[]", state->name);
    const char *name =
        state->count ? mm_keep_text(assembly, mm_phrase_text(assembly)) : state->name;
    for (size_t left = state->count ? (size_t)state->count->value.number : 1; left > 0; left--) {
        mm_append(assembly, &assembly->program->states, name);
    }
}

/* Global state gets its first values in the order of the text, but each after those that it reads.
 */
static const mm_node *first_values(mm_assembly *assembly) {
    mm_node *block = mm_node_new(assembly, MM_NODE_BLOCK, assembly->states.items[0]->place);
    mm_list sets = {0};
    for (size_t i = 0; i < assembly->order.count; i++) {
        const mm_symbol *state = assembly->order.items[i];
        if (state->type == MM_NODE_STATE) {
            sets = mm_list_add(sets, first_value(assembly, state));
            block->place = state->place;
        }
    }
    block->operands = sets.first;
    return block;
}

void mm_emit_program(mm_assembly *assembly) {
    mm_program *program = assembly->program;
    mm_coder *coder = mm_coder_new(assembly);
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        mm_symbol *symbol = assembly->symbols.items[i];
        if (symbol->type == MM_NODE_ON) {
            *entry_of(program, symbol) = mm_function_of(coder, symbol);
        } else if (symbol->type == MM_NODE_ACTOR) {
            const mm_actor_kind kind = kind_of(assembly, symbol);
            mm_append(assembly, &program->kinds, kind);
        } else if (symbol->type == MM_NODE_STATE) {
            add_states(assembly, symbol);
        } else if (mm_symbol_is_variable(symbol)) {
            const mm_variable variable = variable_of(coder, symbol);
            mm_append(assembly, &program->variables, variable);
        }
        if (symbol->count || symbol->type == MM_NODE_CONST_ARRAY) {
            mm_append(assembly, &program->array_names,
                      (mm_array_name){symbol->name, symbol->count ? mm_state_array_value(symbol)
                                                                  : symbol->value});
        }
    }
    if (assembly->states.count > 0) {
        program->initialise = mm_function_for(coder, "the first state", first_values(assembly));
    }
    if (assembly->duration) {
        program->duration = assembly->duration->settings->value.number + 0.0; /* never -0 */
    } else if (assembly->shots.count > 0) {
        program->duration = mm_shot_end(assembly->shots.items[assembly->shots.count - 1]);
    }
    mm_write_functions(coder);
}

/* Statements and scopes. */
#include "grammar/check/check.h"
#include "grammar/check/resolver.h"

#include <string.h>

static void resolve_block(mm_resolver *resolver, mm_node *block);

static mm_local *new_locals(const mm_resolver *resolver, size_t count) {
    return mm_allocate(resolver->assembly, count, sizeof(mm_local));
}

/* `name` is where the node's word is written. */
static mm_local *bring_into_scope(mm_resolver *resolver, mm_local *local, const mm_node *node,
                                  mm_place name) {
    mm_word *word = node->word;
    *local = (mm_local){word,
                        node->place,
                        word ? word->local : NULL,
                        resolver->newest,
                        resolver->symbol,
                        .kinds = MM_ANY_KIND,
                        .demand = {'v', MM_ROLE_PLAIN},
                        .loop_depth = resolver->loop_depth};
    if (word) {
        word->local = local;
        word->last_local = local;
        mm_keep_meaning(resolver->assembly, name, (mm_meaning){.local = local});
    }
    resolver->newest = local;
    return local;
}

/* Ends the scope of every local that came after `kept`. */
static void leave_scope(mm_resolver *resolver, const mm_local *kept) {
    for (; resolver->newest != kept; resolver->newest = resolver->newest->earlier) {
        if (resolver->newest->word) {
            resolver->newest->word->local = resolver->newest->shadowed;
        }
    }
}

static void resolve_instruction(mm_resolver *resolver, mm_node *node) {
    const char *meant = mm_resolve_call(resolver, node, MM_INSTRUCTIONS);
    const bool is_broken = meant && node->type == MM_NODE_BROKEN; /* yet it still has its pair */
    if (mm_node_is(node, MM_OP_PUSH) || (is_broken && strcmp(meant, "push") == 0)) {
        mm_balance_push(resolver, node->place);
    } else if (mm_node_is(node, MM_OP_POP) || (is_broken && strcmp(meant, "pop") == 0)) {
        mm_balance_pop(resolver, node->place);
    }
}

static void resolve_if(mm_resolver *resolver, const mm_node *node) {
    for (mm_node *part = node->operands; part; part = part->next) {
        if (part->type == MM_NODE_BLOCK) {
            resolve_block(resolver, part);
        } else {
            resolver->line = mm_node_start(part).line;
            mm_resolve_value(resolver, part);
        }
    }
}

/* A loop's node is at its first word. Only an editor needs the place of the name after `as`. */
static mm_place loop_name(const mm_resolver *resolver, const mm_node *loop) {
    const mm_text_file *file = &resolver->assembly->files.items[loop->place.source];
    if (!resolver->assembly->is_for_editor) {
        return loop->place;
    }
    const mm_statement *line = mm_statement_of(file, mm_tokens_before(&file->tokens, loop->place));
    return file->tokens.items[line->first + line->count - 1].place;
}

static mm_local *add_counter(mm_resolver *resolver, mm_local *local, const mm_node *node,
                             mm_place name, mm_kind kind) {
    bring_into_scope(resolver, local, node, name);
    local->kinds = mm_kinds_of(kind);
    local->is_counter = true;
    return local;
}

/* A REPEAT or EACH; or a SHOT, which has a counter too, but one round. */
static void resolve_loop(mm_resolver *resolver, mm_node *node) {
    const mm_local *outer = resolver->newest;
    mm_node *block = node->operands->next;
    if (node->type == MM_NODE_EACH) {
        const mm_symbol *actor = mm_resolve_kind(resolver, node->operands);
        node->operands->operands = NULL;
        node->operands->place = node->place;
        mm_finish_operation(resolver, node->operands, MM_OP_EACH, actor ? actor->index : 0);
    } else {
        mm_resolve_value(resolver, node->operands);
    }
    node->local = add_counter(resolver, new_locals(resolver, 1), node, loop_name(resolver, node),
                              node->type == MM_NODE_EACH ? MM_ACTOR : MM_NUMBER);
    resolver->loop_depth += node->type != MM_NODE_SHOT;
    resolve_block(resolver, block);
    resolver->loop_depth -= node->type != MM_NODE_SHOT;
    leave_scope(resolver, outer);
}

static const char *form_of_block(mm_opcode op) {
    return mm_keyword_form(op == MM_OP_SURFACE ? MM_KEYWORD_SURFACE
                           : op == MM_OP_CURVE ? MM_KEYWORD_CURVE
                           : op == MM_OP_REACH ? MM_KEYWORD_REACH
                                               : MM_KEYWORD_MOVE_BONE);
}

/* Gives a block operation the locals that the names after `as` stand for, and its BLOCK. */
static mm_node *add_counters(mm_resolver *resolver, mm_node *node, mm_node *name) {
    const uint32_t count = mm_opcode_block_locals(node->op);
    if (name->next && mm_node_count(name) - 1 != count) {
        mm_error_at(resolver->assembly, name->place, "'%s' needs %s after 'as'; write: %s",
                    mm_opcode_describe(node->op)->name, count == 1 ? "one name" : "two names",
                    form_of_block(node->op));
    } else if (name->next && name->next->next && name->word == name->next->word) {
        mm_error_at(resolver->assembly, name->next->place, "'%s' has the name '%s' twice",
                    mm_opcode_describe(node->op)->name, name->word->text);
    }
    node->local = new_locals(resolver, count + mm_node_count(name));
    for (mm_local *local = node->local; name->next; name = name->next) {
        add_counter(resolver, local++, name, name->place, MM_NUMBER);
    }
    return name;
}

static void resolve_block_operation(mm_resolver *resolver, mm_node *node) {
    const mm_local *outer = resolver->newest;
    const mm_opcode op = node->op;
    size_t count = 0;
    mm_node **link = &node->operands;
    for (; (*link)->type != MM_NODE_PARAMETER && (*link)->type != MM_NODE_BLOCK;
         link = &(*link)->next) {
        mm_resolve_value(resolver, *link);
        count++;
    }
    mm_finish_operation(resolver, node, op, 0);
    node->type = MM_NODE_BLOCK_OPERATION;
    if (!mm_opcode_takes(op, count)) {
        mm_error_at(resolver->assembly, node->place, "'%s' cannot take %zu operand%s; write: %s",
                    mm_opcode_describe(op)->name, count, mm_plural(count), form_of_block(op));
        node->type = MM_NODE_BROKEN;
    }
    *link = add_counters(resolver, node, *link);
    if (op == MM_OP_REACH) {
        mm_append(resolver->assembly, &resolver->assembly->reaches, node);
    }

    const bool was_in_mesh_block = resolver->is_in_mesh_block;
    const bool was_in_move_bone = resolver->is_in_move_bone;
    resolver->is_in_mesh_block |= op == MM_OP_MESH;
    resolver->is_in_move_bone |= op == MM_OP_MOVE_BONE;
    resolver->loop_depth += mm_opcode_is_loop(op);
    resolve_block(resolver, *link);
    resolver->loop_depth -= mm_opcode_is_loop(op);
    resolver->is_in_mesh_block = was_in_mesh_block;
    resolver->is_in_move_bone = was_in_move_bone;
    leave_scope(resolver, outer);
}

static void resolve_spawn(mm_resolver *resolver, mm_node *node) {
    const mm_node *name = node->operands;
    const mm_symbol *kind = mm_resolve_kind(resolver, name);
    node->operands = name->next;
    const bool fits = kind && mm_check_operand_count(resolver, name->place, kind, node->operands);
    mm_resolve_values(resolver, node->operands);
    mm_finish_operation(resolver, node, MM_OP_SPAWN, fits ? kind->index : 0);
}

/* An actor's `state NAME = VALUE`. */
static void resolve_first_value(mm_resolver *resolver, mm_node *node) {
    const mm_word *field = node->word;
    resolver->fields_set = field->slot;
    mm_resolve_value(resolver, node->operands);
    resolver->fields_set = UINT32_MAX;
    mm_node *self = mm_node_new(resolver->assembly, MM_NODE_OPERATION, node->place);
    self->op = MM_OP_SELF;
    self->next = node->operands;
    node->operands = self;
    mm_finish_operation(resolver, node, MM_OP_SET_FIELD, field->field);
}

static void resolve_body(mm_resolver *resolver, mm_node *node) {
    const size_t count = mm_node_count(node->operands);
    mm_resolve_values(resolver, node->operands);
    if (mm_opcode_takes(MM_OP_BODY, count)) {
        mm_finish_operation(resolver, node, MM_OP_BODY, 0);
        return;
    }
    mm_error_at(resolver->assembly, node->place, "'body' cannot take %zu operands; write: %s",
                count, mm_keyword_form(MM_KEYWORD_BODY));
    node->type = MM_NODE_BROKEN;
}

static void resolve_statement(mm_resolver *resolver, mm_node *node) {
    resolver->line = node->place.line;
    switch (node->type) {
    case MM_NODE_INSTRUCTION:
        resolve_instruction(resolver, node);
        break;
    case MM_NODE_LET:
        mm_resolve_value(resolver, node->operands);
        node->local = bring_into_scope(resolver, new_locals(resolver, 1), node, node->place);
        node->local->value = node->operands;
        mm_check_let_in_loop(resolver, node->local);
        break;
    case MM_NODE_IF:
        resolve_if(resolver, node);
        break;
    case MM_NODE_REPEAT:
    case MM_NODE_EACH:
    case MM_NODE_SHOT:
        resolve_loop(resolver, node);
        break;
    case MM_NODE_BLOCK_OPERATION:
        resolve_block_operation(resolver, node);
        break;
    case MM_NODE_SET:
        mm_resolve_set(resolver, node);
        break;
    case MM_NODE_SPAWN:
        resolve_spawn(resolver, node);
        break;
    case MM_NODE_STATE:
        resolve_first_value(resolver, node);
        break;
    case MM_NODE_BODY:
        resolve_body(resolver, node);
        break;
    default:
        break;
    }
}

static void resolve_block(mm_resolver *resolver, mm_node *block) {
    const mm_local *outer_local = resolver->newest;
    const size_t outer_pushes = resolver->outer_pushes;
    resolver->outer_pushes = resolver->pushes.count;
    for (mm_node *statement = block->operands; statement; statement = statement->next) {
        resolve_statement(resolver, statement);
    }
    mm_balance_block(resolver, block, block == resolver->symbol->code);
    resolver->outer_pushes = outer_pushes;
    const mm_local *let = resolver->newest;
    leave_scope(resolver, outer_local);
    for (; let != outer_local; let = let->earlier) {
        mm_check_let_was_read(resolver, let);
    }
}

/* A terrain's code is a call of the function that it names, with two operands of its own. */
static void write_terrain_call(mm_resolver *resolver, mm_symbol *terrain) {
    mm_node *call = terrain->code;
    mm_list operands = {0};
    terrain->parameter_count = 2;
    terrain->locals = new_locals(resolver, terrain->parameter_count);
    for (uint32_t i = 0; i < terrain->parameter_count; i++) {
        operands =
            mm_list_add(operands, mm_node_new(resolver->assembly, MM_NODE_LOCAL, call->place));
        operands.last->local =
            bring_into_scope(resolver, &terrain->locals[i], operands.last, call->place);
    }
    call->type = MM_NODE_APPLY;
    call->operands = operands.first;
}

static void bring_operands_into_scope(mm_resolver *resolver, mm_symbol *symbol) {
    symbol->locals = new_locals(resolver, symbol->parameter_count);
    mm_local *local = symbol->locals;
    for (const mm_node *parameter = symbol->parameters; parameter; parameter = parameter->next) {
        if (parameter->word->local) {
            mm_error_at(resolver->assembly, parameter->place, "'%s' has the operand '%s' twice",
                        symbol->name, parameter->word->text);
        }
        bring_into_scope(resolver, local++, parameter, parameter->place);
    }
}

static void look_into_actor(const mm_symbol *actor) {
    uint32_t slot = 0;
    for (const mm_node *field = actor->parameters; field; field = field->next) {
        field->word->owner = actor;
        field->word->slot = slot++;
    }
}

static void resolve_symbol(mm_resolver *resolver, mm_symbol *symbol) {
    resolver->symbol = symbol;
    resolver->line = symbol->place.line;
    mm_resolve_values(resolver, symbol->settings);
    if (symbol->type == MM_NODE_ACTOR) {
        look_into_actor(symbol); /* its handlers come next */
    } else if (symbol->type == MM_NODE_TERRAIN) {
        write_terrain_call(resolver, symbol);
    } else if (symbol->parameters) {
        bring_operands_into_scope(resolver, symbol);
    }
    if (symbol->code && symbol->code->type == MM_NODE_BLOCK) {
        resolve_block(resolver, symbol->code);
    } else if (symbol->code) {
        mm_resolve_value(resolver, symbol->code);
    }
    leave_scope(resolver, NULL);
}

static void release(void *state) {
    free(((mm_resolver *)state)->pushes.items);
}

void mm_resolve(mm_assembly *assembly) {
    mm_resolver *resolver = mm_defer(assembly, sizeof *resolver, release);
    resolver->assembly = assembly;
    resolver->fields_set = UINT32_MAX;
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        resolve_symbol(resolver, assembly->symbols.items[i]);
    }
}

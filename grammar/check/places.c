/* Where code may run. The opcode table says it for each operation; a def or func may run wherever
 * all that it does, and all that it calls, may. */
#include "grammar/check/check.h"
#include "grammar/check/graph.h"
#include "grammar/check/resolver.h"

enum {
    MOST_CALLS_SHOWN = 6
};

mm_places mm_symbol_place(const mm_symbol *symbol) {
    switch (symbol->type) {
    case MM_NODE_DEF:
    case MM_NODE_FUNC:
        return 0;
    case MM_NODE_VAR:
        return MM_IN_VARIABLE;
    case MM_NODE_MESH:
        return MM_IN_MESH;
    case MM_NODE_STATE:
        return MM_IN_TICK;
    case MM_NODE_ON:
        return symbol->event == MM_ON_DRAW ? MM_IN_DRAW : MM_IN_TICK;
    default:
        return MM_IN_CONSTANT;
    }
}

static void write_subject(const mm_assembly *assembly, const mm_node *node, mm_buffer *out) {
    switch (node->op) {
    case MM_OP_VARIABLE:
        mm_buffer_printf(out, "the variable '%s'",
                         assembly->variables.items[node->immediate]->name);
        break;
    case MM_OP_STATE:
        mm_buffer_printf(out, "the state '%s'", assembly->states.items[node->immediate]->name);
        break;
    case MM_OP_FIELD:
        mm_buffer_printf(out, "the field '%s'",
                         mm_program_field_name(assembly->program, node->immediate));
        break;
    case MM_OP_SET_STATE:
    case MM_OP_SET_FIELD:
    case MM_OP_SET_ELEMENT:
        mm_buffer_append_text(out, "'set'");
        break;
    default:
        mm_buffer_printf(out, "'%s'%s", mm_opcode_describe(node->op)->name,
                         node->op == MM_OP_AT_JOINT ? " with a joint" : "");
    }
}

static bool makes_face(mm_opcode op) {
    return op == MM_OP_FACE || op == MM_OP_POINT;
}

static const char *reason(const mm_symbol *symbol, mm_opcode op) {
    const mm_places allowed = mm_opcode_describe(op)->places;
    if (makes_face(op) && mm_symbol_place(symbol) == MM_IN_DRAW) {
        return "outside an inline mesh; put it between 'mesh' and 'end'";
    }
    switch (mm_symbol_place(symbol)) {
    case MM_IN_DRAW:
        return op == MM_OP_RANDOM ? "while drawing: a time must always give the same picture; use "
                                    "hash(N), or move it to 'on tick'"
                                  : "while drawing: drawing is pure and changes nothing; move it "
                                    "to 'on start' or 'on tick'";
    case MM_IN_TICK:
        return "in a tick: a handler draws nothing; move it to 'on draw' or the top level";
    case MM_IN_VARIABLE:
        return "in a var: a var depends only on t, constants and other variables";
    case MM_IN_MESH:
        return allowed == MM_IN_DRAW ? "in an inline mesh: that holds only faces; draw shapes and "
                                       "set paint where the mesh is drawn"
                                     : "in an inline mesh: that is built once, when assembling";
    default:
        return symbol->type == MM_NODE_CONST && (allowed & MM_IN_VARIABLE)
                   ? "in a constant: that must be known when assembling; make it a 'var'"
                   : "here: this value must be known when assembling";
    }
}

static const char *subject(mm_assembly *assembly, const mm_node *operation) {
    write_subject(assembly, operation, mm_phrase_start(assembly));
    return mm_phrase_text(assembly);
}

/* A bit for each place where an operation may not run. */
static unsigned barred_places(const mm_resolver *resolver, mm_opcode op) {
    const unsigned barred = MM_IN_ANYWHERE & ~(unsigned)mm_opcode_describe(op)->places;
    return makes_face(op) && !resolver->is_in_mesh_block ? barred | 1U << MM_OUTSIDE_MESH_BLOCK
                                                         : barred;
}

/* Likewise, for where a symbol's code runs, unless it is in a `mesh` block. */
static unsigned running_places(const mm_symbol *symbol) {
    const unsigned place = mm_symbol_place(symbol);
    return place == MM_IN_DRAW ? place | 1U << MM_OUTSIDE_MESH_BLOCK : place;
}

/* An error if it may not run there; or for a def or func, a record of where that now cannot be
 * called. */
static void check_place(const mm_resolver *resolver, const mm_node *operation) {
    mm_assembly *assembly = resolver->assembly;
    mm_symbol *symbol = resolver->symbol;
    const unsigned barred = barred_places(resolver, operation->op);
    const unsigned places = running_places(symbol);
    if (barred & places) {
        /* `self.x` in a var is one fault, not two. */
        const mm_place start =
            operation->op == MM_OP_FIELD ? mm_node_start(operation) : operation->place;
        mm_error_at(assembly, start, "%s cannot be used %s", subject(assembly, operation),
                    reason(symbol, operation->op));
    }
    for (unsigned bit = 0; places == 0 && barred >> bit; bit++) {
        if ((barred >> bit & 1) && !symbol->barred_by[bit]) {
            symbol->barred_by[bit] = operation;
        }
    }
}

static bool uses_pose(mm_opcode op) {
    return op >= MM_OP_USE_RIG && op <= MM_OP_AT_BONE && op != MM_OP_SECONDS;
}

/* In a def or func, only running it can tell whose handler has called it. */
static void check_actor_is_known(mm_resolver *resolver, const mm_node *node) {
    const mm_symbol *symbol = resolver->symbol;
    if (symbol->type != MM_NODE_ON && symbol->type != MM_NODE_STATE) {
        return;
    }
    if (node->op == MM_OP_SELF && !symbol->actor) {
        mm_error_at(resolver->assembly, node->place,
                    "there is no 'self' here: it is the actor whose handler is running");
    } else if (node->op == MM_OP_OTHER && symbol->event != MM_ON_COLLIDE) {
        mm_error_at(resolver->assembly, node->place,
                    "there is no 'other' here: it is the actor that was met, in 'on collide'");
    } else if (node->op == MM_OP_DESPAWN && !node->operands && !symbol->actor &&
               symbol->event != MM_ON_DRAW) {
        mm_error_at(resolver->assembly, node->place,
                    "there is no 'self' here, so 'despawn' must name an actor; write: despawn A");
    } else if (node->op == MM_OP_ACCELERATE && (!symbol->actor || symbol->event != MM_ON_TICK)) {
        mm_error_at(resolver->assembly, node->place,
                    "'accelerate' belongs in an actor's 'on tick'");
    }
}

void mm_finish_operation(mm_resolver *resolver, mm_node *node, mm_opcode op, uint32_t immediate) {
    mm_node_make_operation(node, op, immediate);
    check_actor_is_known(resolver, node);
    if (resolver->is_in_move_bone && uses_pose(op)) {
        mm_error_at(resolver->assembly, node->place,
                    "'%s' cannot be used inside 'moveBone'; put it before that, or after its 'end'",
                    mm_opcode_describe(op)->name);
    }
    check_place(resolver, node);
}

void mm_record_use(const mm_resolver *resolver, mm_symbol *used, const mm_node *node) {
    mm_use *use = mm_add_use(resolver->assembly, resolver->symbol, used, node);
    if (use->is_in_mesh_block && !resolver->is_in_mesh_block) {
        use->is_in_mesh_block = false;
        use->node = node;
    }
}

static void report_call(mm_assembly *assembly, const mm_use *use, unsigned bit) {
    const mm_node *cause = use->node;
    while (cause->type == MM_NODE_CALL) {
        cause = cause->symbol->barred_by[bit];
    }
    mm_error_at(assembly, use->node->place, "'%s' runs %s, which cannot be used %s",
                use->used->name, subject(assembly, cause), reason(use->user, cause->op));
    size_t shown = 0;
    const mm_symbol *caller = use->used;
    for (const mm_node *call = caller->barred_by[bit]; call != cause;
         call = caller->barred_by[bit]) {
        if (shown++ < MOST_CALLS_SHOWN) {
            mm_note_at(assembly, call->place, "'%s' calls '%s' here", caller->name,
                       call->symbol->name);
        }
        caller = call->symbol;
    }
    mm_note_at(assembly, cause->place, "'%s' uses it here", caller->name);
}

/* Breadth first from each def or func that is barred by its own code, so each chain is shortest. */
static void spread(mm_assembly *assembly, unsigned bit, const mm_symbol **queue) {
    size_t count = 0;
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        if (assembly->symbols.items[i]->barred_by[bit]) {
            queue[count++] = assembly->symbols.items[i];
        }
    }
    for (size_t next = 0; next < count; next++) {
        for (const mm_use *use = queue[next]->users; use; use = use->next_of_used) {
            const unsigned places = running_places(use->user);
            if (bit == MM_OUTSIDE_MESH_BLOCK && use->is_in_mesh_block) {
                continue;
            }
            if (places >> bit & 1) {
                report_call(assembly, use, bit);
            } else if (places == 0 && !use->user->barred_by[bit]) {
                use->user->barred_by[bit] = use->node;
                queue[count++] = use->user;
            }
        }
    }
}

void mm_check_places(mm_assembly *assembly) {
    const mm_symbol **queue = mm_allocate(assembly, assembly->symbols.count, sizeof *queue);
    for (unsigned bit = 0; bit <= MM_OUTSIDE_MESH_BLOCK; bit++) {
        spread(assembly, bit, queue);
    }
}

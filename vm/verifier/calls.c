/* What follows from the graph of calls. The places where a function may run flow from its callers
 * to it; what it does, such as moving the matrix, flows from it to its callers. */
#include "vm/verifier/verifier.h"

enum trait {
    CHANGES_TOP = 1, /* the matrix, paint or joint, outside any push */
    REPEATS = 2,
    EVALUATES = 4,
    ALL_TRAITS = CHANGES_TOP | REPEATS | EVALUATES
};

enum {
    GUESSED_ROUNDS = 16,
    COST_PASSES = 4,
    HIGHEST_COST = 1 << 24
};

typedef struct edge {
    uint32_t to;
    uint32_t next; /* the next edge from the same function */
    uint8_t carries;
} edge;

/* Sets of flags, one for each function, that flow along edges. */
typedef struct flow {
    MM_ARRAY(edge) edges;
    struct node {
        uint32_t first_edge;
        uint32_t next_waiting;
        bool waiting;
        uint8_t flags;
    } * nodes;
    uint32_t first_waiting;
} flow;

/* A loop, or a whole function, as far as it has been read. */
typedef struct scope {
    mm_loop *loop; /* NULL for the function */
    int32_t pushes;
    uint32_t obstacle;
    uint64_t cost;
    uint8_t traits;
} scope;

typedef struct graph {
    mm_program *program;
    flow places;
    flow traits;
    MM_ARRAY(scope) scopes;
} graph;

static bool start_flow(flow *f, size_t function_count) {
    f->first_waiting = MM_NO_INDEX;
    f->nodes = calloc(function_count + 1, sizeof *f->nodes);
    for (size_t i = 0; f->nodes && i < function_count; i++) {
        f->nodes[i].first_edge = MM_NO_INDEX;
    }
    return f->nodes != NULL;
}

static bool connect(flow *f, uint32_t from, uint32_t to, unsigned carries) {
    const edge added = {to, f->nodes[from].first_edge, (uint8_t)carries};
    f->nodes[from].first_edge = (uint32_t)f->edges.count;
    return mm_array_push(&f->edges, added);
}

static void add_flags(flow *f, uint32_t function, unsigned flags) {
    struct node *node = function == MM_NO_INDEX ? NULL : &f->nodes[function];
    if (node && (flags & ~(unsigned)node->flags)) {
        node->flags |= (uint8_t)flags;
        if (!node->waiting) {
            node->waiting = true;
            node->next_waiting = f->first_waiting;
            f->first_waiting = function;
        }
    }
}

static void propagate(flow *f) {
    while (f->first_waiting != MM_NO_INDEX) {
        struct node *node = &f->nodes[f->first_waiting];
        f->first_waiting = node->next_waiting;
        node->waiting = false;
        for (size_t e = node->first_edge; e < f->edges.count; e = f->edges.items[e].next) {
            add_flags(f, f->edges.items[e].to, node->flags & f->edges.items[e].carries);
        }
    }
}

/* The function that an instruction runs, or MM_NO_INDEX. */
static uint32_t callee_of(const mm_program *program, const mm_instruction *instruction) {
    if (instruction->op == MM_OP_VARIABLE || instruction->op == MM_OP_EVAL) {
        const mm_variable *variable = &program->variables.items[instruction->immediate];
        return variable->form == MM_VARIABLE_FORMULA ? variable->function : MM_NO_INDEX;
    }
    return instruction->op == MM_OP_CALL ? instruction->immediate : MM_NO_INDEX;
}

static unsigned own_traits(mm_opcode op) {
    const bool changes = mm_opcode_describe(op)->effects & (MM_EFFECT_MOVES | MM_EFFECT_PAINTS);
    return (changes ? CHANGES_TOP : 0U) | (mm_opcode_is_loop(op) ? REPEATS : 0U) |
           (op == MM_OP_EVAL ? EVALUATES : 0U);
}

/* 1 if it saves the matrix and paint, as `push` and the blocks that make a shape do; -1 if it
 * restores them. */
static int32_t saves(const mm_program *program, const mm_instruction *instruction) {
    const bool is_end = instruction->op == MM_OP_END;
    const mm_opcode op =
        (mm_opcode)(is_end ? program->code.items[instruction->link].op : instruction->op);
    const mm_effects effects = mm_opcode_describe(op)->effects;
    if (op != MM_OP_PUSH && op != MM_OP_POP &&
        !((effects & MM_EFFECT_SHAPE) && (effects & MM_EFFECT_BODY))) {
        return 0;
    }
    return is_end || op == MM_OP_POP ? -1 : 1;
}

static bool connect_function(graph *g, uint32_t index) {
    const mm_function *function = &g->program->functions.items[index];
    int32_t pushes = 0;
    for (uint32_t i = 0; i < function->length; i++) {
        const mm_instruction *instruction = &g->program->code.items[function->first + i];
        pushes += saves(g->program, instruction);
        const unsigned seen = pushes == 0 ? ALL_TRAITS : REPEATS | EVALUATES;
        const unsigned inherited = instruction->op == MM_OP_CALL ? MM_IN_ANYWHERE : 0;
        const uint32_t callee = callee_of(g->program, instruction);
        add_flags(&g->traits, index, own_traits((mm_opcode)instruction->op) & seen);
        if (callee != MM_NO_INDEX && !(connect(&g->places, index, callee, inherited) &&
                                       connect(&g->traits, callee, index, seen))) {
            return false;
        }
    }
    return true;
}

static void flag_entries(graph *g) {
    const mm_program *program = g->program;
    add_flags(&g->places, program->draw, MM_IN_DRAW);
    add_flags(&g->places, program->initialise, MM_IN_TICK);
    add_flags(&g->places, program->start, MM_IN_TICK);
    add_flags(&g->places, program->tick, MM_IN_TICK);
    for (size_t i = 0; i < program->kinds.count; i++) {
        for (size_t handler = 0; handler < MM_HANDLER_COUNT; handler++) {
            add_flags(&g->places, program->kinds.items[i].handlers[handler],
                      handler == MM_ON_DRAW ? MM_IN_DRAW : MM_IN_TICK);
        }
    }
    for (size_t i = 0; i < program->variables.count; i++) {
        if (program->variables.items[i].form == MM_VARIABLE_FORMULA) {
            add_flags(&g->places, program->variables.items[i].function, MM_IN_VARIABLE);
        }
    }
}

static bool build(graph *g) {
    const size_t count = g->program->functions.count;
    if (!start_flow(&g->places, count) || !start_flow(&g->traits, count) ||
        !mm_array_reserve(&g->scopes, g->program->loops.count + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!connect_function(g, i)) {
            return false;
        }
    }
    flag_entries(g);
    propagate(&g->places);
    propagate(&g->traits);
    return true;
}

static bool verify_places(const mm_verifier *verifier, const graph *g, uint32_t index) {
    const mm_function *function = &g->program->functions.items[index];
    for (uint32_t pc = function->first; pc < function->first + function->length; pc++) {
        const mm_opcode op = (mm_opcode)g->program->code.items[pc].op;
        const unsigned barred = g->places.nodes[index].flags & ~mm_opcode_describe(op)->places;
        if (barred) {
            return mm_refuse_instruction(verifier, pc,
                                         barred & MM_IN_DRAW   ? "may not run while drawing"
                                         : barred & MM_IN_TICK ? "may not run in a tick"
                                                               : "may not run in a variable");
        }
    }
    return true;
}

static void add_to_scope(scope *s, unsigned traits, uint32_t pc, uint64_t cost) {
    if ((traits & CHANGES_TOP) && s->pushes == 0 && s->obstacle == MM_NO_INDEX) {
        s->obstacle = pc;
    }
    s->traits |= (uint8_t)(traits & (REPEATS | EVALUATES));
    s->cost = s->cost + cost < HIGHEST_COST ? s->cost + cost : HIGHEST_COST;
}

static uint64_t guess_rounds(const mm_program *program, const mm_loop *loop) {
    const mm_instruction *count = &program->code.items[loop->start - 1];
    if (count->op != MM_OP_CONSTANT || count[1].op != MM_OP_REPEAT) {
        return GUESSED_ROUNDS;
    }
    const double rounds = program->constants.items[count->immediate].number;
    return rounds > HIGHEST_COST ? HIGHEST_COST : rounds > 0 ? (uint64_t)rounds : 0;
}

static void close_scope(const mm_program *program, const scope *inner, scope *outer) {
    /* It may have an obstacle already, where it sets a local from outside. */
    if (inner->obstacle != MM_NO_INDEX) {
        inner->loop->obstacle = inner->obstacle;
    }
    inner->loop->cost = (uint32_t)inner->cost;
    inner->loop->nests = inner->traits & REPEATS;
    inner->loop->evaluates = inner->traits & EVALUATES;
    add_to_scope(outer, inner->traits | (inner->obstacle != MM_NO_INDEX ? CHANGES_TOP : 0U),
                 inner->obstacle, inner->cost * guess_rounds(program, inner->loop));
}

static void describe_function(const graph *g, uint32_t index) {
    const mm_program *program = g->program;
    mm_function *function = &program->functions.items[index];
    scope *s = g->scopes.items;
    *s = (scope){.obstacle = MM_NO_INDEX};
    for (uint32_t pc = function->first; pc < function->first + function->length; pc++) {
        const mm_instruction *instruction = &program->code.items[pc];
        const uint32_t callee = callee_of(program, instruction);
        /* A loop's END counts in the scope that its opener did, which is the one outside it. */
        (s->loop && s->loop->end == pc ? s - 1 : s)->pushes += saves(program, instruction);
        add_to_scope(s, own_traits((mm_opcode)instruction->op), pc, 1);
        if (callee != MM_NO_INDEX) {
            add_to_scope(s, g->traits.nodes[callee].flags, pc,
                         program->functions.items[callee].cost);
        } else if (mm_opcode_is_loop((mm_opcode)instruction->op)) {
            *++s = (scope){&program->loops.items[instruction->link], saves(program, instruction),
                           .obstacle = MM_NO_INDEX};
            s->loop->drawn = g->places.nodes[index].flags & MM_IN_DRAW;
        } else if (s->loop && s->loop->end == pc) {
            close_scope(program, s, s - 1);
            s--;
        }
    }
    function->cost = (uint32_t)s->cost;
    function->evaluates = s->traits & EVALUATES;
    function->reachable = g->places.nodes[index].flags != 0;
}

bool mm_verify_calls(const mm_verifier *verifier) {
    mm_program *program = verifier->program;
    graph g = {.program = program};
    const bool built = build(&g);
    bool sound = built;
    for (uint32_t i = 0; sound && i < program->functions.count; i++) {
        program->functions.items[i].cost = 0;
        sound = verify_places(verifier, &g, i);
    }
    /* Each pass lets the guess at a function's cost see one call deeper. */
    const int passes = program->loops.count + program->kinds.count > 0 ? COST_PASSES : 1;
    for (int pass = 0; sound && pass < passes; pass++) {
        for (uint32_t i = 0; i < program->functions.count; i++) {
            describe_function(&g, i);
        }
    }
    free(g.places.edges.items);
    free(g.places.nodes);
    free(g.traits.edges.items);
    free(g.traits.nodes);
    free(g.scopes.items);
    return built ? sound : mm_report_no_memory(verifier->report);
}

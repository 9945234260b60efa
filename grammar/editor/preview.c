#include "grammar/editor/preview.h"

#include "grammar/check/stand_ins.h"
#include "grammar/stages.h"
#include "vm/world/inspect.h"

enum {
    POLL_COST = 20000, /* in points of a terrain; the VM polls every few milliseconds */
    ALLOWANCE = 4 * POLL_COST,
    DEEPEST_CALL_FOLLOWED = 64
};

/* A terrain polls for each of its rows, which has `total` points. The VM gives no total. */
static bool spend_poll(size_t done, size_t total, void *user) {
    (void)done;
    size_t *spent = user;
    *spent += total > 0 ? total : POLL_COST;
    return *spent <= ALLOWANCE;
}

/* ---- Constants ---- */

static bool calls(const mm_assembly *assembly, mm_opcode function) {
    for (size_t i = 0; i < assembly->files.count; i++) {
        const mm_tokens *tokens = &assembly->files.items[i].tokens;
        for (size_t j = 0; j + 1 < tokens->count; j++) {
            const mm_token *token = &tokens->items[j];
            if (token->kind == MM_TOKEN_NAME && token[1].kind == '(' &&
                token->word->builtin->opcodes[MM_FUNCTIONS] == function) {
                return true;
            }
        }
    }
    return false;
}

/* Whether a constant may need more of an asset than its stand-in has. */
static bool measures_assets(const mm_assembly *assembly) {
    return calls(assembly, MM_OP_HEIGHT) || calls(assembly, MM_OP_SECONDS);
}

static void compute(mm_assembly *assembly, void *unused) {
    (void)unused;
    mm_stand_in_for_baked(assembly, MM_NODE_MESH);
    if (!calls(assembly, MM_OP_HEIGHT)) {
        mm_stand_in_for_baked(assembly, MM_NODE_TERRAIN);
    }
    mm_compute_constants(assembly);
}

static void compute_briefly(mm_analysis *analysis) {
    mm_assembly *assembly = &analysis->assembly;
    size_t spent = 0;
    assembly->options.progress = (mm_progress){spend_poll, &spent};
    analysis->has_constants = mm_attempt(assembly, compute, NULL);
    assembly->options.progress = (mm_progress){0};
    assembly->is_interrupted = false;
}

void mm_preview_constants(mm_analysis *analysis) {
    if (!measures_assets(&analysis->assembly)) {
        compute_briefly(analysis);
    }
}

/* ---- The frame ---- */

typedef struct watcher {
    const mm_program *program;
    mm_visit *visits;
    mm_vector origin; /* after the last step */
    /* The calls that are running for their first time, outermost first. */
    struct {
        mm_visit *visit;
        size_t call_depth;
    } calls[DEEPEST_CALL_FOLLOWED];
    size_t call_count;
} watcher;

static void return_to(watcher *w, size_t call_depth) {
    while (w->call_count > 0 && w->calls[w->call_count - 1].call_depth >= call_depth) {
        mm_visit *call = w->calls[--w->call_count].visit;
        call->has_returned = true;
        call->origin_after = w->origin;
    }
}

static void watch(const mm_step *step, void *user) {
    watcher *w = user;
    return_to(w, step->call_depth);
    const size_t depth = mm_interpreter_depth(step->interpreter) - 1;
    mm_visit *visit = &w->visits[step->pc];
    if (visit->count++ > 0 && w->call_count == 0) {
        return;
    }
    const mm_affine matrix = mm_interpreter_matrix(step->interpreter, depth);
    w->origin = mm_affine_origin(&matrix);
    if (visit->count > 1) {
        return;
    }
    visit->depth = depth;
    visit->origin = w->origin;
    if (w->program->code.items[step->pc].op == MM_OP_CALL &&
        w->call_count < DEEPEST_CALL_FOLLOWED) {
        w->calls[w->call_count].visit = visit;
        w->calls[w->call_count++].call_depth = step->call_depth;
    }
}

static void draw(mm_assembly *assembly, mm_preview *preview) {
    const mm_program *program = assembly->program;
    preview->visits = mm_allocate(assembly, program->code.count, sizeof *preview->visits);
    mm_world *world = mm_world_new(program, 0, &assembly->limits);
    mm_need(assembly, world != NULL);
    watcher w = {.program = program, .visits = preview->visits};
    size_t spent = 0;
    mm_world_tune(world, &(mm_tuning){.observer = watch, .user = &w});
    mm_world_set_progress(world, (mm_progress){spend_poll, &spent});
    preview->is_complete = mm_world_draw(world, 0, NULL) != NULL;
    if (preview->is_complete) {
        return_to(&w, 0);
    }
    mm_world_free(world);
}

static void finish(mm_assembly *assembly, void *state) {
    mm_preview *preview = state;
    mm_check_computed(assembly);
    mm_finish_program(assembly);
    preview->has_code = !mm_has_errors(assembly);
    if (preview->has_code) {
        draw(assembly, preview);
    }
}

const mm_preview *mm_preview_of(const mm_question *question) {
    mm_analysis *analysis = question->analysis;
    mm_assembly *assembly = question->assembly;
    if (analysis->preview) {
        return analysis->preview;
    }
    analysis->preview = mm_allocate(assembly, 1, sizeof *analysis->preview);
    if (analysis->is_checked && !mm_has_errors(assembly) && measures_assets(assembly)) {
        compute_briefly(analysis);
    }
    if (analysis->has_constants) {
        mm_attempt(assembly, finish, analysis->preview);
    }
    mm_need(assembly, !assembly->lacks_memory);
    return analysis->preview;
}

/* Every block pops exactly what it pushes. */
#include "grammar/check/resolver.h"

void mm_balance_push(mm_resolver *resolver, mm_place place) {
    if (resolver->pushes.count == 0) {
        resolver->misaligned.line = 0;
        resolver->early_pop.line = 0;
    }
    mm_append(resolver->assembly, &resolver->pushes, (mm_open_push){place, false});
}

static void report_stray_pop(mm_resolver *resolver, mm_place place) {
    mm_assembly *assembly = resolver->assembly;
    const mm_symbol *symbol = resolver->symbol;
    mm_error_at(assembly, place, "this 'pop' has nothing to pop");
    if (resolver->early_pop.line > 0) {
        mm_note_at(assembly, resolver->early_pop,
                   "by its indentation, this is the 'pop' whose 'push' is missing");
        resolver->early_pop.line = 0;
    } else if (!mm_symbol_is_top_level(symbol)) {
        mm_note_at(assembly, symbol->place,
                   "'%s' starts on line %u, and may pop only what it pushes itself", symbol->name,
                   symbol->place.line);
    }
}

void mm_balance_pop(mm_resolver *resolver, mm_place place) {
    mm_assembly *assembly = resolver->assembly;
    if (resolver->pushes.count == 0) {
        report_stray_pop(resolver, place);
        return;
    }
    mm_open_push *push = &resolver->pushes.items[resolver->pushes.count - 1];
    if (resolver->pushes.count > resolver->outer_pushes) {
        if (place.column < push->place.column && resolver->misaligned.line == 0) {
            resolver->misaligned = push->place;
        } else if (place.column > push->place.column && resolver->early_pop.line == 0) {
            resolver->early_pop = place;
        }
        resolver->pushes.count--;
        return;
    }
    push->is_excused = true;
    mm_error_at(assembly, place,
                "this 'pop' cannot undo the 'push' of line %u, which is outside its block; every "
                "block pops exactly what it pushes",
                push->place.line);
    mm_note_at(assembly, push->place, "that 'push' is here");
}

static void report_open_push(mm_resolver *resolver, mm_place place, const mm_node *block,
                             bool ends_program) {
    mm_assembly *assembly = resolver->assembly;
    if (ends_program) {
        mm_warning_at(assembly, place,
                      "this 'push' has no 'pop'; every frame starts afresh, so it is dropped");
    } else {
        mm_error_at(assembly, place,
                    "this 'push' has no 'pop' before its block ends on line %u; every block pops "
                    "exactly what it pushes",
                    block->place.line);
        mm_note_at(assembly, block->place, "the block ends here");
    }
    if (resolver->misaligned.line > 0 && mm_place_is_before(place, resolver->misaligned)) {
        mm_note_at(assembly, resolver->misaligned,
                   "by its indentation, this is the 'push' whose 'pop' is missing");
        resolver->misaligned.line = 0;
    }
}

void mm_balance_block(mm_resolver *resolver, const mm_node *block, bool is_last) {
    const bool ends_program = is_last && mm_symbol_is_top_level(resolver->symbol);
    for (size_t i = resolver->outer_pushes; i < resolver->pushes.count; i++) {
        mm_open_push *push = &resolver->pushes.items[i];
        if (!push->is_excused) {
            report_open_push(resolver, push->place, block, ends_program);
        }
        /* It stays open, so that a pop after the block is no second error. */
        push->is_excused = true;
    }
    if (is_last) {
        resolver->pushes.count = 0;
        resolver->early_pop.line = 0;
    }
}

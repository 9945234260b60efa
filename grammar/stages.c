#include "grammar/stages.h"

#include "grammar/check/check.h"
#include "grammar/emit/emit.h"

void mm_check(mm_assembly *assembly, mm_node *statements) {
    mm_declare(assembly, statements);
    mm_resolve(assembly);
    mm_check_progress(assembly);
    mm_check_places(assembly);
    mm_order_symbols(assembly);
    mm_fold(assembly);
}

void mm_compute_constants(mm_assembly *assembly) {
    if (!mm_has_errors(assembly) && mm_evaluate(assembly)) {
        mm_check_progress(assembly);
        mm_fold(assembly);
    }
}

void mm_check_computed(mm_assembly *assembly) {
    if (assembly->has_late_uses) {
        mm_order_symbols(assembly);
    }
    mm_check_settings(assembly);
    mm_check_reaches(assembly);
}

void mm_finish_program(mm_assembly *assembly) {
    if (!mm_has_errors(assembly)) {
        mm_emit_program(assembly);
        mm_program_verify(assembly->program, assembly->program->sources.items[0].path,
                          &assembly->report);
    }
}

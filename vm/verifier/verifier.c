#include "vm/verifier/verifier.h"

#include "vm/program/track.h"

bool mm_program_verify(mm_program *program, const char *name, mm_report *report) {
    const mm_verifier verifier = {program, name, report};
    return mm_verify_tables(&verifier) && mm_verify_assets(&verifier) &&
           mm_verify_code(&verifier) && mm_verify_calls(&verifier) &&
           (mm_program_find_slopes(program) || mm_report_no_memory(report));
}

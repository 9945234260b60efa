#include "vm/verifier/verifier.h"

#include "vm/program/sizes.h"
#include "vm/program/track.h"

bool mm_refuse(const mm_verifier *verifier, const char *format, ...) {
    mm_buffer rule = {0};
    va_list arguments;
    va_start(arguments, format);
    mm_buffer_vprintf(&rule, format, arguments);
    va_end(arguments);
    mm_report_error(verifier->report, verifier->name, "invalid bytecode: %s",
                    mm_buffer_text(&rule));
    mm_buffer_free(&rule);
    return false;
}

bool mm_refuse_instruction(const mm_verifier *verifier, uint32_t pc, const char *rule) {
    const uint16_t op = verifier->program->code.items[pc].op;
    const char *name = op < MM_OPCODE_COUNT ? mm_opcode_describe((mm_opcode)op)->name : "?";
    return mm_refuse(verifier, "instruction %u (%s) %s", pc, name, rule);
}

bool mm_program_verify(mm_program *program, const char *name, mm_report *report) {
    const mm_verifier verifier = {program, name, report};
    return mm_verify_tables(&verifier) && mm_verify_assets(&verifier) &&
           mm_verify_code(&verifier) && mm_verify_calls(&verifier) &&
           ((mm_program_find_sizes(program) && mm_program_find_slopes(program)) ||
            mm_report_no_memory(report));
}

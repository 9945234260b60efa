#include "vm/verifier/refusal.h"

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

#include "grammar/tree/forms.h"

void mm_write_opcode_form(mm_opcode op, mm_buffer *out) {
    const mm_opcode_info *info = mm_opcode_describe(op);
    if (info->form == MM_FORM_FUNCTION) {
        mm_buffer_printf(out, "%s(%s)", info->name, info->usage);
    } else {
        const bool is_spaced = info->form == MM_FORM_INSTRUCTION && *info->usage != '\0';
        mm_buffer_printf(out, "%s%s%s", info->name, is_spaced ? " " : "", info->usage);
    }
}

void mm_write_call_form(const mm_symbol *callee, size_t most, mm_buffer *out) {
    const bool is_function = callee->type == MM_NODE_FUNC;
    mm_buffer_printf(out, "%s%s%s", callee->type == MM_NODE_ACTOR ? "spawn " : "", callee->name,
                     is_function ? "(" : "");
    const mm_node *parameter = callee->parameters;
    for (uint32_t i = 0; i < callee->parameter_count && i <= most; i++) {
        const char *before = i > 0 ? ", " : is_function ? "" : " ";
        mm_buffer_printf(out, "%s%s", before, i < most ? parameter->word->text : "...");
        parameter = parameter->next;
    }
    mm_buffer_append_text(out, is_function ? ")" : "");
}

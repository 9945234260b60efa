/* A model is declared as it is, so importing one only shows how. */
#include "cli/importing/importing.h"

#include "vm/program/program.h"

#include <motionmachine/assemble.h>

bool cli_write_model_program(const char *path, const char *output, const mm_program_style *style,
                             const mm_limits *limits, mm_buffer *out, mm_report *report) {
    const char *prefix = mm_style_prefix(style);
    const char *place = output ? output : "import";
    mm_buffer_printf(out, "mesh %smodel = ", prefix);
    mm_write_path(out, place, path);
    mm_buffer_append_char(out, '\n');
    mm_program *program =
        out->failed ? NULL : mm_assemble(out->bytes, out->size, place, limits, report);
    if (program && !style->only_declares) {
        mm_buffer_printf(out, "\ntexturedModel %smodel\n", prefix);
    }
    const bool is_loaded = program != NULL;
    mm_program_free(program);
    return out->failed ? mm_report_no_memory(report) : is_loaded;
}

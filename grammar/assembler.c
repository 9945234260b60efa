/* Source text to a program, stage by stage:
 *
 *   syntax/   flex and bison make a tree of each file
 *   check/    names, balance, places, cycles and kinds; constants are folded
 *   emit/     the VM computes what folding could not, and the tree becomes bytecode
 *
 * tree/ has what they share. */
#include "grammar/assembler.h"

#include "grammar/check/check.h"
#include "grammar/emit/emit.h"
#include "grammar/syntax/syntax.h"

typedef struct input {
    const char *path;
    bool is_in_memory;
    const void *bytes;
    size_t size;
} input;

static void run_stages(mm_assembly *assembly, const input *in) {
    mm_need(assembly, assembly->program && mm_vocabulary_start(&assembly->vocabulary));
    mm_declare(assembly, in->is_in_memory ? mm_parse_text(assembly, in->bytes, in->size, in->path)
                                          : mm_parse_file(assembly, in->path));
    mm_resolve(assembly);
    mm_check_progress(assembly);
    mm_check_places(assembly);
    mm_order_symbols(assembly);
    mm_fold(assembly);
    if (!mm_has_errors(assembly) && mm_evaluate(assembly)) {
        mm_check_progress(assembly);
        mm_fold(assembly);
    }
    if (assembly->has_late_uses) {
        mm_order_symbols(assembly);
    }
    mm_check_settings(assembly);
    if (!mm_has_errors(assembly)) {
        mm_emit_program(assembly);
        mm_program_verify(assembly->program, in->path, &assembly->report);
    }
}

static void run_until_abandoned(mm_assembly *assembly, const input *in) {
    if (setjmp(assembly->escape) == 0) {
        run_stages(assembly, in);
    }
}

static mm_program *assemble(const input *in, const mm_assembly_options *options,
                            mm_report *report) {
    mm_assembly assembly = {.options = *options,
                            .limits = mm_limits_or_defaults(options->limits),
                            .program = mm_program_new(),
                            .report.keeps_records = true};
    assembly.budget.limits = &assembly.limits;
    run_until_abandoned(&assembly, in);
    mm_program *program = NULL;
    if (mm_messages_deliver(&assembly, report) && !mm_has_errors(&assembly)) {
        program = assembly.program;
        assembly.program = NULL;
    }
    mm_assembly_release(&assembly);
    return program;
}

mm_program *mm_assemble_with(const void *source, size_t size, const char *path,
                             const mm_assembly_options *options, mm_report *report) {
    return assemble(&(input){path ? path : "source", true, source, size}, options, report);
}

mm_program *mm_assemble_file_with(const char *path, const mm_assembly_options *options,
                                  mm_report *report) {
    return assemble(&(input){.path = path}, options, report);
}

mm_program *mm_assemble(const void *source, size_t size, const char *path, const mm_limits *limits,
                        mm_report *report) {
    return mm_assemble_with(source, size, path, &(mm_assembly_options){.limits = limits}, report);
}

mm_program *mm_assemble_file(const char *path, const mm_limits *limits, mm_report *report) {
    return mm_assemble_file_with(path, &(mm_assembly_options){.limits = limits}, report);
}

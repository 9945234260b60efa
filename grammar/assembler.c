/* Source text to a program, stage by stage:
 *
 *   syntax/   flex and bison make a tree of each file
 *   check/    names, balance, places, cycles and kinds; constants are folded
 *   emit/     the VM computes what folding could not, and the tree becomes bytecode
 *
 * tree/ has what they share, and editor/ runs them to answer an editor's questions. */
#include "grammar/assembler.h"

#include "grammar/stages.h"
#include "grammar/syntax/syntax.h"

typedef struct input {
    const char *path;
    const void *bytes; /* NULL to read the file */
    size_t size;
} input;

static void run_stages(mm_assembly *assembly, void *state) {
    const input *in = state;
    mm_load_sources(assembly, in->path, in->bytes, in->size);
    mm_check(assembly, mm_parse(assembly));
    mm_compute_constants(assembly);
    mm_check_computed(assembly);
    mm_finish_program(assembly);
}

static mm_program *assemble(input in, const mm_assembly_options *options, mm_report *report) {
    mm_assembly assembly;
    mm_assembly_start(&assembly, options);
    mm_attempt(&assembly, run_stages, &in);
    mm_program *program = NULL;
    if (mm_deliver_ranged_messages(&assembly, report) && !mm_has_errors(&assembly)) {
        program = assembly.program;
        assembly.program = NULL;
    }
    mm_assembly_release(&assembly);
    return program;
}

mm_program *mm_assemble_with(const void *source, size_t size, const char *path,
                             const mm_assembly_options *options, mm_report *report) {
    return assemble((input){path ? path : "source", size > 0 ? source : "", size}, options, report);
}

mm_program *mm_assemble_file_with(const char *path, const mm_assembly_options *options,
                                  mm_report *report) {
    return assemble((input){.path = path}, options, report);
}

mm_program *mm_assemble(const void *source, size_t size, const char *path, const mm_limits *limits,
                        mm_report *report) {
    return mm_assemble_with(source, size, path, &(mm_assembly_options){.limits = limits}, report);
}

mm_program *mm_assemble_file(const char *path, const mm_limits *limits, mm_report *report) {
    return mm_assemble_file_with(path, &(mm_assembly_options){.limits = limits}, report);
}

/* The assembler, with the options that the project's own tools need. */
#ifndef MM_GRAMMAR_ASSEMBLER_H
#define MM_GRAMMAR_ASSEMBLER_H

#include "grammar/tree/options.h"

#include <motionmachine/assemble.h>

mm_program *mm_assemble_with(const void *source, size_t size, const char *path,
                             const mm_assembly_options *options, mm_report *report);
mm_program *mm_assemble_file_with(const char *path, const mm_assembly_options *options,
                                  mm_report *report);

#endif

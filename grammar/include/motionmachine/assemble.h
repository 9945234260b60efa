/* The assembler: .mm source to a program. */
#ifndef MOTIONMACHINE_ASSEMBLE_H
#define MOTIONMACHINE_ASSEMBLE_H

#include <motionmachine/program.h>

/* Assembles `size` bytes of source, which need not outlive the call. `path` names it in messages,
 * and includes and assets are read from beside that path. The caller owns the result. NULL if
 * there were errors; `report` gets those, and any warnings. */
MM_API mm_program *mm_assemble(const void *source, size_t size, const char *path,
                               const mm_limits *limits, mm_report *report);

/* As mm_assemble(), for the file at `path`. */
MM_API mm_program *mm_assemble_file(const char *path, const mm_limits *limits, mm_report *report);

#endif

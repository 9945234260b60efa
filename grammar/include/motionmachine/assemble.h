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

/* Gives the bytes of the file at `path` and their count, or NULL if there is no such file. They
 * must last until its next call. It may be asked for a path more than once, and for a folder's. */
typedef const void *mm_file_function(const char *path, size_t *size, void *user);

/* As mm_assemble_file(), but that file, its includes and its assets all come from `files`, and the
 * disk is never touched. Each path has `/` between its steps, and no `.` or needless `..` among
 * them. The library, std/, is built in, and is not asked for. */
MM_API mm_program *mm_assemble_from(const char *path, mm_file_function *files, void *user,
                                    const mm_limits *limits, mm_report *report);

#endif

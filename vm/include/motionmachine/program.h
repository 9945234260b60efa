/* A program: verified bytecode with its textures and meshes. It never changes, so any number of
 * worlds and threads may share one. */
#ifndef MOTIONMACHINE_PROGRAM_H
#define MOTIONMACHINE_PROGRAM_H

#include <motionmachine/limits.h>
#include <motionmachine/report.h>

typedef struct mm_program mm_program;

/* Reads and verifies the bytes of a .mmb file, which need not outlive the call. `name` stands for
 * them in messages. The caller owns the result. NULL, with the cause in `report`, if they are
 * damaged, unsafe, from a later version or past a limit. */
MM_API mm_program *mm_program_load(const void *bytes, size_t size, const char *name,
                                   const mm_limits *limits, mm_report *report);

/* The bytes of a .mmb file, for the caller to free(). Without `with_source`, messages keep their
 * line numbers but cannot show the line. NULL when memory runs out. */
MM_API void *mm_program_save(const mm_program *program, bool with_source, size_t *size);

MM_API void mm_program_free(mm_program *program);

MM_API double mm_program_duration(const mm_program *program);

/* Variable ids count from 0, in the order of the text. */
MM_API int mm_program_variable_count(const mm_program *program);

/* The program owns the name. NULL for an unknown id. */
MM_API const char *mm_program_variable_name(const mm_program *program, int var_id);

/* -1 for an unknown name. */
MM_API int mm_program_find_variable(const mm_program *program, const char *name);

#endif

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

/* Textures count from 0, as in `mm dis`. The program owns the name, and the pixels: sRGB and
 * straight alpha, four bytes each, top row first. NULL for a number past the count. */
MM_API size_t mm_program_texture_count(const mm_program *program);
MM_API const uint8_t *mm_program_texture(const mm_program *program, size_t texture, int *width,
                                         int *height);
MM_API const char *mm_program_texture_name(const mm_program *program, size_t texture);

/* An address is the number that `mm dis` shows before an instruction; a frame says at which each
 * thing was drawn. This gives the instruction's name, or NULL for an address past the last. */
MM_API const char *mm_program_op(const mm_program *program, uint32_t address);

/* The file that the instruction came from, or NULL as above. It writes the line and column, which
 * count from 1 or are 0 if unknown. Unless `text` is NULL, it points that at the line, which ends
 * at an LF or NUL; or at NULL, if the program was saved without its source. */
MM_API const char *mm_program_source(const mm_program *program, uint32_t address, size_t *line,
                                     size_t *column, const char **text);

#endif

/* The assembler, with the options that the project's own tools need. */
#ifndef MM_GRAMMAR_ASSEMBLER_H
#define MM_GRAMMAR_ASSEMBLER_H

#include <motionmachine/assemble.h>

/* Zeroed, it asks for what mm_assemble() does. Each text lasts only for its call. */
typedef struct mm_assembly_options {
    const mm_limits *limits;
    /* Takes each `print` that runs while assembling. */
    void (*print)(const char *line, void *user);
    /* Takes the path of each file that is read or looked for, even if assembly then fails. A path
     * may come more than once. */
    void (*watch)(const char *path, void *user);
    void *user;
    bool refuses_files; /* nothing is opened: naming any file but one of std/ is an error */
} mm_assembly_options;

mm_program *mm_assemble_with(const void *source, size_t size, const char *path,
                             const mm_assembly_options *options, mm_report *report);
mm_program *mm_assemble_file_with(const char *path, const mm_assembly_options *options,
                                  mm_report *report);

#endif

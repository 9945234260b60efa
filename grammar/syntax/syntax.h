/* The first stage: files to a list of statements. */
#ifndef MM_SYNTAX_SYNTAX_H
#define MM_SYNTAX_SYNTAX_H

#include "grammar/tree/assembly.h"

/* Each gives the top level of the main file, with its includes in place, and fills the program's
 * sources. A line with an error is left out, or stands as a BROKEN node. */
mm_node *mm_parse_text(mm_assembly *assembly, const void *bytes, size_t size, const char *path);
mm_node *mm_parse_file(mm_assembly *assembly, const char *path);

/* The path of the file that a STRING node names, lasting for the run; the host is told of it. NULL,
 * after an error, if it may not be opened. */
const char *mm_path_named(mm_assembly *assembly, const mm_node *file_name);

/* That file's name as the program keeps it: from the main file's folder, and never absolute. */
const char *mm_portable_name(mm_assembly *assembly, const mm_node *file_name);

/* The file of std/ that declares an instruction or function of that name, or NULL. */
const char *mm_std_file_with(const char *name, mm_namespace space);

#endif

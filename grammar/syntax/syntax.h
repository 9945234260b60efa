/* The first stage: files to a list of statements. */
#ifndef MM_SYNTAX_SYNTAX_H
#define MM_SYNTAX_SYNTAX_H

#include "grammar/tree/assembly.h"
#include "vm/base/embedded.h"

#define MM_STD_FOLDER "std/"

extern const mm_embedded mm_std_files[];

/* The first pass, which fills the program's sources with the main file and all that it includes,
 * and marks the words that they declare as defs. With NULL `bytes`, the main file is read too. */
void mm_load_sources(mm_assembly *assembly, const char *path, const void *bytes, size_t size);

/* The top level of the main file, with its includes in place; or, from mm_parse_main(), without
 * them. A line with an error is left out, or stands as a BROKEN node. */
mm_node *mm_parse(mm_assembly *assembly);
mm_node *mm_parse_main(mm_assembly *assembly);

/* The source that the string at that place includes, or MM_NO_INDEX. */
static inline uint32_t mm_included_source(const mm_assembly *assembly, mm_place string) {
    return mm_names_find(&assembly->includes, &string, sizeof string);
}

/* Gives each message its range, and appends them all to `out`, as mm_messages_deliver() does. */
bool mm_deliver_ranged_messages(mm_assembly *assembly, mm_report *out);

/* The path of the file that a STRING node names, lasting for the run; the host is told of it. NULL,
 * after an error, if it may not be opened. */
const char *mm_path_named(mm_assembly *assembly, const mm_node *file_name);

/* That file's name as the program keeps it: from the main file's folder, and never absolute. */
const char *mm_portable_name(mm_assembly *assembly, const mm_node *file_name);

/* The source that messages name by that path, or MM_NO_INDEX. */
uint32_t mm_source_at_path(const mm_assembly *assembly, const char *path);

/* Likewise, but by any path or symbolic link that leads to its file. */
uint32_t mm_source_of_file(mm_assembly *assembly, const char *path);

/* As mm_files_canonical(), lasting for the run. */
const char *mm_canonical_path(mm_assembly *assembly, const char *path);

/* The file of std/ that declares an instruction or function of that name, or NULL. */
const char *mm_std_file_with(const char *name, mm_namespace space);

#endif

/* Reading a stranger's bytes. The first fault is reported and sets `failed`; from then on every
 * read gives 0 or NULL, so a caller need check only before it follows a pointer. */
#ifndef MM_FORMAT_READER_H
#define MM_FORMAT_READER_H

#include "vm/geometry/mesh.h"
#include "vm/program/program.h"

typedef struct mm_byte_reader {
    const uint8_t *at;
    size_t left;
    const char *section; /* the tag of the one being read, or NULL */
    bool failed;

    mm_program *program;
    mm_asset_budget budget;
    const char *name;
    mm_report *report;
} mm_byte_reader;

void mm_byte_reader_fail(mm_byte_reader *reader, const char *format, ...) MM_PRINTF(2);
void mm_byte_reader_pass_limit(mm_byte_reader *reader, mm_limit limit);

/* Whether `count` items of `size` bytes remain. Nothing is allocated before this has said so. */
bool mm_byte_reader_holds(mm_byte_reader *reader, uint64_t count, size_t size);

/* Fails for want of memory unless `allocated`. Returns whether all is still well. */
bool mm_byte_reader_allocated(mm_byte_reader *reader, bool allocated);

/* Counts bytes against the limit on assets. */
bool mm_byte_reader_spend(mm_byte_reader *reader, uint64_t bytes);

const uint8_t *mm_read_bytes(mm_byte_reader *reader, uint64_t size);
uint64_t mm_read_whole(mm_byte_reader *reader, size_t size);
uint32_t mm_read_u32(mm_byte_reader *reader);
double mm_read_double(mm_byte_reader *reader);
void mm_read_floats(mm_byte_reader *reader, float *values, size_t count);

/* The count of a list whose items take at least `least_size` bytes each. */
size_t mm_read_count(mm_byte_reader *reader, size_t least_size);

/* In the program's arena, as valid UTF-8: a NUL or a stray byte becomes a question mark. */
const char *mm_read_text(mm_byte_reader *reader);

/* Reads such a count, and gives the empty `array` that many zeroed items. */
#define mm_read_array(reader, array, least_size)                                                   \
    ((array)->items = mm_read_room(reader, least_size, sizeof *(array)->items, &(array)->count),   \
     (array)->capacity = (array)->count)

void *mm_read_room(mm_byte_reader *reader, size_t least_size, size_t item_size, size_t *count);

/* As mm_read_array(), for a list that counts against the limit on assets. */
#define mm_read_asset_array(reader, array, least_size)                                             \
    (mm_byte_reader_admit_list(reader, least_size, sizeof *(array)->items)                         \
         ? mm_read_array(reader, array, least_size)                                                \
         : 0)

bool mm_byte_reader_admit_list(mm_byte_reader *reader, size_t least_size, size_t item_size);

/* The sections of assets. The last four add to the meshes, in this order. */
void mm_read_textures(mm_byte_reader *reader);
void mm_read_meshes(mm_byte_reader *reader);
void mm_read_lines_and_points(mm_byte_reader *reader);
void mm_read_materials(mm_byte_reader *reader);
void mm_read_attributes(mm_byte_reader *reader);
void mm_read_rigs(mm_byte_reader *reader);

#endif

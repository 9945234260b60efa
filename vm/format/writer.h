/* Writing the numbers and lists of a .mmb. A failure sets `out.failed`, and the rest is skipped. */
#ifndef MM_FORMAT_WRITER_H
#define MM_FORMAT_WRITER_H

#include "vm/program/program.h"

typedef struct mm_byte_writer {
    const mm_program *program;
    bool with_source;
    bool with_rigs;
    mm_buffer out;
} mm_byte_writer;

/* `size` bytes, the lowest first. */
static inline void mm_store_whole(uint8_t *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

void mm_put_whole(mm_byte_writer *to, uint64_t value, size_t size);
void mm_put_u32(mm_byte_writer *to, size_t value);
void mm_put_double(mm_byte_writer *to, double value);
void mm_put_floats(mm_byte_writer *to, const float *values, size_t count);
void mm_put_text(mm_byte_writer *to, const char *text);
void mm_put_u32_list(mm_byte_writer *to, const uint32_t *values, size_t count);

/* A section's size is filled in at its end, from the `start` that its beginning gave. */
size_t mm_start_section(mm_byte_writer *to, const char *tag);
void mm_end_section(mm_byte_writer *to, size_t start);

/* The sections of textures and meshes, with those that only some meshes need. */
void mm_put_asset_sections(mm_byte_writer *to);

/* One mesh's entry in the section of rigs. */
void mm_put_rig(mm_byte_writer *to, const mm_mesh *mesh);

#endif

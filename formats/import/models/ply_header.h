/* The header of a PLY file, which says what rows of numbers follow it. */
#ifndef MM_FORMATS_IMPORT_MODELS_PLY_HEADER_H
#define MM_FORMATS_IMPORT_MODELS_PLY_HEADER_H

#include "formats/import/models/model.h"

typedef enum mm_ply_kind {
    MM_PLY_VERTICES,
    MM_PLY_FACES,
    MM_PLY_STRIPS,
    MM_PLY_EDGES,
    MM_PLY_OTHER
} mm_ply_kind;

/* What a property means. */
typedef enum mm_ply_role {
    MM_PLY_POSITION,                     /* x, then y and z */
    MM_PLY_NORMAL = MM_PLY_POSITION + 3, /* likewise */
    MM_PLY_UV = MM_PLY_NORMAL + 3,
    MM_PLY_COLOR = MM_PLY_UV + 2,  /* red, then green, blue and alpha */
    MM_PLY_END = MM_PLY_COLOR + 4, /* one end of an edge, then the other */
    MM_PLY_TEXTURE = MM_PLY_END + 2,
    MM_PLY_CORNERS, /* these two are lists */
    MM_PLY_CORNER_UVS,
    MM_PLY_UNUSED
} mm_ply_role;

typedef struct mm_ply_type {
    uint8_t size; /* 0 for none */
    bool is_signed;
    bool is_real;
} mm_ply_type;

typedef struct mm_ply_property {
    mm_ply_role role;
    mm_ply_type type;
    mm_ply_type count_type; /* of a list */
} mm_ply_property;

typedef struct mm_ply_element {
    mm_span name;
    mm_ply_kind kind;
    uint64_t count;
    size_t first_property;
    size_t property_count;
    uint32_t roles; /* a bit for each that it has */
} mm_ply_element;

typedef struct mm_ply_header {
    bool is_binary;
    mm_byte_order order;
    MM_ARRAY(mm_ply_element) elements;
    MM_ARRAY(mm_ply_property) properties;
    mm_span body;
} mm_ply_header;

static inline bool mm_ply_has(const mm_ply_element *element, mm_ply_role role) {
    return (element->roles >> role & 1) != 0;
}

/* Fills the zeroed `header`, whose two arrays the caller frees either way. The model gets a
 * material for each `comment TextureFile`. */
bool mm_read_ply_header(mm_model *model, mm_ply_header *header);

#endif

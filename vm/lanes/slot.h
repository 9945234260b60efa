/* A value for each lane. Most values are the same in all lanes, and are kept and computed once. */
#ifndef MM_LANES_SLOT_H
#define MM_LANES_SLOT_H

#include "vm/base/arena.h"
#include "vm/base/mask.h"
#include "vm/maths/affine.h"
#include "vm/program/value.h"

#include <stdalign.h>
#include <string.h>

typedef struct mm_lanes {
    alignas(MM_CACHE_LINE) double numbers[MM_MOST_LANES];
    uint8_t kinds[MM_MOST_LANES]; /* if they are mixed */
} mm_lanes;

/* A tag is an mm_kind, or MM_MIXED, with or without MM_VARIES. So 0 is one number for all lanes. */
enum {
    MM_MIXED = 15,
    MM_KIND_BITS = 15,
    MM_VARIES = 16
};

_Static_assert((int)MM_KIND_COUNT <= (int)MM_MIXED, "a kind must fit in a tag");

typedef struct mm_slot {
    union {
        double number;
        mm_lanes *lanes; /* if it varies. What a lane that is not active holds means nothing */
    };
    uint32_t tag;
} mm_slot;

static inline mm_slot mm_number_slot(double number) {
    return (mm_slot){.number = number, .tag = MM_NUMBER};
}

static inline mm_slot mm_value_slot(mm_value value) {
    return (mm_slot){.number = value.number, .tag = value.kind};
}

static inline mm_slot mm_varying_slot(mm_lanes *lanes, uint32_t kind) {
    return (mm_slot){.lanes = lanes, .tag = kind | MM_VARIES};
}

/* `to` shares any lanes with `from`. It is copied in the two parts in which slots are written,
 * since a processor stalls on one read that spans two recent writes. */
static inline void mm_alias_slot(mm_slot *to, const mm_slot *from) {
    memcpy(&to->number, &from->number, sizeof to->number);
    to->tag = from->tag;
}

static inline bool mm_slot_varies(const mm_slot *slot) {
    return slot->tag & MM_VARIES;
}

static inline uint32_t mm_slot_kind(const mm_slot *slot) {
    return slot->tag & MM_KIND_BITS;
}

static inline double mm_slot_number(const mm_slot *slot, size_t lane) {
    return mm_slot_varies(slot) ? slot->lanes->numbers[lane] : slot->number;
}

static inline mm_value mm_slot_value(const mm_slot *slot, size_t lane) {
    const uint32_t kind = mm_slot_kind(slot);
    return (mm_value){mm_slot_number(slot, lane),
                      (mm_kind)(kind == MM_MIXED ? slot->lanes->kinds[lane] : kind)};
}

/* From three slots of numbers. */
static inline mm_vector mm_slots_vector(const mm_slot *slots, size_t lane) {
    return (mm_vector){mm_slot_number(&slots[0], lane), mm_slot_number(&slots[1], lane),
                       mm_slot_number(&slots[2], lane)};
}

/* The tags of several slots in one. */
static inline uint32_t mm_slots_tags(const mm_slot *slots, size_t count) {
    uint32_t tags = 0;
    for (size_t i = 0; i < count; i++) {
        tags |= slots[i].tag;
    }
    return tags;
}

static inline void mm_lanes_set(mm_lanes *lanes, size_t lane, mm_value value) {
    lanes->numbers[lane] = value.number;
    lanes->kinds[lane] = (uint8_t)value.kind;
}

#endif

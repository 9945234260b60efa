/* Lists of actors' ids, or of numbers made from them. */
#ifndef MM_SPATIAL_IDS_H
#define MM_SPATIAL_IDS_H

#include "vm/base/array.h"

#include <stdint.h>

typedef MM_ARRAY(uint64_t) mm_ids;

/* Sorts upwards, in linear time, using the list's spare capacity. False when memory runs out. */
bool mm_ids_sort(mm_ids *ids);

#endif

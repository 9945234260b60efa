/* Growable arrays. A zeroed one is empty; free(array.items) releases it. The macros evaluate
 * `array` more than once, and give false, changing nothing, when memory runs out. */
#ifndef MM_BASE_ARRAY_H
#define MM_BASE_ARRAY_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the operand is a type */
#define MM_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Makes room for `wanted` items in all. */
#define mm_array_reserve(array, wanted)                                                            \
    ((wanted) <= (array)->capacity ||                                                              \
     ((array)->items =                                                                             \
          mm_array_grow((array)->items, &(array)->capacity, (wanted), sizeof *(array)->items),     \
      (wanted) <= (array)->capacity))

#define mm_array_push(array, ...)                                                                  \
    (mm_array_reserve(array, (array)->count + 1)                                                   \
         ? ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true)                \
         : false)

#define mm_array_append(array, more, more_count)                                                   \
    ((more_count) == 0 ||                                                                          \
     (mm_array_reserve(array, (array)->count + (more_count)) &&                                    \
      (memcpy((array)->items + (array)->count, more, (more_count) * sizeof *(array)->items),       \
       (array)->count += (more_count), true)))

/* The grown storage; on failure, `items` itself, with the capacity as it was. */
void *mm_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#endif

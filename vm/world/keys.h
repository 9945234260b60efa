/* The keys and buttons that programs and input files can name. */
#ifndef MM_WORLD_KEYS_H
#define MM_WORLD_KEYS_H

#include <stddef.h>
#include <stdint.h>

typedef enum mm_key {
    MM_KEY_A,                 /* the other letters follow in order */
    MM_KEY_0 = MM_KEY_A + 26, /* and so do the digits */
    MM_KEY_UP = MM_KEY_0 + 10,
    MM_KEY_DOWN,
    MM_KEY_LEFT,
    MM_KEY_RIGHT,
    MM_KEY_SPACE,
    MM_KEY_ENTER,
    MM_KEY_TAB,
    MM_KEY_SHIFT,
    MM_KEY_CTRL,
    MM_KEY_ALT,
    MM_KEY_MOUSE1, /* left */
    MM_KEY_MOUSE2, /* right */
    MM_KEY_MOUSE3, /* middle */
    MM_KEY_COUNT
} mm_key;

/* A set, with a bit for each key. */
typedef uint64_t mm_keys;

/* For messages about an unknown key. */
#define MM_KEY_NAMES                                                                               \
    "the letters, the digits, up, down, left, right, space, enter, tab, shift, ctrl, alt, and "    \
    "mouse1 to mouse3"

static inline mm_keys mm_key_bit(mm_key key) {
    return (mm_keys)1 << key;
}

/* In any letter case. MM_KEY_COUNT for an unknown name. */
mm_key mm_key_find(const char *name, size_t size);

/* In lower case. */
const char *mm_key_name(mm_key key);

#endif

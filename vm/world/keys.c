#include "vm/world/keys.h"

#include "vm/base/text.h"

/* clang-format off */
static const char *const names[MM_KEY_COUNT] = {
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "up", "down", "left", "right", "space", "enter", "tab", "shift", "ctrl", "alt",
    "mouse1", "mouse2", "mouse3"};
/* clang-format on */

mm_key mm_key_find(const char *name, size_t size) {
    mm_key key = MM_KEY_A;
    while (key < MM_KEY_COUNT && !mm_text_is_word(name, size, names[key])) {
        key++;
    }
    return key;
}

const char *mm_key_name(mm_key key) {
    return names[key];
}

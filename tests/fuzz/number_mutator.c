/* Most changes to the bytes of a text format only spoil its syntax. So half of the mutations here
 * replace one of its numbers, whole, by one that a reader might trip on. */
#include "vm/base/compiler.h"
#include "vm/maths/maths.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);

static const char *const awkward[] = {
    "0",     "0",    "1",    "1",     "2",     "3",          "4",          "5",
    "6",     "9",    "-1",   "-2",    "0.5",   "255",        "256",        "5120",
    "5121",  "5122", "5123", "5125",  "5126",  "65535",      "65536",      "1e-30",
    "1e-45", "1e19", "3e38", "-3e38", "1e300", "2147483647", "2147483648", "4294967295"};

static bool is_of_number(uint8_t byte) {
    return (byte >= '0' && byte <= '9') || byte == '.' || byte == '-';
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    const uint64_t chance = mm_stir(seed);
    size_t start = 1 + chance % (size + 1);
    while (start < size && !(is_of_number(bytes[start]) && strchr(" \n,:[\"/", bytes[start - 1]))) {
        start++;
    }
    size_t end = start;
    while (end < size && is_of_number(bytes[end])) {
        end++;
    }
    const char *number = awkward[(chance >> 32) % MM_COUNT_OF(awkward)];
    const size_t length = strlen(number);
    if (chance >> 63 || start >= size || size - (end - start) + length > most) {
        return LLVMFuzzerMutate(bytes, size, most);
    }
    memmove(bytes + start + length, bytes + end, size - end);
    memcpy(bytes + start, number, length); /* NOLINT(bugprone-not-null-terminated-result) */
    return size - (end - start) + length;
}

#include "vm/format/layout.h"

enum {
    STRIDE = 8 /* bytes a step */
};

/* table[k][b] is the remainder of the byte b followed by k zeros. */
static void fill_tables(uint32_t table[STRIDE][256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++) {
            remainder = (remainder >> 1) ^ (remainder & 1 ? 0xedb88320U : 0);
        }
        table[0][byte] = remainder;
    }
    for (int zeros = 1; zeros < STRIDE; zeros++) {
        for (int byte = 0; byte < 256; byte++) {
            const uint32_t shorter = table[zeros - 1][byte];
            table[zeros][byte] = (shorter >> 8) ^ table[0][shorter & 0xff];
        }
    }
}

uint32_t mm_checksum(const void *bytes, size_t size) {
    uint32_t table[STRIDE][256];
    fill_tables(table);
    const uint8_t *at = bytes;
    uint32_t crc = UINT32_MAX;
    for (; size >= STRIDE; at += STRIDE, size -= STRIDE) {
        crc = table[7][at[0] ^ (crc & 0xff)] ^ table[6][at[1] ^ (crc >> 8 & 0xff)] ^
              table[5][at[2] ^ (crc >> 16 & 0xff)] ^ table[4][at[3] ^ (crc >> 24)] ^
              table[3][at[4]] ^ table[2][at[5]] ^ table[1][at[6]] ^ table[0][at[7]];
    }
    for (; size > 0; at++, size--) {
        crc = (crc >> 8) ^ table[0][*at ^ (crc & 0xff)];
    }
    return ~crc;
}

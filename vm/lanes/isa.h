/* The instruction sets that lanes can run on. All give the same bits. */
#ifndef MM_LANES_ISA_H
#define MM_LANES_ISA_H

#include <stdbool.h>

typedef enum mm_isa {
    MM_ISA_BEST,
    MM_ISA_PLAIN,
    MM_ISA_AVX2,
    MM_ISA_AVX512
} mm_isa;

bool mm_isa_is_available(mm_isa isa);

/* Of the one that would be used: "SSE2", "AVX2", "AVX-512" or "plain C". */
const char *mm_isa_name(mm_isa isa);

#endif

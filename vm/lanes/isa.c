#include "vm/lanes/kernels.h"

static const mm_kernels *if_available(mm_isa isa) {
#if defined(MM_X86_KERNELS)
    if (isa == MM_ISA_AVX2 && __builtin_cpu_supports("avx2")) {
        return &mm_avx2_kernels;
    }
    if (isa == MM_ISA_AVX512 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
        return &mm_avx512_kernels;
    }
#endif
    return isa == MM_ISA_PLAIN ? &mm_plain_kernels : NULL;
}

const mm_kernels *mm_kernels_for(mm_isa isa) {
    const mm_kernels *kernels = if_available(isa);
    for (int next = MM_ISA_AVX512; !kernels; next--) {
        kernels = if_available((mm_isa)next);
    }
    return kernels;
}

bool mm_isa_is_available(mm_isa isa) {
    return isa == MM_ISA_BEST || if_available(isa);
}

const char *mm_isa_name(mm_isa isa) {
    return mm_kernels_for(isa)->name;
}

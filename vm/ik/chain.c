#include "vm/ik/chain.h"

mm_ik_solver *mm_ik_solver_for(mm_isa isa) {
#if defined(MM_X86_KERNELS)
    if (isa != MM_ISA_PLAIN && mm_isa_is_available(MM_ISA_AVX2)) {
        return mm_ik_solve_avx2;
    }
#endif
    (void)isa;
    return mm_ik_solve_plain;
}

#define KERNELS mm_avx2_kernels
#define NAME "AVX2"
#define BLOCK 16

#include "vm/lanes/kernels/table.h"

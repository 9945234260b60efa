#define KERNELS mm_avx512_kernels
#define NAME "AVX-512"
#define BLOCK 16

#include "vm/lanes/kernels/table.h"

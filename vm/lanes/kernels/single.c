#define KERNELS mm_single_kernels
#define NAME "one lane"
#define BLOCK 1

#include "vm/lanes/kernels/table.h"

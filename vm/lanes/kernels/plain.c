#define KERNELS mm_plain_kernels
#if defined(__SSE2__)
#define NAME "SSE2"
#else
#define NAME "plain C"
#endif
#define BLOCK 16

#include "vm/lanes/kernels/table.h"

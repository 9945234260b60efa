/* Moving geometry that is baked, since it stands inside a named mesh. */
#ifndef MM_EMIT_BAKE_H
#define MM_EMIT_BAKE_H

#include "grammar/emit/const_eval.h"

/* For SURFACE and CURVE: adds what the block has built to the mesh that is being run. */
mm_operation mm_host_sweep;

#endif

/* The operations that only read a simulation. Drawing may run them on several threads at once. */
#ifndef MM_WORLD_QUERIES_H
#define MM_WORLD_QUERIES_H

#include "vm/world/simulation.h"

/* Adds them to a table whose host is an mm_simulation. */
void mm_add_queries(mm_host *host);

/* The actor that a call's operand names, or NULL for none. One that has despawned itself is still
 * there for the rest of its own handler. */
mm_actor *mm_operand_actor(const mm_call *call, size_t operand);

/* Says why a FIELD or SET_FIELD cannot reach that field of `actor`, which may be NULL. */
bool mm_fail_field(const mm_call *call, const mm_actor *actor);

/* Says that an `at` was given none. */
bool mm_fail_at_none(const mm_call *call);

/* False, after failing, unless the call's matrix is finite. */
bool mm_check_matrix(const mm_call *call);

#endif

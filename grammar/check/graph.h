/* Who uses whom, and where each may run. */
#ifndef MM_CHECK_GRAPH_H
#define MM_CHECK_GRAPH_H

#include "grammar/tree/assembly.h"

/* Records that a node of one symbol's code names another. */
void mm_add_use(mm_assembly *assembly, mm_symbol *user, mm_symbol *used, const mm_node *node);

/* For an OPERATION in a symbol's code: an error if it may not run there, or for a def or func, a
 * record of where that now cannot be called. */
void mm_check_place(mm_assembly *assembly, mm_symbol *symbol, const mm_node *operation);

#endif

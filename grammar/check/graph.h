/* Who uses whom, and where each may run. */
#ifndef MM_CHECK_GRAPH_H
#define MM_CHECK_GRAPH_H

#include "grammar/tree/assembly.h"

/* Records that a node of one symbol's code names another, unless an earlier node has. */
mm_use *mm_add_use(mm_assembly *assembly, mm_symbol *user, mm_symbol *used, const mm_node *node);

/* The one place where a symbol's code runs; 0 for a def or func, which run where they are called.
 */
mm_places mm_symbol_place(const mm_symbol *symbol);

#endif

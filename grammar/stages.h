/* The stages that follow parsing, in their order. An editor's analysis runs them one by one. */
#ifndef MM_GRAMMAR_STAGES_H
#define MM_GRAMMAR_STAGES_H

#include "grammar/tree/assembly.h"

/* All of check/. */
void mm_check(mm_assembly *assembly, mm_node *statements);

/* Unless there have been errors, runs the VM for what folding left unknown, and folds again. */
void mm_compute_constants(mm_assembly *assembly);

/* The checks that need those constants, as far as they are known. */
void mm_check_computed(mm_assembly *assembly);

/* Unless there have been errors, writes and verifies the code. */
void mm_finish_program(mm_assembly *assembly);

#endif

/* The stages of mm_program_verify(). Each may rely on those before it. */
#ifndef MM_VERIFIER_VERIFIER_H
#define MM_VERIFIER_VERIFIER_H

#include "vm/verifier/refusal.h"

/* Every index in the program's tables is in range, and every number is finite. */
bool mm_verify_tables(const mm_verifier *verifier);
bool mm_verify_assets(const mm_verifier *verifier);

/* Operands are in range, blocks nest, and both stacks balance. Links the blocks. */
bool mm_verify_code(const mm_verifier *verifier);

/* Nothing runs where it is not allowed, so drawing is pure. Works out which loops suit lanes. */
bool mm_verify_calls(const mm_verifier *verifier);

#endif

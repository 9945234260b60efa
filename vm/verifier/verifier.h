/* The stages of mm_program_verify(). Each may rely on those before it. */
#ifndef MM_VERIFIER_VERIFIER_H
#define MM_VERIFIER_VERIFIER_H

#include "vm/program/program.h"

typedef struct mm_verifier {
    mm_program *program;
    const char *name;
    mm_report *report;
} mm_verifier;

/* Every index in the program's tables is in range, and every number is finite. */
bool mm_verify_tables(const mm_verifier *verifier);
bool mm_verify_assets(const mm_verifier *verifier);

/* Operands are in range, blocks nest, and both stacks balance. Links the blocks. */
bool mm_verify_code(const mm_verifier *verifier);

/* Nothing runs where it is not allowed, so drawing is pure. Works out which loops suit lanes. */
bool mm_verify_calls(const mm_verifier *verifier);

/* Report a broken rule, and return false. */
bool mm_refuse(const mm_verifier *verifier, const char *format, ...) MM_PRINTF(2);
bool mm_refuse_instruction(const mm_verifier *verifier, uint32_t pc, const char *rule);

#endif

/* How the verifier says that a program breaks a rule. */
#ifndef MM_VERIFIER_REFUSAL_H
#define MM_VERIFIER_REFUSAL_H

#include "vm/program/program.h"

typedef struct mm_verifier {
    mm_program *program;
    const char *name;
    mm_report *report;
} mm_verifier;

/* Report a broken rule, and return false. */
bool mm_refuse(const mm_verifier *verifier, const char *format, ...) MM_PRINTF(2);
bool mm_refuse_instruction(const mm_verifier *verifier, uint32_t pc, const char *rule);

#endif

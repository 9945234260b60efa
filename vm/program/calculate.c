#include "vm/maths/formulas.h"
#include "vm/program/opcodes.h"

double mm_calculate(mm_opcode op, const double *operands, size_t count) {
    const double a = operands[0];
    const double b = count > 1 ? operands[1] : 0;
    const double c = count > 2 ? operands[2] : 0;
    switch (op) {
#define X(id, operand_count, formula)                                                              \
    case MM_OP_##id:                                                                               \
        return formula;
        MM_FORMULAS(X)
#undef X
    default:
        return NAN;
    }
}

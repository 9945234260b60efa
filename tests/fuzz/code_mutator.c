/* Few changes to a .mmb's bytes get past the verifier. So most mutations here edit the loaded
 * program instead, and try again until the result verifies: code that no assembler would write. */
#include "vm/format/layout.h"
#include "vm/maths/maths.h"
#include "vm/program/program.h"

#include <math.h>
#include <string.h>

enum {
    MOST_TRIES = 50
};

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);

static uint32_t below(uint64_t *seed, size_t bound) {
    return (uint32_t)(mm_stir(++*seed) % bound);
}

static void change_constant(mm_program *program, uint64_t *seed) {
    static const double awkward[] = {0,     -0.0,   1,        -1,        2,    3,    0.5,
                                     65,    1e-45,  1e9,      5e9,       2e19, 3e38, -3e38,
                                     1e300, 1e-300, INFINITY, -INFINITY, NAN};
    if (program->constants.count == 0) {
        return;
    }
    mm_value *constant = &program->constants.items[below(seed, program->constants.count)];
    const mm_value before = *constant;
    *constant = below(seed, 4) > 0
                    ? mm_number_value(awkward[below(seed, MM_COUNT_OF(awkward))])
                    : mm_handle_value((mm_kind)below(seed, MM_KIND_COUNT), below(seed, 2));
    if (!mm_program_verify(program, NULL, NULL)) {
        *constant = before;
    }
}

static mm_instruction varied(const mm_program *program, mm_instruction old, uint64_t *seed) {
    switch (below(seed, 4)) {
    case 0:
        return program->code.items[below(seed, program->code.count)];
    case 1:
        return (mm_instruction){old.op, old.count, below(seed, old.immediate + (size_t)4), 0};
    case 2:
        return (mm_instruction){(uint16_t)below(seed, MM_OPCODE_COUNT), old.count, 0, 0};
    default:
        return (mm_instruction){(uint16_t)below(seed, MM_OPCODE_COUNT), (uint16_t)below(seed, 4),
                                below(seed, 2), 0};
    }
}

static void change_code(mm_program *program, uint64_t *seed) {
    mm_instruction *code = program->code.items;
    for (int try = 0; try < MOST_TRIES && program->code.count > 0; try++) {
        const size_t first = below(seed, program->code.count);
        const size_t second = (first + below(seed, 6)) % program->code.count;
        const mm_instruction before[] = {code[first], code[second]};
        const bool swaps = below(seed, 4) == 0;
        code[second] = swaps ? before[0] : varied(program, before[1], seed);
        code[first] = swaps            ? before[1]
                      : below(seed, 2) ? code[first]
                                       : varied(program, before[0], seed);
        if (mm_program_verify(program, NULL, NULL)) {
            return;
        }
        code[first] = before[0];
        code[second] = before[1];
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    uint64_t state = mm_stir(seed);
    mm_program *program = NULL;
    if (size >= MM_HEADER_SIZE && below(&state, 4) > 0) {
        mm_format_seal(bytes, size);
        program = mm_program_load(bytes, size, NULL, NULL, NULL);
    }
    if (!program) {
        return LLVMFuzzerMutate(bytes, size, most);
    }
    if (below(&state, 3) == 0) {
        change_constant(program, &state);
    } else {
        change_code(program, &state);
    }
    size_t changed_size = 0;
    void *changed = mm_program_save(program, true, &changed_size);
    if (changed && changed_size <= most) {
        memcpy(bytes, changed, changed_size);
        size = changed_size;
    }
    free(changed);
    mm_program_free(program);
    return size;
}

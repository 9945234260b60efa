/* What the fuzz targets share. Beyond not crashing, they check promises that hold for any input. */
#ifndef MM_TESTS_FUZZ_H
#define MM_TESTS_FUZZ_H

#include "vm/base/limits.h"
#include "vm/program/program.h"

#include <motionmachine/world.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Aborts, with the promise and the evidence against it, unless it is kept. */
void fuzz_require(bool kept, const char *promise, const char *evidence);

/* A call fails if and only if it reports an error. This also clears the report. */
void fuzz_require_reported(bool succeeded, mm_report *report);

void fuzz_require_same(const mm_buffer *a, const mm_buffer *b, const char *promise);

/* Low enough that any run is quick. */
mm_limits fuzz_limits(void);

/* It opens no file. NULL, with the cause in `report`, if there are errors. */
mm_program *fuzz_assemble(const void *source, size_t size, mm_report *report);

/* A small game with the variables `pace` and `lean`, which reads every kind of input. It lasts. */
const mm_program *fuzz_game(void);

/* Appends the JSON trace of those times, with any error. */
void fuzz_trace(mm_world *world, const char *times, bool steps, mm_buffer *out);

/* Saves, loads and plays a program, in lanes and one instruction at a time. */
void fuzz_exercise(const mm_program *program);

/* Checks what assembling "fuzz.mm" gave, exercises the program and frees it. False if it is NULL.
 */
bool fuzz_check_assembly(mm_program *program, mm_report *report);

#endif

/* Numbers to and from text, the same in every locale. */
#ifndef MM_BASE_NUMBER_H
#define MM_BASE_NUMBER_H

#include <stddef.h>

/* Returned by value, so that `mm_number_short(x).text` can be an operand of printf. */
typedef struct mm_number_text {
    char text[344]; /* room for the largest double in full */
} mm_number_text;

enum {
    MM_MOST_DECIMALS = 17
};

/* Reads a decimal number such as 2, -.5 or 1e-3 from the start of `text`, and returns how many
 * bytes it took: 0 if there is none. One that is too large reads as infinity. */
size_t mm_number_parse(const char *text, size_t size, double *value);

/* None of these writes -0. */

/* Whole, or to six significant digits. */
mm_number_text mm_number_short(double value);

/* With exactly that many decimals, up to MM_MOST_DECIMALS. */
mm_number_text mm_number_fixed(double value, int decimals);

/* With as few digits as read back to the same double, or float. */
mm_number_text mm_number_exact(double value);
mm_number_text mm_number_exact_float(float value);

/* For messages, of a number that no float holds: "NaN", "infinity" or "a number too large...". */
const char *mm_unfit_number_name(double value);

#endif

/* The templates of `text`, `print` and `joint`: {} takes a value, {.2} takes a number with two
 * decimals, and {{ and }} are braces. */
#ifndef MM_INTERPRETER_TEMPLATE_H
#define MM_INTERPRETER_TEMPLATE_H

#include "vm/program/program.h"

/* Counts the places for values. False if a { starts neither such a place nor a {{. */
bool mm_template_count(const char *template, size_t *count);

/* Appends the filled template to `out`, stopping soon after `most` bytes. The result is NULL, or
 * what is wrong. */
const char *mm_template_fill(const mm_program *program, const char *template,
                             const mm_value *values, size_t count, size_t most, mm_buffer *out);

#endif

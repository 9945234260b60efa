/* Writes JSON for the workers' TypeScript. `key` names a member of the object that is open, and is
 * NULL for an element of an array. Commas are put in where they are needed. */
#ifndef MM_WEB_JSON_H
#define MM_WEB_JSON_H

#include "vm/base/buffer.h"

/* `bracket` is '{' or '[', and then '}' or ']'. */
void web_json_open(mm_buffer *out, const char *key, char bracket);
void web_json_close(mm_buffer *out, char bracket);

void web_json_null(mm_buffer *out, const char *key);
void web_json_bool(mm_buffer *out, const char *key, bool value);

/* A number that is not finite, and a NULL string, are written as null. */
void web_json_number(mm_buffer *out, const char *key, double value);
void web_json_string(mm_buffer *out, const char *key, const char *text);

void web_json_count(mm_buffer *out, const char *key, size_t count);
void web_json_numbers(mm_buffer *out, const char *key, const double *values, size_t count);

#endif

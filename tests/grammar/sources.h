/* Checks on source text, which is called scene.mm. Each fails the test with the report. */
#ifndef MM_TESTS_GRAMMAR_SOURCES_H
#define MM_TESTS_GRAMMAR_SOURCES_H

#include "tests/support/scene.h"
#include "vm/program/program.h"

/* A source, and what a check expects of it. */
typedef struct test_case {
    const char *source;
    const char *expected;
} test_case;

/* As scene_open(), but a warning fails the test too. */
test_scene open_clean(const char *source);

/* The lines that the program prints up to and in its frame at `time`, with "|" between them. */
void expect_prints_at(const char *source, double time, const char *expected);
void expect_prints(const test_case *cases, size_t count);

/* `expected` has a line for each message, such as "2:5: error: unknown name": all the messages, in
 * order, each up to any point. A "*" in a line stands for any text. */
void expect_report(const mm_report *report, const char *source, const char *expected);
void expect_messages_within(const char *source, const mm_limits *limits, const char *expected);
void expect_messages(const test_case *cases, size_t count);

#define EXPECT_PRINTS(...)                                                                         \
    expect_prints((const test_case[]){__VA_ARGS__},                                                \
                  sizeof((const test_case[]){__VA_ARGS__}) / sizeof(test_case))
#define EXPECT_MESSAGES(...)                                                                       \
    expect_messages((const test_case[]){__VA_ARGS__},                                              \
                    sizeof((const test_case[]){__VA_ARGS__}) / sizeof(test_case))

/* The program's instructions as words: "t 2 * rotate return". The caller frees the buffer. */
mm_buffer listing_of(const void *source, size_t size);
void expect_same_code(const char *source, const char *twin);

void append_repeated(mm_buffer *out, const char *text, size_t count);

#endif

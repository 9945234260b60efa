/* What the lexer, the parser and their helpers share while they read one file. */
#ifndef MM_SYNTAX_READER_H
#define MM_SYNTAX_READER_H

#include "grammar/syntax/scanner.h"
#include "grammar/syntax/token_kinds.h"

/* For looking ahead of the lexer, which alone knows those of other scripts. */
#define MM_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

/* A block whose `end` is still to come. */
typedef struct mm_open_block {
    mm_node *node;
    mm_node *last_operand;
    mm_token opener;    /* the first word of its line */
    uint32_t statement; /* the number of that line among the file's statements */
    mm_list statements;
    bool is_indented; /* one of its lines starts further right than its opener */
    bool has_else;
    bool has_brace; /* written as in C, and told so: a } may end it */
} mm_open_block;

typedef struct mm_reader {
    mm_assembly *assembly;
    mm_scanner *scanner;
    mm_arena arena; /* for bison */

    /* The next character, and the tokens of the present line, which may go on over several. */
    const char *text;
    mm_place place;
    const char *last_lexeme;
    mm_tokens tokens;
    size_t parentheses;
    uint32_t statement; /* its number in the file */
    bool has_ended;
    size_t fault;         /* the token that the grammar refused; their count for the line's end */
    size_t lopsided_sign; /* the first binary sign that is spaced like a unary one, or 0 */
    mm_node *spare;       /* to be used again */

    MM_ARRAY(mm_open_block) blocks; /* the file itself is the first */
    uint32_t closed;                /* the statement whose block this line ends, or MM_NO_INDEX */
    mm_token misaligned;            /* the first opener whose `end` stood further left */
    mm_place early_end; /* the first `end` that stood right of its opener; line 0 if none */

    /* The open track. */
    MM_ARRAY(double) cells;
    MM_ARRAY(size_t) computed_cells;
    MM_ARRAY(mm_place) row_places;
    size_t row_start;
} mm_reader;

/* ---- reader.c ---- */

mm_reader *mm_reader_new(mm_assembly *assembly);

static inline mm_text_file *mm_reader_file(const mm_reader *reader) {
    return &reader->assembly->files.items[reader->place.source];
}

/* For bison, which need not free it. */
void *mm_reader_take(mm_reader *reader, size_t size);
long mm_reader_most_states(const mm_reader *reader);

/* Abandons the run if that is past the limit on nesting. */
void mm_check_nesting(mm_reader *reader, size_t depth, mm_place place);

void mm_mark_fault(mm_reader *reader);

static inline mm_word *mm_token_word(const mm_reader *reader, size_t token) {
    return reader->tokens.items[token].word;
}

/* ---- build.c: a node at a token's place, with its word ---- */

mm_node *mm_build(mm_reader *reader, mm_node_type type, size_t token, mm_list operands);
mm_node *mm_build_operation(mm_reader *reader, mm_opcode op, size_t sign, mm_list operands);
mm_node *mm_build_block(mm_reader *reader, mm_opcode op, size_t word, mm_list operands,
                        mm_list names);
mm_node *mm_build_negation(mm_reader *reader, size_t sign, mm_node *operand);
mm_node *mm_build_number(mm_reader *reader, size_t token);
mm_node *mm_build_string(mm_reader *reader, size_t token);

/* ---- blocks.c ---- */

void mm_read_statement(mm_reader *reader, mm_node *statement);
void mm_read_else(mm_reader *reader, mm_node *condition);
void mm_read_end(mm_reader *reader);
void mm_read_row(mm_reader *reader);
void mm_read_faulty_line(mm_reader *reader);
void mm_read_file_end(mm_reader *reader);

/* After any of those, makes ready for the next line. */
void mm_finish_line(mm_reader *reader);

static inline mm_open_block *mm_innermost(const mm_reader *reader) {
    return &reader->blocks.items[reader->blocks.count - 1];
}

static inline bool mm_is_inside(const mm_reader *reader, mm_node_type type) {
    return mm_innermost(reader)->node->type == type;
}

/* ---- rows.c ---- */

mm_node *mm_build_track(mm_reader *reader, size_t name, mm_list options, mm_node *spacing);
void mm_read_cell(mm_reader *reader, mm_node *value);
void mm_finish_row(mm_reader *reader);

/* Leaves out a track that has had an error. */
void mm_spoil_track(mm_node *track);

/* Moves the cells into the track. */
void mm_finish_track(mm_reader *reader, const mm_open_block *track);

/* ---- errors.c, lint.c and rewrite.c ---- */

/* Explains the present line's fault. */
void mm_report_syntax_error(mm_reader *reader);

/* Warn of lines that are valid, but probably not what was meant. */
void mm_check_comment(mm_reader *reader, const char *comment, size_t size);
void mm_check_signs(mm_reader *reader);

/* Whether a + or - has a space before it and none after. */
bool mm_sign_is_lopsided(const mm_reader *reader, size_t token);

/* Each appends the tokens from `first` to before `end` to the assembly's phrase: as they were
 * written, or with a comma wherever one value follows another, and without brackets. */
void mm_quote_tokens(const mm_reader *reader, size_t first, size_t end);
void mm_quote_with_commas(const mm_reader *reader, size_t first, size_t end);

#endif

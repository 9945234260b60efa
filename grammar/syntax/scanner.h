/* Text to tokens, by their spelling alone. tokens.c tells the parser what a word is by where it
 * stands; the first pass and the ranges of messages need only this. */
#ifndef MM_SYNTAX_SCANNER_H
#define MM_SYNTAX_SCANNER_H

#include "grammar/syntax/parser.h"
#include "grammar/tree/assembly.h"

typedef struct mm_lexeme {
    int kind; /* as a token's, or COMMENT; YYEOF after the last */
    const char *text;
    size_t size;
} mm_lexeme;

typedef struct mm_scanner mm_scanner;

/* It lasts for the run. */
mm_scanner *mm_scanner_new(mm_assembly *assembly);

/* The text is UTF-8 with LF line ends. Lexemes point into it. */
void mm_scanner_start(mm_scanner *scanner, const char *text, size_t size);
mm_lexeme mm_scan(mm_scanner *scanner);

#endif

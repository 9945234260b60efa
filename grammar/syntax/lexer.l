/* Text to tokens. The text is already UTF-8 with LF line ends. Whatever is no token is passed on as
 * one that the grammar refuses, so that errors.c can explain it with its whole line in view. */

%option reentrant prefix="mm_flex" extra-type="mm_scanner *"
%option 8bit full ecs case-insensitive never-interactive nodefault warn
%option noyywrap noinput nounput nounistd noyyalloc noyyrealloc noyyfree

%top{
#include "grammar/syntax/scanner.h"

struct mm_scanner {
    mm_assembly *assembly;
    mm_arena arena; /* for flex */
    void *flex;
    const char *text;
    mm_buffer copy; /* of the text, which flex writes in */
};
}

%{
#define YY_FATAL_ERROR(message) mm_abandon_for_memory(mm_flexget_extra(yyscanner)->assembly)
#define YY_INPUT(buffer, result, most) result = YY_NULL /* all the text is in its buffer */
#define TOKEN(kind) return MM_TOKEN_##kind
%}

tail    [\x80-\xbf]
wide    [\xc0-\xff]{tail}*

 /* Letters of other scripts, but not their punctuation, nor signs such as the one for "times". */
accent  \xc3[\x80-\x96\x98-\xb6\xb8-\xbf]|[\xc4-\xc9\xcc-\xdf]{tail}
script  [\xe0\xe1\xe4-\xed]{tail}{2}|\xe3[\x81-\xbf]{tail}
letter  [a-z_]|{accent}|{script}
name    {letter}({letter}|[0-9])*

digits  [0-9]+
number  ({digits}\.?[0-9]*|\.{digits})(e[-+]?{digits})?
quoted  ([^"\\\n]|\\.)*

%%

[ \t\f\v]+          ;
("#"|";"|"//").*    TOKEN(COMMENT);
\n                  TOKEN(NEWLINE);
<<EOF>>             TOKEN(YYEOF);

[xyz]               TOKEN(AXIS);
"and"               TOKEN(AND);
"or"                TOKEN(OR);
"not"               TOKEN(NOT);
"self"              TOKEN(SELF);
"other"             TOKEN(OTHER);
{name}              TOKEN(NAME);    /* or, by where it stands, a statement word or an instruction */

{number}("deg")?    TOKEN(NUMBER);
\"{quoted}\"        TOKEN(STRING);

"=="                TOKEN(EQUAL);
"!="                TOKEN(NOT_EQUAL);
"<="                TOKEN(LESS_EQUAL);
">="                TOKEN(GREATER_EQUAL);
[-+*/%^<>=(),.[\]]  return yytext[0];

{number}{name}      TOKEN(GLUED);
\"{quoted}\\?       TOKEN(OPEN_STRING);
"&&"|"||"|"**"|"==="|"!=="|"<>"|"=>"|"=<"|"/*"|"*/"|[-+*/]"="|"$"{name}|{wide}|.  TOKEN(STRAY);

%%

void *mm_flexalloc(yy_size_t size, yyscan_t flex) {
    /* Before flex has its state, it passes a stand-in that holds only our scanner. */
    mm_scanner *scanner = mm_flexget_extra(flex);
    void *memory = mm_arena_take(&scanner->arena, size);
    mm_need(scanner->assembly, memory != NULL);
    return memory;
}

/* Only a buffer of flex's own, or a stack of several, would ever grow. */
void *mm_flexrealloc(void *memory, yy_size_t size, yyscan_t flex) {
    (void)memory;
    (void)size;
    mm_abandon_for_memory(mm_flexget_extra(flex)->assembly);
}

void mm_flexfree(void *memory, yyscan_t flex) {
    (void)memory;
    (void)flex;
}

static void release(void *state) {
    mm_scanner *scanner = state;
    mm_arena_free(&scanner->arena);
    mm_buffer_free(&scanner->copy);
}

mm_scanner *mm_scanner_new(mm_assembly *assembly) {
    (void)yy_fatal_error; /* flex's own, which would exit, is never called */
    mm_scanner *scanner = mm_defer(assembly, sizeof *scanner, release);
    scanner->assembly = assembly;
    return scanner;
}

void mm_scanner_start(mm_scanner *scanner, const char *text, size_t size) {
    scanner->text = text;
    mm_buffer_clear(&scanner->copy);
    mm_buffer_append(&scanner->copy, text, size);
    mm_buffer_append_char(&scanner->copy, '\0'); /* flex wants two, and a buffer has one */
    mm_need(scanner->assembly, !scanner->copy.failed);
    mm_arena_reset(&scanner->arena);
    mm_flexlex_init_extra(scanner, &scanner->flex);
    mm_flex_scan_buffer(scanner->copy.bytes, size + 2, scanner->flex);
}

mm_lexeme mm_scan(mm_scanner *scanner) {
    const int kind = mm_flexlex(scanner->flex);
    if (kind == MM_TOKEN_YYEOF) {
        return (mm_lexeme){kind, scanner->text + scanner->copy.size - 1, 0};
    }
    return (mm_lexeme){kind, scanner->text + (mm_flexget_text(scanner->flex) - scanner->copy.bytes),
                       (size_t)mm_flexget_leng(scanner->flex)};
}

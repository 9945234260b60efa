/* Text to tokens. The text is already UTF-8 with LF line ends. Whatever is no token is passed on as
 * one that the grammar refuses, so that errors.c can explain it with its whole line in view. */

%option reentrant bison-bridge prefix="mm_yy" extra-type="mm_reader *"
%option 8bit full ecs case-insensitive never-interactive nodefault warn
%option noyywrap noinput nounput nounistd noyyalloc noyyrealloc noyyfree

%top{
#include "grammar/syntax/reader.h"
}

%{
#define YYSTYPE MM_YYSTYPE
#define YY_FATAL_ERROR(message) mm_abandon_for_memory(mm_yyget_extra(yyscanner)->assembly)
#define YY_INPUT(buffer, result, most) result = YY_NULL /* all the text is in its buffer */
#define TOKEN(kind) return mm_scan_token(yyextra, MM_TOKEN_##kind, (size_t)yyleng, yylval)
#define SIGN() return mm_scan_token(yyextra, yytext[0], 1, yylval)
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

[ \t\f\v]+          mm_scan_space(yyextra, (size_t)yyleng);
("#"|";"|"//").*    mm_scan_comment(yyextra, (size_t)yyleng);
\n                  if (mm_scan_line_end(yyextra)) { return MM_TOKEN_NEWLINE; }
<<EOF>>             return mm_scan_file_end(yyextra) ? MM_TOKEN_NEWLINE : MM_TOKEN_YYEOF;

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
[-+*/%^<>=(),.]     SIGN();

{number}{name}      TOKEN(GLUED);
\"{quoted}\\?       TOKEN(OPEN_STRING);
"&&"|"||"|"**"|"==="|"!=="|"<>"|"=>"|"=<"|"/*"|"*/"|[-+*/]"="|"$"{name}|{wide}|.  TOKEN(STRAY);

%%

void *mm_yyalloc(yy_size_t size, yyscan_t scanner) {
    /* Before there is a scanner, flex passes a stand-in that holds only the reader. */
    return mm_reader_take(mm_yyget_extra(scanner), size);
}

/* Only a buffer of flex's own, or a stack of several, would ever grow. */
void *mm_yyrealloc(void *memory, yy_size_t size, yyscan_t scanner) {
    (void)memory;
    (void)size;
    mm_abandon_for_memory(mm_yyget_extra(scanner)->assembly);
}

void mm_yyfree(void *memory, yyscan_t scanner) {
    (void)memory;
    (void)scanner;
}

void *mm_scanner_new(mm_reader *reader, char *text, size_t size) {
    (void)yy_fatal_error; /* flex's own, which would exit, is never called */
    yyscan_t scanner = NULL;
    mm_yylex_init_extra(reader, &scanner);
    mm_yy_scan_buffer(text, size + 2, scanner);
    return scanner;
}

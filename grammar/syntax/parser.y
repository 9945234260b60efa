/* The grammar of a line. A file is a list of lines, which blocks.c nests: so one faulty line costs
 * one message, and a missing `end` is blamed on the block that lacks it. */

%require "3.6"
%define api.pure full
%define api.prefix {mm_yy}
%define api.token.prefix {MM_TOKEN_}
%expect 0

%param {struct mm_reader *reader}

%code requires {
#include "grammar/tree/tree.h"

struct mm_reader;
}

%code provides {
int mm_yylex(MM_YYSTYPE *value, struct mm_reader *reader);
}

%code {
#include "grammar/syntax/reader.h"

#define YYMALLOC(size) mm_reader_take(reader, size)
#define YYFREE(stack) (void)(stack)
#define YYMAXDEPTH mm_reader_most_states(reader)

#define NOTHING ((mm_list){0})
#define LIST(node) mm_list_add(NOTHING, node)
#define PAIR(first, second) mm_list_add(LIST(first), second)
#define NODE(type, token, operands) mm_build(reader, MM_NODE_##type, token, operands)
#define BLOCK(op, word, operands, names) mm_build_block(reader, MM_OP_##op, word, operands, names)
#define OPERATION(op, sign, operands) mm_build_operation(reader, MM_OP_##op, sign, operands)

static void mm_yyerror(mm_reader *reader, const char *message) {
    (void)message;
    mm_mark_fault(reader);
}
}

%union {
    size_t token; /* its position in the line */
    mm_node *node;
    mm_list list;
}

%token <token> NAME INSTRUCTION AXIS NUMBER STRING SELF OTHER AS EVERY
%token <token> CONST VAR PARAM TRACK DURATION INCLUDE TEXTURE MESH TERRAIN DEF FUNC
%token <token> LET IF ELSE REPEAT EACH END ACTOR STATE ON SET SPAWN BODY
%token <token> SURFACE CURVE REACH MOVE_BONE SHOT CLIP '['
%token NEWLINE
%token GLUED OPEN_STRING HUGE_NUMBER STRAY COMMENT /* in no rule */

%left <token> OR
%left <token> AND
%precedence <token> NOT
%nonassoc <token> EQUAL NOT_EQUAL '<' LESS_EQUAL '>' GREATER_EQUAL
%left <token> '+' '-'
%left <token> '*' '/' '%'
%precedence SIGNED
%right <token> '^'

%type <node> declaration statement name file_name target value simple member
%type <list> parameters some_parameters counters file_names options operands values some_values

%%

file
    : %empty
    | file line                         { mm_finish_line(reader); }
    ;

line
    : declaration NEWLINE               { mm_read_statement(reader, $1); }
    | statement NEWLINE                 { mm_read_statement(reader, $1); }
    | ELSE NEWLINE                      { mm_read_else(reader, NULL); }
    | ELSE IF value NEWLINE             { mm_read_else(reader, $3); }
    | END NEWLINE                       { mm_read_end(reader); }
    | cells comma NEWLINE               { mm_read_row(reader); }
    | error NEWLINE                     { mm_read_faulty_line(reader); yyerrok; }
    ;

declaration
    : CONST NAME '=' value              { $$ = NODE(CONST, $2, LIST($4)); }
    | CONST NAME '[' ']' '=' some_values
                                        { $$ = NODE(CONST_ARRAY, $2, $6); }
    | VAR NAME                          { $$ = NODE(VAR, $2, NOTHING); }
    | VAR NAME '=' value                { $$ = NODE(VAR, $2, LIST($4)); }
    | PARAM NAME '=' value ',' value ',' value
                                        { $$ = NODE(PARAM, $2, mm_list_add(PAIR($4, $6), $8)); }
    | TRACK NAME options                { $$ = mm_build_track(reader, $2, $3, NULL); }
    | TRACK NAME options EVERY value    { $$ = mm_build_track(reader, $2, $3, $5); }
    | DURATION value                    { $$ = NODE(DURATION, $1, LIST($2)); }
    | INCLUDE file_name                 { $$ = NODE(INCLUDE, $1, LIST($2)); }
    | TEXTURE NAME '=' file_name        { $$ = NODE(TEXTURE, $2, LIST($4)); }
    | MESH NAME '=' file_name           { $$ = NODE(MESH_FILE, $2, LIST($4)); }
    | MESH NAME '=' file_name ',' STRING
                                        { $$ = NODE(MESH_FILE, $2,
                                                    PAIR($4, mm_build_string(reader, $6))); }
    | MESH NAME                         { $$ = NODE(MESH, $2, NOTHING); }
    | TERRAIN NAME '=' name ',' value ',' value
                                        { $$ = NODE(TERRAIN, $2, mm_list_add(PAIR($4, $6), $8)); }
    | FUNC NAME '(' parameters ')' '=' value
                                        { $$ = NODE(FUNC, $2, mm_list_add($4, $7)); }
    | DEF NAME parameters               { $$ = NODE(DEF, $2, $3); }
    | ACTOR NAME parameters             { $$ = NODE(ACTOR, $2, $3); }
    | STATE NAME '=' value              { $$ = NODE(STATE, $2, LIST($4)); }
    | STATE NAME '[' value ']' '=' value
                                        { $$ = NODE(STATE, $2, PAIR($7, $4)); }
    | CLIP NAME '=' name ',' file_names { $4->next = $6.first;
                                          $$ = NODE(CLIP, $2, LIST($4)); }
    | BODY values                       { $$ = NODE(BODY, $1, $2); }
    | ON NAME                           { $$ = NODE(ON, $2, NOTHING); }
    ;

statement
    : INSTRUCTION operands              { $$ = NODE(INSTRUCTION, $1, $2); }
    | LET NAME '=' value                { $$ = NODE(LET, $2, LIST($4)); }
    | IF value                          { $$ = NODE(IF, $1, LIST($2)); }
    | REPEAT value                      { $$ = NODE(REPEAT, $1, LIST($2)); }
    | REPEAT value AS NAME              { $$ = NODE(REPEAT, $1, LIST($2));
                                          $$->word = mm_token_word(reader, $4); }
    | EACH name AS NAME                 { $$ = NODE(EACH, $1, LIST($2));
                                          $$->word = mm_token_word(reader, $4); }
    | SHOT value                        { $$ = NODE(SHOT, $1, LIST($2)); }
    | SHOT value AS NAME                { $$ = NODE(SHOT, $1, LIST($2));
                                          $$->word = mm_token_word(reader, $4); }
    | SURFACE some_values counters      { $$ = BLOCK(SURFACE, $1, $2, $3); }
    | CURVE some_values counters        { $$ = BLOCK(CURVE, $1, $2, $3); }
    | REACH some_values                 { $$ = BLOCK(REACH, $1, $2, NOTHING); }
    | MOVE_BONE some_values             { $$ = BLOCK(MOVE_BONE, $1, $2, NOTHING); }
    | MESH                              { $$ = BLOCK(MESH, $1, NOTHING, NOTHING); }
    | SET target '=' value              { $$ = NODE(SET, $1, PAIR($2, $4)); }
    | SPAWN name                        { $$ = NODE(SPAWN, $1, LIST($2)); }
    | SPAWN name comma some_values      { $2->next = $4.first;
                                          $$ = NODE(SPAWN, $1, ((mm_list){$2, $4.last})); }
    ;

operands
    : values
    | AXIS                              { $$ = LIST(NODE(AXIS, $1, NOTHING)); }
    | AXIS comma some_values            { $$ = (mm_list){NODE(AXIS, $1, NOTHING), $3.last};
                                          $$.first->next = $3.first; }
    ;

parameters
    : %empty                            { $$ = NOTHING; }
    | some_parameters
    ;

some_parameters
    : NAME                              { $$ = LIST(NODE(PARAMETER, $1, NOTHING)); }
    | some_parameters ',' NAME          { $$ = mm_list_add($1, NODE(PARAMETER, $3, NOTHING)); }
    ;

counters
    : %empty                            { $$ = NOTHING; }
    | AS some_parameters                { $$ = $2; }
    ;

file_names
    : file_name                         { $$ = LIST($1); }
    | file_names ',' file_name          { $$ = mm_list_add($1, $3); }
    ;

options
    : %empty                            { $$ = NOTHING; }
    | options name                      { $$ = mm_list_add($1, $2); }
    ;

cells
    : value                             { mm_read_cell(reader, $1); }
    | cells ',' value                   { mm_read_cell(reader, $3); }
    ;

values
    : %empty                            { $$ = NOTHING; }
    | some_values
    ;

some_values
    : value                             { $$ = LIST($1); }
    | some_values ',' value             { $$ = mm_list_add($1, $3); }
    ;

value
    : simple
    | NUMBER                            { $$ = mm_build_number(reader, $1); }
    | STRING                            { $$ = mm_build_string(reader, $1); }
    | value OR value                    { $$ = NODE(OR, $2, PAIR($1, $3)); }
    | value AND value                   { $$ = NODE(AND, $2, PAIR($1, $3)); }
    | NOT value                         { $$ = OPERATION(NOT, $1, LIST($2)); }
    | value EQUAL value                 { $$ = OPERATION(EQUAL, $2, PAIR($1, $3)); }
    | value NOT_EQUAL value             { $$ = OPERATION(NOT_EQUAL, $2, PAIR($1, $3)); }
    | value '<' value                   { $$ = OPERATION(LESS, $2, PAIR($1, $3)); }
    | value LESS_EQUAL value            { $$ = OPERATION(LESS_EQUAL, $2, PAIR($1, $3)); }
    | value '>' value                   { $$ = OPERATION(GREATER, $2, PAIR($1, $3)); }
    | value GREATER_EQUAL value         { $$ = OPERATION(GREATER_EQUAL, $2, PAIR($1, $3)); }
    | value '+' value                   { $$ = OPERATION(ADD, $2, PAIR($1, $3)); }
    | value '-' value                   { $$ = OPERATION(SUBTRACT, $2, PAIR($1, $3)); }
    | value '*' value                   { $$ = OPERATION(MULTIPLY, $2, PAIR($1, $3)); }
    | value '/' value                   { $$ = OPERATION(DIVIDE, $2, PAIR($1, $3)); }
    | value '%' value                   { $$ = OPERATION(MODULO, $2, PAIR($1, $3)); }
    | '-' value %prec SIGNED            { $$ = mm_build_negation(reader, $1, $2); }
    | '+' value %prec SIGNED            { $$ = $2; }
    | value '^' value                   { $$ = OPERATION(POWER, $2, PAIR($1, $3)); }
    ;

simple
    : target
    | SELF                              { $$ = OPERATION(SELF, $1, NOTHING); }
    | OTHER                             { $$ = OPERATION(OTHER, $1, NOTHING); }
    | NAME '(' values ')'               { $$ = NODE(APPLY, $1, $3); }
    | '(' value ')'                     { $$ = $2; }
    ;

member
    : simple '.' NAME                   { $$ = NODE(MEMBER, $3, LIST($1)); }
    | simple '.' AXIS                   { $$ = NODE(MEMBER, $3, LIST($1)); }
    | simple '[' value ']'              { $$ = OPERATION(ELEMENT, $2, PAIR($1, $3)); }
    ;

target    : name | member ;
name      : NAME                        { $$ = NODE(NAME, $1, NOTHING); } ;
file_name : STRING                      { $$ = mm_build_string(reader, $1); } ;
comma     : %empty | ',' ;

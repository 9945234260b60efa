#include "grammar/editor/help.h"

#include "grammar/tree/forms.h"

enum {
    MOST_OPERANDS_SHOWN = 64,
    LONGEST_STATEMENT_SHOWN = 160
};

#define DECLARATION MM_AT_TOP_LEVEL, MM_IN_ANYWHERE

static const mm_keyword_help keywords[MM_NO_KEYWORD] = {
    [MM_KEYWORD_CONST] = {DECLARATION,
                          "a value that is known when assembling; or with NAME[], a list of them"},
    [MM_KEYWORD_VAR] = {DECLARATION, "a variable: a formula of t, constants and other variables"},
    [MM_KEYWORD_PARAM] = {DECLARATION, "a variable with a slider"},
    [MM_KEYWORD_TRACK] = {DECLARATION, "a variable with keys: rows of TIME, VALUE, up to end"},
    [MM_KEYWORD_DURATION] = {DECLARATION, "the length of the timeline, a film and an export"},
    [MM_KEYWORD_INCLUDE] = {DECLARATION, "that file's lines, in place; std/ is the library"},
    [MM_KEYWORD_TEXTURE] = {DECLARATION, "a picture, from a file"},
    [MM_KEYWORD_MESH] =
        {MM_AT_TOP_LEVEL | MM_IN_CODE, MM_IN_DRAW,
         "a model, from a file, or from the faces up to end; with no name, they are drawn at once"},
    [MM_KEYWORD_TERRAIN] = {DECLARATION, "a square of ground, whose height is FUNC(px, pz)"},
    [MM_KEYWORD_DEF] = {DECLARATION, "an instruction of your own, up to end; it does not push"},
    [MM_KEYWORD_FUNC] = {DECLARATION, "a function of your own"},
    [MM_KEYWORD_LET] = {MM_IN_CODE, MM_IN_ANYWHERE, "name a value, to the end of the block"},
    [MM_KEYWORD_IF] = {MM_IN_CODE, MM_IN_ANYWHERE, "run a block unless the value is 0 or none"},
    [MM_KEYWORD_ELSE] = {0, MM_IN_ANYWHERE, "start the next arm of an if"},
    [MM_KEYWORD_REPEAT] = {MM_IN_CODE, MM_IN_ANYWHERE,
                           "run a block COUNT times; NAME counts from 0"},
    [MM_KEYWORD_EACH] = {MM_IN_CODE, MM_IN_WORLD, "run a block for each actor of that kind"},
    [MM_KEYWORD_END] = {0, MM_IN_ANYWHERE, "close the innermost block"},
    [MM_KEYWORD_ACTOR] = {DECLARATION, "a kind of actor: its state, body and handlers, up to end"},
    [MM_KEYWORD_STATE] = {MM_AT_TOP_LEVEL | MM_IN_ACTOR, MM_IN_ANYWHERE,
                          "a value that handlers can set; in an actor, a field"},
    [MM_KEYWORD_ON] = {MM_AT_TOP_LEVEL | MM_IN_ACTOR, MM_IN_ANYWHERE,
                       "a handler: a block that runs on that event"},
    [MM_KEYWORD_SET] = {MM_IN_CODE, MM_IN_ANYWHERE,
                        "change a local; or in a tick, state or an actor's field"},
    [MM_KEYWORD_SPAWN] = {MM_IN_CODE, MM_IN_TICK, "make an actor at the current matrix"},
    [MM_KEYWORD_BODY] = {MM_IN_ACTOR, MM_IN_ANYWHERE, "the actor's collision sphere"},
    [MM_KEYWORD_SURFACE] =
        {MM_IN_CODE, MM_IN_MODEL,
         "a grid: each corner is where the block leaves the origin, as U and V go from 0 to 1"},
    [MM_KEYWORD_CURVE] =
        {MM_IN_CODE, MM_IN_MODEL,
         "a tube through where the block leaves the origin, or names JOINT, as U goes from 0 to 1"},
    [MM_KEYWORD_REACH] =
        {MM_IN_CODE, MM_IN_DRAW,
         "run a block with its hinges turned, so that JOINT lands on that world position"},
    [MM_KEYWORD_MOVE_BONE] = {MM_IN_CODE, MM_IN_DRAW,
                              "run a block from that bone, which keeps its moves"},
    [MM_KEYWORD_SHOT] =
        {MM_AT_TOP_LEVEL, MM_IN_ANYWHERE,
         "a block that is drawn for the next SECONDS of the film, as K goes from 0 to 1"},
    [MM_KEYWORD_CLIP] = {DECLARATION, "motion from a BVH or another model, fitted to that mesh"}};

const mm_keyword_help *mm_describe_keyword(mm_keyword keyword) {
    return &keywords[keyword];
}

const char *mm_constant_help(const mm_builtin *builtin) {
    static const char *const constants[][2] = {{"pi", "half a turn, in radians"},
                                               {"tau", "a whole turn, in radians"},
                                               {"dt", "the length of a tick: 1/60 of a second"}};
    for (size_t i = 0; i < MM_COUNT_OF(constants); i++) {
        if (strcmp(builtin->spelling, constants[i][0]) == 0) {
            return constants[i][1];
        }
    }
    return "no actor, texture or other handle; it is false";
}

const char *mm_field_help(mm_field field) {
    return field <= MM_FIELD_Z    ? "the actor's position in the world"
           : field <= MM_FIELD_VZ ? "the actor's velocity, in units a second"
                                  : "the seconds since the actor was spawned";
}

const char *mm_opcode_form(const mm_question *question, mm_opcode op) {
    mm_write_opcode_form(op, mm_phrase_start(question->assembly));
    return mm_answer_phrase(question);
}

const char *mm_call_form(const mm_question *question, const mm_symbol *callee) {
    mm_write_call_form(callee, MOST_OPERANDS_SHOWN, mm_phrase_start(question->assembly));
    return mm_answer_phrase(question);
}

const char *mm_statement_text(const mm_question *question, const mm_token *token) {
    const mm_question at = mm_question_at(question, token);
    mm_buffer *text = mm_phrase_start(question->assembly);
    for (uint32_t i = 0; i < at.statement->count; i++) {
        const mm_token *next = &at.tokens[i];
        mm_buffer_append_text(text, i > 0 && next[-1].text + next[-1].size < next->text ? " " : "");
        if (text->size + next->size > LONGEST_STATEMENT_SHOWN) {
            mm_buffer_append_text(text, "...");
            break;
        }
        mm_buffer_append(text, next->text, next->size);
    }
    return mm_answer_phrase(question);
}

bool mm_comment_stands_alone(mm_assembly *assembly, const mm_token *comment) {
    const char *line =
        mm_find_lines(assembly, comment->place.source)->lines[comment->place.line - 1];
    return line + strspn(line, " \t\f\v") == comment->text;
}

const char *mm_comment_for(const mm_question *question, const mm_token *token) {
    const mm_question at = mm_question_at(question, token);
    const mm_token *comments = at.file->comments.items;
    const uint32_t line = at.tokens->place.line;
    size_t end = mm_tokens_before(&at.file->comments, at.tokens->place);
    size_t first = end;
    while (first > 0 && comments[first - 1].place.line + (end - first) + 1 == line &&
           mm_comment_stands_alone(at.assembly, &comments[first - 1])) {
        first--;
    }
    end += first == end && end < at.file->comments.count && comments[end].place.line == line;

    mm_buffer *text = mm_phrase_start(question->assembly);
    for (size_t i = first; i < end; i++) {
        const char mark[] = {comments[i].text[0], '\0'};
        size_t skipped = strspn(comments[i].text, mark);
        skipped += comments[i].text[skipped] == ' ';
        mm_buffer_append_text(text, i > first ? "\n" : "");
        mm_buffer_append(text, comments[i].text + skipped, comments[i].size - skipped);
    }
    return mm_answer_phrase(question);
}

bool mm_is_declaration(const mm_text_file *file, const mm_statement *statement) {
    const mm_keyword keyword = mm_token_keyword(mm_first_token(file, statement)->kind);
    if (keyword == MM_NO_KEYWORD || keyword == MM_KEYWORD_SHOT) {
        return false;
    }
    return keyword == MM_KEYWORD_MESH
               ? statement->count > 1
               : keywords[keyword].settings & (MM_AT_TOP_LEVEL | MM_IN_ACTOR);
}

mm_word_class mm_declared_class(int kind) {
    switch (kind) {
    case MM_TOKEN_DEF:
        return MM_WORD_INSTRUCTION;
    case MM_TOKEN_FUNC:
        return MM_WORD_FUNCTION;
    case MM_TOKEN_CONST:
        return MM_WORD_CONSTANT;
    case MM_TOKEN_ACTOR:
        return MM_WORD_ACTOR;
    case MM_TOKEN_ON:
        return MM_WORD_HANDLER;
    case MM_TOKEN_TEXTURE:
    case MM_TOKEN_MESH:
    case MM_TOKEN_TERRAIN:
    case MM_TOKEN_CLIP:
        return MM_WORD_ASSET;
    default:
        return MM_WORD_VARIABLE;
    }
}

/* Nests lines into blocks, and keeps each statement where it belongs. Indentation means nothing to
 * the language, but it tells which `end` was forgotten. */
#include "grammar/syntax/reader.h"

enum {
    STATEMENTS_PER_CHECK = 1024 /* of whether the caller has cancelled */
};

static const mm_token *first_token(const mm_reader *reader) {
    return &reader->tokens.items[0];
}

static bool opens_block(mm_node_type type) {
    return type == MM_NODE_IF || type == MM_NODE_REPEAT || type == MM_NODE_EACH ||
           type == MM_NODE_TRACK || type == MM_NODE_MESH || type == MM_NODE_DEF ||
           type == MM_NODE_ACTOR || type == MM_NODE_ON || type == MM_NODE_BLOCK_OPERATION ||
           type == MM_NODE_SHOT;
}

static bool needs_top_level(mm_node_type type) {
    return type >= MM_NODE_SHOT;
}

static void add_operand(mm_open_block *block, mm_node *operand) {
    *(block->last_operand ? &block->last_operand->next : &block->node->operands) = operand;
    block->last_operand = operand;
}

static void open_block(mm_reader *reader, mm_node *node) {
    mm_check_nesting(reader, reader->blocks.count, first_token(reader)->place);
    mm_open_block block = {node, mm_node_last(node->operands), *first_token(reader),
                           reader->statement, .has_else = false};
    mm_append(reader->assembly, &reader->blocks, block);
}

static void close_arm(mm_reader *reader, mm_place end) {
    mm_open_block *block = mm_innermost(reader);
    mm_node *arm = mm_node_new(reader->assembly, MM_NODE_BLOCK, end);
    arm->operands = block->statements.first;
    block->statements = (mm_list){0};
    add_operand(block, arm);
}

static void close_block(mm_reader *reader, mm_place end) {
    if (mm_is_inside(reader, MM_NODE_TRACK)) {
        mm_finish_track(reader, mm_innermost(reader));
    } else {
        close_arm(reader, end);
    }
    if (--reader->blocks.count == 1) {
        reader->misaligned = (mm_token){0};
    }
}

/* Closes a block that has no `end`, where it is clear that it should have had one. */
static void close_unended(mm_reader *reader, mm_place place) {
    const mm_open_block *block = mm_innermost(reader);
    const mm_token *opener = reader->misaligned.text ? &reader->misaligned : &block->opener;
    if (!block->has_brace) {
        mm_error_at(reader->assembly, opener->place, "this '%.*s' has no 'end'", (int)opener->size,
                    opener->text);
    }
    reader->misaligned = (mm_token){0};
    close_block(reader, place);
}

static bool is_allowed(const mm_reader *reader, mm_node_type type) {
    const bool at_top = reader->blocks.count == 1;
    if (mm_is_inside(reader, MM_NODE_ACTOR)) {
        return type == MM_NODE_STATE || type == MM_NODE_BODY || type == MM_NODE_ON;
    }
    return !mm_is_inside(reader, MM_NODE_TRACK) && (at_top || !needs_top_level(type));
}

static void report_misplaced(mm_reader *reader, mm_node_type type) {
    mm_assembly *assembly = reader->assembly;
    const mm_token *word = first_token(reader);
    const mm_token *opener = &mm_innermost(reader)->opener;
    const int size = (int)word->size;
    if (mm_is_inside(reader, MM_NODE_ACTOR) && !needs_top_level(type)) {
        mm_error_at(assembly, word->place,
                    "an actor holds only 'state', 'body' and handlers; put '%.*s' inside one, "
                    "such as 'on tick' or 'on draw'",
                    size, word->text);
        return;
    }
    const char *advice = type == MM_NODE_CONST || type == MM_NODE_VAR
                             ? "; inside a block, name a value with 'let'"
                             : "";
    mm_error_at(assembly, word->place,
                "'%.*s' belongs at the top level%s, not inside the '%.*s' of line %u%s", size,
                word->text, type == MM_NODE_STATE || type == MM_NODE_ON ? " or in an actor" : "",
                (int)opener->size, opener->text, opener->place.line, advice);
}

/* Whether the present line has gone back to where its block was opened. */
static bool is_outdented(const mm_reader *reader) {
    const mm_open_block *block = mm_innermost(reader);
    const uint32_t column = first_token(reader)->place.column;
    return column < block->opener.place.column ||
           (column == block->opener.place.column && block->is_indented);
}

/* Names on a line that is left out must not each get an error wherever they are used. */
static void doubt_names(const mm_reader *reader) {
    reader->assembly->lacks_include |= first_token(reader)->kind == MM_TOKEN_INCLUDE;
    for (size_t i = 0; i < reader->tokens.count; i++) {
        const mm_token *token = &reader->tokens.items[i];
        const bool is_assigned = i + 1 < reader->tokens.count && token[1].kind == '=';
        if (token->kind == MM_TOKEN_NAME || (token->kind == MM_TOKEN_INSTRUCTION && is_assigned)) {
            token->word->doubtful = true;
        }
    }
}

void mm_read_statement(mm_reader *reader, mm_node *statement) {
    const bool is_broken = statement->type == MM_NODE_BROKEN;
    while (!is_broken && !is_allowed(reader, statement->type) &&
           (is_outdented(reader) || mm_is_inside(reader, MM_NODE_TRACK))) {
        close_unended(reader, first_token(reader)->place);
    }
    mm_open_block *block = mm_innermost(reader);
    block->is_indented |= first_token(reader)->place.column > block->opener.place.column;
    if (is_allowed(reader, statement->type)) {
        block->statements = mm_list_add(block->statements, statement);
    } else if (!is_broken) {
        report_misplaced(reader, statement->type);
        doubt_names(reader);
    }
    if (opens_block(statement->type)) {
        open_block(reader, statement);
    }
}

void mm_read_else(mm_reader *reader, mm_node *condition) {
    const mm_place place = first_token(reader)->place;
    while (!mm_is_inside(reader, MM_NODE_IF) &&
           place.column < mm_innermost(reader)->opener.place.column) {
        close_unended(reader, place);
    }
    mm_open_block *block = mm_innermost(reader);
    if (!mm_is_inside(reader, MM_NODE_IF)) {
        mm_error_at(reader->assembly, place,
                    "this 'else' is in no 'if'; the 'end' comes after the last arm");
    } else if (block->has_else) {
        mm_error_at(reader->assembly, place,
                    "the 'if' of line %u already has its 'else', which must come last",
                    block->opener.place.line);
    } else {
        close_arm(reader, place);
        block->has_else = !condition;
        if (condition) {
            add_operand(block, condition);
        }
    }
}

void mm_read_end(mm_reader *reader) {
    const mm_place place = first_token(reader)->place;
    if (reader->blocks.count == 1) {
        mm_error_at(reader->assembly, place,
                    "this 'end' has no block to close; a 'push' is closed by 'pop'");
        if (reader->early_end.line > 0) {
            mm_note_at(reader->assembly, reader->early_end,
                       "by its indentation, this is the 'end' whose block was never opened");
        }
        reader->early_end.line = 0;
        return;
    }
    const mm_token *opener = &mm_innermost(reader)->opener;
    if (place.column < opener->place.column && !reader->misaligned.text) {
        reader->misaligned = *opener;
    } else if (place.column > opener->place.column && reader->early_end.line == 0) {
        reader->early_end = place;
    }
    reader->closed = mm_innermost(reader)->statement;
    close_block(reader, place);
}

void mm_read_row(mm_reader *reader) {
    if (mm_is_inside(reader, MM_NODE_TRACK)) {
        mm_finish_row(reader);
    } else {
        reader->fault = 0;
        mm_read_faulty_line(reader);
    }
}

static void keep_statement(const mm_reader *reader) {
    mm_text_file *file = mm_reader_file(reader);
    const mm_open_block *block = mm_innermost(reader);
    const bool opens = block->statement == reader->statement;
    const mm_statement statement = {(uint32_t)file->tokens.count,
                                    (uint32_t)reader->tokens.count,
                                    reader->last_lexeme,
                                    opens ? block[-1].statement : block->statement,
                                    reader->closed,
                                    opens};
    mm_need(reader->assembly,
            mm_array_append(&file->tokens, reader->tokens.items, reader->tokens.count));
    mm_append(reader->assembly, &file->statements, statement);
    if (reader->closed != MM_NO_INDEX) {
        file->statements.items[reader->closed].partner = reader->statement;
    }
}

void mm_finish_line(mm_reader *reader) {
    mm_check_signs(reader);
    if (reader->assembly->is_for_editor) {
        keep_statement(reader);
    }
    if (++reader->statement % STATEMENTS_PER_CHECK == 0) {
        mm_check_progress(reader->assembly);
    }
    reader->tokens.count = 0;
    reader->parentheses = 0;
    reader->lopsided_sign = 0;
    reader->closed = MM_NO_INDEX;
    reader->has_ended = false;
}

void mm_read_file_end(mm_reader *reader) {
    while (reader->blocks.count > 1) {
        close_unended(reader, reader->place);
    }
}

/* ---- Lines with a syntax error ---- */

static bool has_token(const mm_reader *reader, int kind, char first) {
    for (size_t i = 0; i < reader->tokens.count; i++) {
        if (reader->tokens.items[i].kind == kind && reader->tokens.items[i].text[0] == first) {
            return true;
        }
    }
    return false;
}

static bool is_foreign_loop(const mm_token *first) {
    return first->kind == MM_TOKEN_INSTRUCTION && !first->word->is_defined &&
           mm_word_is(first->word, "for");
}

/* What a faulty line was meant to be, as far as the shape of the file depends on that. */
static mm_node_type intended_type(const mm_reader *reader) {
    switch (first_token(reader)->kind) {
    case MM_TOKEN_IF:
    case MM_TOKEN_REPEAT:
    case MM_TOKEN_EACH:
    case MM_TOKEN_SURFACE:
    case MM_TOKEN_CURVE:
    case MM_TOKEN_REACH:
    case MM_TOKEN_MOVE_BONE:
    case MM_TOKEN_SHOT:
        return reader->tokens.count > 1 && first_token(reader)[1].kind == '=' ? MM_NODE_BROKEN
                                                                              : MM_NODE_IF;
    case MM_TOKEN_TRACK:
        return MM_NODE_TRACK;
    case MM_TOKEN_DEF:
        return MM_NODE_DEF;
    case MM_TOKEN_ACTOR:
        return MM_NODE_ACTOR;
    case MM_TOKEN_ON:
        return MM_NODE_ON;
    case MM_TOKEN_MESH:
        return has_token(reader, '=', '=') || has_token(reader, MM_TOKEN_STRING, '"')
                   ? MM_NODE_BROKEN
                   : MM_NODE_MESH;
    default:
        return is_foreign_loop(first_token(reader)) ? MM_NODE_IF : MM_NODE_BROKEN;
    }
}

static mm_node *stand_in(mm_reader *reader) {
    const mm_token *first = first_token(reader);
    mm_node *node = mm_node_new(reader->assembly, intended_type(reader), first->place);
    if (node->type == MM_NODE_IF) {
        node->operands = mm_node_new(reader->assembly, MM_NODE_BROKEN, first->place);
    } else if (first->kind == MM_TOKEN_INSTRUCTION &&
               (mm_word_is(first->word, "push") || mm_word_is(first->word, "pop"))) {
        node->type = MM_NODE_INSTRUCTION;
        node->word = first->word;
    }
    return node;
}

static void read_stand_in(mm_reader *reader) {
    mm_node *node = stand_in(reader);
    mm_read_statement(reader, node);
    if (has_token(reader, MM_TOKEN_STRAY, '{') && !has_token(reader, MM_TOKEN_STRAY, '}')) {
        if (!opens_block(node->type)) {
            open_block(reader, mm_node_new(reader->assembly, MM_NODE_BROKEN, node->place));
        }
        mm_innermost(reader)->has_brace = true;
    }
}

void mm_read_faulty_line(mm_reader *reader) {
    const mm_token *first = first_token(reader);
    reader->lopsided_sign = 0;
    doubt_names(reader);
    if (first->text[0] == '}' && mm_innermost(reader)->has_brace) {
        if (!has_token(reader, MM_TOKEN_STRAY, '{')) {
            close_block(reader, first->place);
        }
        return;
    }
    if (mm_is_inside(reader, MM_NODE_TRACK) && first->kind == MM_TOKEN_NAME &&
        mm_builtin_is_in(first->word->builtin, MM_INSTRUCTIONS)) {
        mm_spoil_track(mm_innermost(reader)->node);
        close_unended(reader, first->place);
        return;
    }
    mm_report_syntax_error(reader);
    if (mm_is_inside(reader, MM_NODE_TRACK)) {
        mm_spoil_track(mm_innermost(reader)->node);
    }

    if (first->kind == MM_TOKEN_END && reader->blocks.count > 1) {
        mm_read_end(reader);
    } else if (first->kind == MM_TOKEN_ELSE && mm_is_inside(reader, MM_NODE_IF)) {
        mm_read_else(reader, mm_node_new(reader->assembly, MM_NODE_BROKEN, first->place));
    } else {
        read_stand_in(reader);
    }
}

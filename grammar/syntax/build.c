/* The nodes that the grammar's actions make. */
#include "grammar/syntax/reader.h"

mm_node *mm_build(mm_reader *reader, mm_node_type type, size_t token, mm_list operands) {
    const mm_token *at = &reader->tokens.items[token];
    mm_node *node = mm_node_new(reader->assembly, type, at->place);
    node->word = at->word;
    node->operands = operands.first;
    for (const mm_node *operand = operands.first; operand; operand = operand->next) {
        node->depth = operand->depth < node->depth ? node->depth : operand->depth + 1;
    }
    /* Only expressions nest: a statement is no level above its operands. */
    const bool is_statement = token == 0 || type >= MM_NODE_LET;
    mm_check_nesting(reader, is_statement && node->depth > 0 ? node->depth - 1 : node->depth,
                     at->place);
    return node;
}

mm_node *mm_build_operation(mm_reader *reader, mm_opcode op, size_t sign, mm_list operands) {
    if ((op == MM_OP_ADD || op == MM_OP_SUBTRACT) && reader->lopsided_sign == 0 &&
        mm_sign_is_lopsided(reader, sign)) {
        reader->lopsided_sign = sign;
    }
    mm_node *node = mm_build(reader, MM_NODE_OPERATION, sign, operands);
    node->op = op;
    return node;
}

mm_node *mm_build_block(mm_reader *reader, mm_opcode op, size_t word, mm_list operands,
                        mm_list names) {
    if (names.first) {
        operands.last->next = names.first;
    }
    mm_node *node = mm_build(reader, MM_NODE_BLOCK_OPERATION, word, operands);
    node->op = op;
    return node;
}

mm_node *mm_build_negation(mm_reader *reader, size_t sign, mm_node *operand) {
    if (!mm_node_is_number(operand)) {
        return mm_build_operation(reader, MM_OP_NEGATE, sign, (mm_list){operand, operand});
    }
    operand->value.number = -operand->value.number;
    operand->place = reader->tokens.items[sign].place;
    return operand;
}

mm_node *mm_build_number(mm_reader *reader, size_t token) {
    const mm_token *number = &reader->tokens.items[token];
    mm_node *node =
        reader->spare ? reader->spare : mm_node_new(reader->assembly, MM_NODE_VALUE, number->place);
    reader->spare = NULL;
    node->place = number->place;
    node->value = mm_number_value(number->number);
    return node;
}

mm_node *mm_build_string(mm_reader *reader, size_t token) {
    const mm_token *string = &reader->tokens.items[token];
    mm_node *node = mm_node_new(reader->assembly, MM_NODE_STRING, string->place);
    node->text = mm_arena_copy(&reader->assembly->arena, string->text + 1, string->size - 2);
    mm_need(reader->assembly, node->text != NULL);
    return node;
}

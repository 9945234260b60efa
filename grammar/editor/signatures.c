/* The forms of the call that is being typed, with its present operand marked. */
#include "grammar/editor/call_site.h"
#include "grammar/editor/help.h"
#include "grammar/editor/meanings.h"

#define BETWEEN_OPERANDS " ,=()[]"

/* The label's operands are its words after the first `skipped`. */
static void add_signature(const mm_question *question, const char *label, size_t skipped,
                          const char *help, size_t active) {
    mm_label_span *spans = mm_answer_allocate(question, strlen(label) / 2, sizeof *spans);
    size_t count = 0;
    bool repeats = false;
    for (const char *word = label; *word != '\0'; word += strspn(word, BETWEEN_OPERANDS)) {
        const size_t size = strcspn(word, BETWEEN_OPERANDS);
        const size_t start = mm_utf16_size(label, (size_t)(word - label));
        if (skipped > 0) {
            skipped--;
        } else {
            spans[count++] =
                (mm_label_span){(uint32_t)start, (uint32_t)(start + mm_utf16_size(word, size))};
        }
        word += size;
        repeats = word[-1] == '.';
    }
    active = active < count ? active : count - repeats;
    mm_append(question->assembly, &question->analysis->signatures.list,
              (mm_signature){label, help, spans, count, active});
}

static void add_shapes(const mm_question *question, const mm_call_site *site) {
    mm_signatures *signatures = &question->analysis->signatures;
    const bool is_empty = site->name == mm_last_token(question->file, question->statement);
    bool has_chosen = is_empty;
    for (mm_opcode op = site->op; op != MM_NO_OPCODE;
         op = question->assembly->vocabulary.next_shape[op]) {
        const mm_opcode_info *info = mm_opcode_describe(op);
        add_signature(question, mm_opcode_form(question, op), 1, info->help, site->operand);
        const size_t index = signatures->list.count - 1;
        if (!has_chosen && site->has_axis == (info->immediate == MM_IMMEDIATE_AXIS)) {
            signatures->active = index;
            has_chosen = site->count <= signatures->list.items[index].operand_count;
        }
    }
}

static void find_signatures(const mm_question *question) {
    const mm_call_site site = mm_find_call_site(question);
    const int kind = site.name ? site.name->kind : MM_TOKEN_YYEOF;
    if (site.callee) {
        const char *help =
            mm_comment_for(question, mm_symbol_token(question->assembly, site.callee));
        add_signature(question, mm_call_form(question, site.callee),
                      site.callee->type == MM_NODE_ACTOR ? 2 : 1, help, site.operand);
    } else if (kind == MM_TOKEN_PARAM || kind == MM_TOKEN_TERRAIN || kind == MM_TOKEN_BODY ||
               kind == MM_TOKEN_SURFACE || kind == MM_TOKEN_CURVE || kind == MM_TOKEN_REACH ||
               kind == MM_TOKEN_CLIP) {
        const mm_keyword keyword = mm_token_keyword(kind);
        add_signature(question, mm_keyword_form(keyword), 1, mm_describe_keyword(keyword)->help,
                      site.operand);
    } else if (site.name) {
        add_shapes(question, &site);
    }
}

const mm_signatures *mm_analysis_signatures(mm_analysis *analysis, const char *path,
                                            mm_text_position at) {
    analysis->signatures.list.count = 0;
    analysis->signatures.active = 0;
    return mm_ask(analysis, path, at, find_signatures, NULL) ? &analysis->signatures : NULL;
}

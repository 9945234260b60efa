/* The names of bones, clips and morph targets. An analysis decodes no asset, so a model is read
 * only when such a name is being typed. */
#include "formats/import/import.h"
#include "grammar/editor/completer.h"
#include "grammar/editor/pairs.h"
#include "grammar/syntax/syntax.h"

static mm_rig_part part_wanted(const mm_call_site *site) {
    if (site->op == MM_OP_SECONDS || (site->op == MM_OP_PLAY && site->operand == 0)) {
        return MM_RIG_CLIP;
    }
    return site->op == MM_OP_MORPH ? MM_RIG_MORPH : MM_RIG_BONE;
}

static bool is_model(const mm_symbol *symbol) {
    return symbol && symbol->type == MM_NODE_MESH_FILE && symbol->file_name;
}

/* The mesh that `seconds` names, or else the nearest `useRig` above. NULL if there is none, or if
 * it is known only when running. */
static const mm_symbol *mesh_meant(const mm_completer *c, const mm_call_site *site) {
    const mm_question *question = c->question;
    const mm_token *name = site->op == MM_OP_SECONDS ? site->name + 2 : NULL;
    for (size_t i = question->statements_before; !name && i-- > 0;) {
        const mm_statement *statement = &question->file->statements.items[i];
        if (statement->count > 1 && mm_statement_is(question->file, statement, MM_OP_USE_RIG)) {
            name = mm_first_token(question->file, statement) + 1;
        }
    }
    const mm_symbol *symbol = name && name->kind == MM_TOKEN_NAME
                                  ? mm_find_symbol(c->assembly, name->word, name->place, MM_VALUES)
                                  : NULL;
    return is_model(symbol) ? symbol : NULL;
}

/* Appends them with a NUL after each. A model that cannot be read has none. */
static void list_names(mm_assembly *assembly, const char *path, mm_rig_part part, mm_buffer *out) {
    mm_report report = {0};
    mm_asset_budget budget = {.limits = &assembly->limits};
    const mm_importer importer = {.program = assembly->program,
                                  .budget = &budget,
                                  .report = &report,
                                  .files = assembly->options.files};
    mm_rig *rig = mm_import_rig(&importer, path, (mm_location){0});
    for (size_t i = 0; rig && i < mm_rig_part_count(rig, part); i++) {
        const char *name = mm_rig_part_name(rig, part, i);
        const size_t size = strlen(name);
        if (mm_names_find(&rig->numbers[part], name, size) == i && !strpbrk(name, "\"\n")) {
            mm_buffer_append(out, name, size + 1);
        }
    }
    out->failed |= report.blames_memory;
    mm_rig_free(rig);
    mm_buffer_free(&report.text);
}

static void offer_names_of(const mm_completer *c, const mm_symbol *mesh, mm_rig_part part) {
    const char *path = mm_path_named(c->assembly, mesh->file_name);
    if (!path) {
        return;
    }
    list_names(c->assembly, path, part, mm_phrase_start(c->assembly));
    const size_t size = c->assembly->phrase.size;
    const char *names = mm_answer_phrase(c->question);
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        mm_offer(c, name, MM_WORD_KEY, mesh->name, "");
    }
}

void mm_offer_rig_names(const mm_completer *c, const mm_call_site *site) {
    const mm_symbol *meant = mesh_meant(c, site);
    for (size_t i = 0; i < c->assembly->symbols.count; i++) {
        const mm_symbol *symbol = c->assembly->symbols.items[i];
        if (meant ? symbol == meant : is_model(symbol)) {
            offer_names_of(c, symbol, part_wanted(site));
        }
    }
}

/* Adding completions; and those that go inside a string, which are no names of the program. */
#include "grammar/editor/completer.h"
#include "grammar/syntax/syntax.h"
#include "vm/base/text.h"
#include "vm/world/keys.h"

void mm_offer(const mm_completer *c, const char *label, mm_word_class word_class,
              const char *detail, const char *help) {
    mm_append(c->assembly, &c->question->analysis->completions.list,
              (mm_completion){label, word_class, detail, help});
}

void mm_offer_words(const mm_completer *c, const char *words, mm_word_class word_class) {
    for (size_t size; *words != '\0'; words += size + 1) {
        size = strcspn(words, " ");
        mm_buffer_append(mm_phrase_start(c->assembly), words, size);
        mm_offer(c, mm_answer_phrase(c->question), word_class, "", "");
    }
}

void mm_offer_keys(const mm_completer *c, const char *quote) {
    for (mm_key key = 0; key < MM_KEY_COUNT; key++) {
        mm_buffer_printf(mm_phrase_start(c->assembly), "%s%s%s", quote, mm_key_name(key), quote);
        mm_offer(c, mm_answer_phrase(c->question), MM_WORD_KEY, "", "");
    }
}

char mm_operand_letter(const mm_completer *c, const mm_call_site *site) {
    if (site->op == MM_NO_OPCODE || c->assembly->vocabulary.next_shape[site->op] != MM_NO_OPCODE ||
        mm_opcode_describe(site->op)->immediate != MM_IMMEDIATE_NONE || site->op == MM_OP_SELECT ||
        site->operand >= mm_opcode_letter_count(site->op)) {
        return 'v';
    }
    return mm_opcode_letter(site->op, site->operand);
}

typedef struct folder_search {
    mm_buffer *names; /* each followed by a NUL */
    const char *endings;
} folder_search;

/* A name with no dot is taken for a folder's. */
static void gather_entry(const char *name, size_t size, void *state) {
    const folder_search *search = state;
    size_t stem = size;
    while (stem > 0 && name[stem - 1] != '.') {
        stem--;
    }
    bool is_wanted = stem == 0;
    for (const char *ending = search->endings; *ending != '\0'; ending += strlen(ending) + 1) {
        is_wanted |= stem > 1 && mm_text_is_word(name + stem, size - stem, ending);
    }
    if (is_wanted && !memchr(name, '"', size)) {
        mm_buffer_append(search->names, name, size);
        mm_buffer_append_char(search->names, '\0');
    }
}

/* `endings` has a NUL after each. `typed` is the folder's part of the string. */
static void offer_files(const mm_completer *c, const char *typed, const char *endings) {
    const mm_assembly_options *options = &c->assembly->options;
    const char *naming_file = c->assembly->program->sources.items[c->question->source].path;
    char *folder = mm_files_resolve(options->files, naming_file, typed);
    mm_need(c->assembly, folder != NULL);
    folder_search search = {mm_phrase_start(c->assembly), endings};
    if (!options->refuses_files) {
        mm_files_list(options->files, folder, gather_entry, &search);
    }
    free(folder);
    const size_t size = search.names->size;
    const char *names = mm_answer_phrase(c->question);
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        const char *earlier = names;
        while (strcmp(earlier, name) != 0) {
            earlier += strlen(earlier) + 1;
        }
        if (earlier == name) {
            mm_buffer_printf(mm_phrase_start(c->assembly), "%s%s", typed, name);
            mm_offer(c, mm_answer_phrase(c->question), MM_WORD_FILE, "", "");
        }
    }
}

static void offer_library(const mm_completer *c) {
    for (const mm_embedded *file = mm_std_files; file->name; file++) {
        mm_buffer_printf(mm_phrase_start(c->assembly), MM_STD_FOLDER "%s", file->name);
        const char *path = mm_answer_phrase(c->question);
        const char *summary = file->bytes + strspn(file->bytes, "# ");
        mm_buffer_append(mm_phrase_start(c->assembly), summary, strcspn(summary, ".\n"));
        mm_offer(c, path, MM_WORD_FILE, "", mm_answer_phrase(c->question));
    }
}

void mm_offer_in_string(const mm_completer *c, const char *start) {
    size_t size = (size_t)(c->question->at - start);
    while (size > 0 && start[size - 1] != '/' && start[size - 1] != '\\') {
        size--;
    }
    mm_buffer_append(mm_phrase_start(c->assembly), start, size);
    const char *folder = mm_answer_phrase(c->question);
    const mm_call_site site = mm_find_call_site(c->question);
    const char letter = mm_operand_letter(c, &site);
    const int kind = c->head->kind;
    if (site.op == MM_OP_KEY || site.op == MM_OP_PRESSED) {
        mm_offer_keys(c, "");
    } else if (letter == 'b' || site.name->kind == MM_TOKEN_MOVE_BONE) {
        mm_offer_rig_names(c, &site);
    } else if (kind == MM_TOKEN_INCLUDE) {
        if (size == 0 || strcmp(folder, MM_STD_FOLDER) == 0) {
            offer_library(c);
        }
        offer_files(c, folder, "mm\0");
    } else if (kind == MM_TOKEN_MESH && c->previous->kind == ',') {
        mm_offer_words(c, "culled ", MM_WORD_KEYWORD);
    } else if (kind == MM_TOKEN_CLIP) {
        offer_files(c, folder, c->previous == c->head + 4 ? "bvh\0gltf\0glb\0fbx\0dae\0" : "");
    } else if (kind == MM_TOKEN_TEXTURE || letter == 't') {
        offer_files(c, folder, "png\0jpg\0jpeg\0bmp\0tga\0webp\0");
    } else if (kind == MM_TOKEN_MESH || letter == 'm') {
        offer_files(c, folder, "obj\0gltf\0glb\0stl\0ply\0dae\0fbx\0");
    }
}

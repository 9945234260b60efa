/* One run of the assembler: what its stages share, and how they take memory and report.
 *
 * When memory runs out, or errors are too many, the run is abandoned by a longjmp. So no stage
 * checks an allocation, and none keeps memory that the assembly could not free: it is in an arena,
 * in this struct, or given to mm_defer(). Code that the VM calls must not abandon the run. */
#ifndef MM_TREE_ASSEMBLY_H
#define MM_TREE_ASSEMBLY_H

#include "grammar/tree/options.h"
#include "grammar/tree/text_file.h"
#include "vm/geometry/mesh.h"

#include <setjmp.h>

/* An error or warning with its notes: a stretch of the report's records. */
typedef struct mm_message_group {
    mm_place place;
    mm_severity severity;
    size_t first;
    size_t count;
} mm_message_group;

typedef struct mm_deferred {
    void (*release)(void *state);
    void *state;
    struct mm_deferred *next;
} mm_deferred;

typedef MM_ARRAY(mm_symbol *) mm_symbols;

typedef struct mm_assembly {
    mm_assembly_options options;
    mm_limits limits;
    mm_program *program;
    /* The run keeps its tokens, goes on after any number of errors, and decodes no asset. */
    bool is_for_editor;

    jmp_buf *escape; /* of the innermost mm_attempt() */
    bool lacks_memory;
    bool is_interrupted;
    bool drops_notes;   /* the last message was left out */
    bool lacks_include; /* so an unknown name proves nothing */
    bool has_late_uses; /* folding has found which variable an eval names */
    mm_arena arena;
    mm_deferred *deferred;

    mm_report report;
    MM_ARRAY(mm_message_group) groups;
    mm_buffer phrase; /* for any stage to compose a part of a message in */

    mm_vocabulary vocabulary;
    MM_ARRAY(mm_text_file) files;
    mm_names includes; /* by the place of a file's name, the index of that source */

    mm_symbols symbols; /* in the order of the text, after the top level's instructions */
    mm_symbols order;   /* the same, each after those that it uses */
    mm_symbols variables;
    mm_symbols states;
    mm_symbols kinds;
    mm_symbols shots;
    MM_ARRAY(const mm_node *) reaches;
    MM_ARRAY(const mm_node *) elements; /* of every const array: the program's first constants */
    const mm_symbol *duration;

    mm_names strings;
    mm_asset_budget budget;
    mm_names named_textures; /* the assets that string literals declare, by their paths */
    mm_names named_meshes;
} mm_assembly;

static inline bool mm_is_in_std(const mm_assembly *assembly, mm_place place) {
    return assembly->files.items[place.source].is_std;
}

/* What a word means in the text at `place`: the program's own symbol, else that of std/. */
static inline mm_symbol *mm_find_symbol(const mm_assembly *assembly, const mm_word *word,
                                        mm_place place, mm_namespace space) {
    mm_symbol *symbol = word->symbols[space];
    const bool is_hidden =
        symbol && mm_is_in_std(assembly, place) && !mm_is_in_std(assembly, symbol->place);
    return is_hidden ? symbol->hidden : symbol;
}

/* For an editor, keeps what the name at that place stands for. */
void mm_keep_meaning(mm_assembly *assembly, mm_place place, mm_meaning meaning);

typedef void mm_assembly_stage(mm_assembly *assembly, void *state);

/* Runs a stage, which may attempt others. False if it is abandoned. */
bool mm_attempt(mm_assembly *assembly, mm_assembly_stage *stage, void *state);

/* ---- Memory ---- */

_Noreturn void mm_abandon(mm_assembly *assembly);
_Noreturn void mm_abandon_for_memory(mm_assembly *assembly);

/* The caller's progress, wrapped for the VM or an importer, which must not abandon the run. After
 * such code has run, and now and then in any long stage, call mm_check_progress(). */
mm_progress mm_assembly_progress(mm_assembly *assembly);

/* Abandons the run if the caller cancels it, or has done so. */
void mm_check_progress(mm_assembly *assembly);

static inline void mm_need(mm_assembly *assembly, bool allocated) {
    if (!allocated) {
        mm_abandon_for_memory(assembly);
    }
}

#define mm_append(assembly, array, ...) mm_need(assembly, mm_array_push(array, __VA_ARGS__))

/* Zeroed items that last for the run, or for as long as the program. */
void *mm_allocate(mm_assembly *assembly, size_t count, size_t item_size);
void *mm_allocate_in_program(mm_assembly *assembly, size_t count, size_t item_size);

/* A copy that lasts as long as the program. */
const char *mm_keep_text(mm_assembly *assembly, const char *text);

/* The handle of that text among the program's strings, to which it is added if need be. */
mm_value mm_string_value(mm_assembly *assembly, const char *text);

/* The zeroed state of a stage, which `release` is given when the run ends, in whatever way. */
void *mm_defer(mm_assembly *assembly, size_t size, void (*release)(void *state));

static inline mm_node *mm_node_new(mm_assembly *assembly, mm_node_type type, mm_place place) {
    mm_node *node = mm_arena_take(&assembly->arena, sizeof *node);
    if (!node) {
        mm_abandon_for_memory(assembly);
    }
    *node = (mm_node){.type = type, .place = place, .operands = NULL, .word = NULL};
    return node;
}

/* Starts a run, in a struct that must not move. If memory runs out, `lacks_memory` is set. */
void mm_assembly_start(mm_assembly *assembly, const mm_assembly_options *options);

/* Frees all but the struct itself. Set `program` to NULL first to keep it. */
void mm_assembly_release(mm_assembly *assembly);

/* ---- Messages ---- */

/* A place gets one error and one warning at most. */
void mm_error_at(mm_assembly *assembly, mm_place place, const char *format, ...) MM_PRINTF(3);
void mm_warning_at(mm_assembly *assembly, mm_place place, const char *format, ...) MM_PRINTF(3);

/* Adds to the last error or warning. */
void mm_note_at(mm_assembly *assembly, mm_place place, const char *format, ...) MM_PRINTF(3);

/* Offers text in place of the token that the last error or warning points at. */
void mm_offer_fix(mm_assembly *assembly, const char *format, ...) MM_PRINTF(2);

/* Comes before other code, such as an importer, writes to `report` about that place. */
mm_location mm_message_start(mm_assembly *assembly, mm_place place);

void mm_forget_messages(mm_assembly *assembly);

/* Whether errors are so many that no more are shown. */
bool mm_has_too_many_errors(const mm_assembly *assembly);

/* A source's file, with its `lines` filled. */
const mm_text_file *mm_find_lines(mm_assembly *assembly, uint32_t source);

/* The text from a place to the end of its file. */
const char *mm_text_at(mm_assembly *assembly, mm_place place);

/* Empties the shared buffer, and gives it. */
mm_buffer *mm_phrase_start(mm_assembly *assembly);
const char *mm_phrase_text(mm_assembly *assembly);

/* Appends the messages to `out`, in the order of the text. False if memory has run out, now or
 * before; or, with no message, if the run was interrupted. */
bool mm_messages_deliver(mm_assembly *assembly, mm_report *out);

static inline bool mm_has_errors(const mm_assembly *assembly) {
    return assembly->report.errors > 0;
}

static inline const char *mm_plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif

/* What an editor needs to know of a program, finished or not. The language server and the browser's
 * editor both ask here.
 *
 * An analysis is a run of the assembler that keeps its tokens, and that neither decodes assets nor
 * bakes meshes. It describes the files as they were when it was made: after an edit, make another.
 *
 * Each question gives NULL only when memory runs out. The analysis owns the answer, and its
 * strings, until the next question. A path may be the main file's, or that of one it includes; for
 * any other the answer is empty. */
#ifndef MM_EDITOR_ANALYSIS_H
#define MM_EDITOR_ANALYSIS_H

#include "grammar/tree/options.h"

/* Both count from 0, and `character` counts UTF-16 units, as JavaScript and language servers do. */
typedef struct mm_text_position {
    uint32_t line;
    uint32_t character;
} mm_text_position;

typedef struct mm_text_range {
    mm_text_position start;
    mm_text_position end; /* just past its last character */
} mm_text_range;

/* How many of those units some UTF-8 takes. */
size_t mm_utf16_size(const char *text, size_t size);

typedef struct mm_file_range {
    const char *path; /* as messages name it; for the library, "std/NAME.mm" */
    bool is_std;
    mm_text_range range;
} mm_file_range;

typedef struct mm_analysis mm_analysis;

/* Reads the file at `path`, and its includes, from `options->files`, which must outlive the result.
 * The caller owns that. NULL only when memory runs out. */
mm_analysis *mm_analyse(const char *path, const mm_assembly_options *options);
void mm_analysis_free(mm_analysis *analysis);

/* Whether that is the main file, or one that it includes. */
bool mm_analysis_has_file(mm_analysis *analysis, const char *path);

/* The text of a file of the library, such as "std/moves.mm", which lasts for ever; or NULL. */
const char *mm_std_text(const char *path);

/* ---- Errors and warnings ---- */

typedef struct mm_diagnostic {
    mm_severity severity; /* a note belongs to the error or warning before it */
    mm_file_range where;
    const char *text;
    const char *fix; /* a quick fix: the text to put in place of that range; or NULL */
} mm_diagnostic;

typedef MM_ARRAY(mm_diagnostic) mm_diagnostics;

/* Those of every file. Unlike other answers, they last as long as the analysis, and are never NULL.
 */
const mm_diagnostics *mm_analysis_diagnostics(const mm_analysis *analysis);

/* ---- Writing ---- */

typedef enum mm_word_class {
    MM_WORD_KEYWORD,
    MM_WORD_INSTRUCTION,
    MM_WORD_FUNCTION,
    MM_WORD_CONSTANT,
    MM_WORD_VARIABLE,
    MM_WORD_LOCAL,
    MM_WORD_FIELD,
    MM_WORD_ACTOR,
    MM_WORD_HANDLER,
    MM_WORD_ASSET,
    MM_WORD_KEY,
    MM_WORD_FILE
} mm_word_class;

typedef struct mm_completion {
    const char *label; /* and the text to insert */
    mm_word_class word_class;
    const char *detail; /* its form, as in "drawSphere R"; may be "" */
    const char *help;   /* plain text; may be "" */
} mm_completion;

typedef struct mm_completions {
    mm_text_range replaced; /* what has been typed of the word */
    MM_ARRAY(mm_completion) list;
} mm_completions;

/* All that may be written there, nearest scope first. The editor filters it by what is typed. */
const mm_completions *mm_analysis_complete(mm_analysis *analysis, const char *path,
                                           mm_text_position at);

/* A stretch of a signature's label, in UTF-16 units. */
typedef struct mm_label_span {
    uint32_t start;
    uint32_t end;
} mm_label_span;

typedef struct mm_signature {
    const char *label;
    const char *help;
    const mm_label_span *operands;
    size_t operand_count;
    size_t active_operand; /* the one being typed; `operand_count` if there are too many */
} mm_signature;

typedef struct mm_signatures {
    MM_ARRAY(mm_signature) list; /* one for each shape of the word; empty outside a call */
    size_t active;
} mm_signatures;

const mm_signatures *mm_analysis_signatures(mm_analysis *analysis, const char *path,
                                            mm_text_position at);

/* ---- Reading ---- */

/* All is plain text, with a line end between lines. All three are "" if there is nothing to say. */
typedef struct mm_hover {
    mm_text_range range;
    const char *code;  /* the word's forms, or its declaration */
    const char *help;  /* from the opcode table, or the comment at its declaration */
    const char *facts; /* of the line: its depth in the stack, its origin, its lanes */
} mm_hover;

/* The first hover over a line that draws, moves or repeats runs the program at time 0, briefly. */
const mm_hover *mm_analysis_hover(mm_analysis *analysis, const char *path, mm_text_position at);

typedef MM_ARRAY(mm_file_range) mm_file_ranges;

/* Where the name there is declared: a field may have several places. On an `include`, that file. */
const mm_file_ranges *mm_analysis_definitions(mm_analysis *analysis, const char *path,
                                              mm_text_position at);

/* Every use of the name there, in the order of the text. */
const mm_file_ranges *mm_analysis_references(mm_analysis *analysis, const char *path,
                                             mm_text_position at, bool with_declarations);

typedef struct mm_rename {
    const char *refusal;   /* why it cannot be done, or NULL */
    mm_text_range range;   /* of the name there */
    mm_file_ranges places; /* each is to be replaced by the new name */
} mm_rename;

/* With a NULL `new_name`, it only asks whether the name there can be changed. */
const mm_rename *mm_analysis_rename(mm_analysis *analysis, const char *path, mm_text_position at,
                                    const char *new_name);

/* ---- A whole file ---- */

typedef struct mm_outline_entry {
    const char *name;
    const char *detail; /* the word that declares it */
    mm_word_class word_class;
    bool is_member; /* of the last entry that is not: an actor's field or handler */
    mm_text_range range;
    mm_text_range name_range;
} mm_outline_entry;

typedef MM_ARRAY(mm_outline_entry) mm_outline;

const mm_outline *mm_analysis_outline(mm_analysis *analysis, const char *path);

/* Folding hides the lines after `first_line`, through `last_line`. An `end` or `pop` stays. */
typedef struct mm_fold_range {
    uint32_t first_line;
    uint32_t last_line;
    bool is_comment;
} mm_fold_range;

typedef MM_ARRAY(mm_fold_range) mm_fold_ranges;

const mm_fold_ranges *mm_analysis_folds(mm_analysis *analysis, const char *path);

/* Operands that spell out a colour: of `color`, `sky` or `fog`, or of a def that passes them on. */
typedef struct mm_swatch {
    mm_text_range range;
    double rgba[4];
    bool takes_alpha;
    bool is_packed; /* its commas have no spaces */
} mm_swatch;

typedef MM_ARRAY(mm_swatch) mm_swatches;

const mm_swatches *mm_analysis_swatches(mm_analysis *analysis, const char *path);

/* Appends the text for a swatch's range, once its `rgba` has been changed. */
void mm_swatch_spell(const mm_swatch *swatch, mm_buffer *out);

#endif

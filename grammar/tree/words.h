/* Every name in the text is interned once, as a word that knows all it can mean. */
#ifndef MM_TREE_WORDS_H
#define MM_TREE_WORDS_H

#include "vm/program/program.h"

/* X(id, spelling, the form of its line) for each word that starts a statement. A new one goes at
 * the end: see mm_keyword_is_reserved(). */
#define MM_STATEMENT_WORDS(X)                                                                      \
    X(CONST, "const", "const NAME = VALUE")                                                        \
    X(VAR, "var", "var NAME = VALUE")                                                              \
    X(PARAM, "param", "param NAME = DEFAULT, MIN, MAX")                                            \
    X(TRACK, "track", "track NAME [linear|step|smooth] [loop] [every SECONDS]")                    \
    X(DURATION, "duration", "duration SECONDS")                                                    \
    X(INCLUDE, "include", "include \"FILE\"")                                                      \
    X(TEXTURE, "texture", "texture NAME = \"FILE\"")                                               \
    X(MESH, "mesh", "mesh NAME = \"FILE\"")                                                        \
    X(TERRAIN, "terrain", "terrain NAME = FUNC, SIZE, CELLS")                                      \
    X(DEF, "def", "def NAME A, B")                                                                 \
    X(FUNC, "func", "func NAME(A, B) = VALUE")                                                     \
    X(LET, "let", "let NAME = VALUE")                                                              \
    X(IF, "if", "if CONDITION")                                                                    \
    X(ELSE, "else", "else if CONDITION, or else alone")                                            \
    X(REPEAT, "repeat", "repeat COUNT [as NAME]")                                                  \
    X(EACH, "each", "each KIND as NAME")                                                           \
    X(END, "end", "end")                                                                           \
    X(ACTOR, "actor", "actor KIND A, B")                                                           \
    X(STATE, "state", "state NAME = VALUE")                                                        \
    X(ON, "on", "on start, on tick, on draw or on collide")                                        \
    X(SET, "set", "set NAME = VALUE")                                                              \
    X(SPAWN, "spawn", "spawn KIND A, B")                                                           \
    X(BODY, "body", "body RADIUS[, MASS[, DRAG]]")                                                 \
    X(SURFACE, "surface", "surface COLUMNS, ROWS as U, V")                                         \
    X(CURVE, "curve", "curve STEPS, RADIUS[, JOINT] as U")                                         \
    X(REACH, "reach", "reach JOINT, X,Y,Z")                                                        \
    X(MOVE_BONE, "moveBone", "moveBone BONE")                                                      \
    X(SHOT, "shot", "shot SECONDS [as K]")                                                         \
    X(CLIP, "clip", "clip NAME = MESH, \"FILE\"[, \"CLIP\"][, \"FROM=TO\"...]")

typedef enum mm_keyword {
#define X(id, spelling, form) MM_KEYWORD_##id,
    MM_STATEMENT_WORDS(X)
#undef X
    MM_NO_KEYWORD
} mm_keyword;

/* Whether no def may have that name. The words from `body` on yield instead to a program's own def
 * of exactly their spelling, so that adding one breaks no program. */
static inline bool mm_keyword_is_reserved(mm_keyword keyword) {
    return keyword < MM_KEYWORD_BODY;
}

typedef enum mm_namespace {
    MM_INSTRUCTIONS,
    MM_FUNCTIONS,
    MM_VALUES,
    MM_KINDS,
    MM_NAMESPACE_COUNT
} mm_namespace;

#define MM_NO_OPCODE MM_OPCODE_COUNT

/* What the language itself means by a word, in any letter case. */
typedef struct mm_builtin {
    const char *spelling;
    mm_keyword keyword;
    mm_opcode opcodes[MM_NAMESPACE_COUNT]; /* the first row of that name, or MM_NO_OPCODE */
    const mm_value *constant;              /* or NULL */
    mm_field field;                        /* or MM_FIELD_OWN */
} mm_builtin;

typedef struct mm_word {
    const char *text;
    const mm_builtin *builtin; /* never NULL */
    struct mm_symbol *symbols[MM_NAMESPACE_COUNT];
    struct mm_local *local;            /* in scope now */
    const struct mm_local *last_local; /* in scope or not, for messages */
    const struct mm_symbol *owner;     /* the actor last looked into that has it as a field */
    uint32_t slot;                     /* where that actor keeps it */
    uint32_t field;                    /* its number as a field of any actor, or MM_NO_INDEX */
    bool doubtful;                     /* a line with a syntax error may have declared it */
    bool is_defined;                   /* some file has a def of this name */
    bool is_own_def;                   /* and that file is not in std/ */
} mm_word;

/* A zeroed one is ready for mm_vocabulary_start(). */
typedef struct mm_vocabulary {
    mm_arena arena;
    MM_ARRAY(mm_word *) words;
    mm_names word_index;
    MM_ARRAY(mm_builtin *) builtins;
    mm_names builtin_index;                /* by their spelling in lower case */
    mm_builtin nothing;                    /* the meaning of any other word */
    mm_opcode next_shape[MM_OPCODE_COUNT]; /* the next row of the same name, or MM_NO_OPCODE */
} mm_vocabulary;

/* False, or NULL, when memory runs out. */
bool mm_vocabulary_start(mm_vocabulary *vocabulary);
mm_word *mm_vocabulary_word(mm_vocabulary *vocabulary, const char *text, size_t size);

void mm_vocabulary_free(mm_vocabulary *vocabulary);

/* Whether the language gives the word a meaning in that namespace. */
bool mm_builtin_is_in(const mm_builtin *builtin, mm_namespace space);

/* Whether any shape of a word, from that row on, starts with an axis. */
bool mm_takes_axis(const mm_vocabulary *vocabulary, mm_opcode op);

/* In any letter case. */
bool mm_word_is(const mm_word *word, const char *spelling);

const char *mm_keyword_spelling(mm_keyword keyword);
const char *mm_keyword_form(mm_keyword keyword);

#endif

/* What the parts of completion share. */
#ifndef MM_EDITOR_COMPLETER_H
#define MM_EDITOR_COMPLETER_H

#include "grammar/editor/call_site.h"

typedef struct mm_completer {
    const mm_question *question;
    mm_assembly *assembly;
    const mm_token *head;     /* of the statement; NULL if the word at the cursor starts one */
    const mm_token *previous; /* the token before that word, likewise */
    unsigned places;          /* see mm_places_at(): a word must be allowed in them all */
    mm_kinds kinds;           /* that the value may have */
    bool *is_offered;         /* for each of the vocabulary's words */
} mm_completer;

/* ---- offers.c ---- */

void mm_offer(const mm_completer *c, const char *label, mm_word_class word_class,
              const char *detail, const char *help);

/* `words` has a space after each. */
void mm_offer_words(const mm_completer *c, const char *words, mm_word_class word_class);
void mm_offer_keys(const mm_completer *c, const char *quote);

/* The letter of the opcode table for the operand at the cursor, where one shape decides that. */
char mm_operand_letter(const mm_completer *c, const mm_call_site *site);

/* Keys, files or a rig's names, for a string whose text begins at `start`. */
void mm_offer_in_string(const mm_completer *c, const char *start);

/* ---- rig_offers.c ---- */

/* For an operand with the letter `b`: the names of the mesh's bones, clips or morph targets. */
void mm_offer_rig_names(const mm_completer *c, const mm_call_site *site);

/* ---- places.c ---- */

/* A bit of mm_places for each place where the code at the cursor runs; and that of
 * MM_OUTSIDE_MESH_BLOCK, if it is known to be so. */
unsigned mm_places_at(const mm_question *question);

#endif

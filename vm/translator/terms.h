/* Joins a product and a sum into a term, a*b + c. Each is still rounded by itself, so no bit
 * changes. */
#ifndef MM_TRANSLATOR_TERMS_H
#define MM_TRANSLATOR_TERMS_H

#include "vm/translator/draft.h"

/* Makes a sum take over a product, or a sine or cosine a term. The draft has room for the inputs.
 */
void mm_fuse_formula(mm_draft *draft, mm_draft_op *op);

/* Describes one of `user`'s inputs as an amount, and gives the operand of that. It drops the op
 * that worked the input out, if the amount can do its work. */
mm_input mm_fuse_amount(const mm_draft *draft, mm_draft_op *user, mm_input input, mm_amount *out);

#endif

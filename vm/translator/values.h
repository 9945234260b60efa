/* Adding ops to a draft, so that a value is worked out as seldom as it can be. The caller has made
 * room for one more op and its inputs. */
#ifndef MM_TRANSLATOR_VALUES_H
#define MM_TRANSLATOR_VALUES_H

#include "vm/translator/draft.h"

/* Whether every one of them is proved to be a number. */
bool mm_draft_are_numbers(const mm_draft *draft, const mm_input *inputs, size_t count);

/* Adds an op at the end, with the inputs that are on top of the stack, which it takes off. */
mm_draft_op *mm_draft_add(mm_draft *draft, const mm_op *op, size_t input_count);

void mm_draft_push_result(mm_draft *draft, mm_draft_op *op, bool is_number);

/* These three push an op's result in place of its inputs. */

/* Only if the inputs are constants that it can work on now. */
bool mm_draft_fold(mm_draft *draft, const mm_op *op);

/* Only if the same op, with the same inputs, is sure to have run already. */
bool mm_draft_share(mm_draft *draft, const mm_op *op);

/* For a formula or the time. It goes outside any loops that cannot change its result. */
void mm_draft_add_formula(mm_draft *draft, const mm_op *op);

#endif

/* A last line that shows whether a text file is still as we wrote it, and so may be written over
 * with no loss. It is a # comment, which holds a checksum of all before it. */
#ifndef MM_FORMATS_FILES_STAMP_H
#define MM_FORMATS_FILES_STAMP_H

#include "vm/base/buffer.h"

void mm_stamp(mm_buffer *text);

/* False for a file that has been edited, or never had a stamp. */
bool mm_stamp_holds(const mm_buffer *text);

#endif

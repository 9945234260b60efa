/* Where in the program each draw and joint of a frame came from. The same calls and rounds of loops
 * give the same call path in every frame, which is how a shape is followed through time. */
#ifndef MM_FORMATS_EXPORT_DRAW_IDS_H
#define MM_FORMATS_EXPORT_DRAW_IDS_H

#include "vm/interpreter/interpreter.h"

#include <motionmachine/world.h>

typedef struct mm_draw_id {
    size_t call_path; /* its offset in `call_paths` */
    size_t call_path_size;
    const mm_joint *joint; /* the current one, or NULL */
} mm_draw_id;

typedef MM_ARRAY(mm_draw_id) mm_draw_id_list;

/* Zeroed, it has seen nothing. */
typedef struct mm_draw_ids {
    mm_draw_id_list draws; /* in program order, as are the joints */
    mm_draw_id_list joints;
    mm_buffer call_paths;
    MM_ARRAY(mm_path_entry) path;
    bool failed;
} mm_draw_ids;

/* mm_world_draw(), with a draw id for each draw and joint. */
const mm_frame *mm_draw_ids_draw(mm_draw_ids *draw_ids, mm_world *world, double time,
                                 mm_report *report);

void mm_draw_ids_free(mm_draw_ids *draw_ids);

#endif

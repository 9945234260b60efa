/* Where in the program each draw and joint of a frame came from. The same calls and rounds of loops
 * give the same trail in every frame, which is how a shape is followed through time. */
#ifndef MM_FORMATS_EXPORT_DRAW_IDS_H
#define MM_FORMATS_EXPORT_DRAW_IDS_H

#include "vm/interpreter/interpreter.h"

#include <motionmachine/world.h>

typedef struct mm_sighting {
    size_t trail; /* its offset in `trails` */
    size_t trail_size;
    const mm_joint *joint; /* the current one, or NULL */
} mm_sighting;

typedef MM_ARRAY(mm_sighting) mm_sighting_list;

/* Zeroed, it has seen nothing. */
typedef struct mm_sightings {
    mm_sighting_list draws; /* in program order, as are the joints */
    mm_sighting_list joints;
    mm_buffer trails;
    MM_ARRAY(mm_path_entry) path;
    bool failed;
} mm_sightings;

/* mm_world_draw(), with a sighting for each draw and joint. */
const mm_frame *mm_sightings_draw(mm_sightings *sightings, mm_world *world, double time,
                                  mm_report *report);

void mm_sightings_free(mm_sightings *sightings);

#endif

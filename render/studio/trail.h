/* The chosen joint, and its path over the timeline's span. A clone of the world draws the other
 * times a few at a go, so the window stays lively, and the world shown is left alone. */
#ifndef MM_RENDER_STUDIO_TRAIL_H
#define MM_RENDER_STUDIO_TRAIL_H

#include "render/studio/session.h"
#include "render/studio/timeline.h"

enum {
    MM_TRAIL_MOST_POINTS = 1201
};

typedef enum mm_point_state {
    MM_POINT_UNKNOWN,
    MM_POINT_ABSENT, /* the frame there has no such joint */
    MM_POINT_FOUND
} mm_point_state;

typedef struct mm_trail_point {
    mm_point_state state;
    mm_vector place;
} mm_trail_point;

/* A zeroed one has no joint. */
typedef struct mm_trail {
    /* These tell the joint in any frame, and after a reload. */
    bool is_chosen;
    mm_buffer name;
    uint64_t actor;
    size_t namesakes; /* joints before it with that name and actor */

    mm_time_span span;
    size_t count; /* points, evenly from the span's start to its end */
    mm_trail_point points[MM_TRAIL_MOST_POINTS];

    mm_world *preview; /* NULL when there is nothing more to find */
    size_t next;
    double horizon; /* the preview world goes no further: a game's future is not yet played */
    uint64_t revision;
} mm_trail;

void mm_trail_choose(mm_trail *trail, const mm_frame *frame, size_t joint);
void mm_trail_clear(mm_trail *trail);

/* The chosen joint in a frame, or NULL. */
const mm_joint *mm_trail_joint(const mm_trail *trail, const mm_frame *frame);

/* Works on the path for a moment. True if it has changed. */
bool mm_trail_update(mm_trail *trail, const mm_session *session, const mm_timeline *timeline);

/* The preview world runs the session's program, so call this before a reload. */
void mm_trail_free_preview(mm_trail *trail);

double mm_trail_time(const mm_trail *trail, size_t point);

#endif

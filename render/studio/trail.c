#include "render/studio/trail.h"

#include <math.h>
#include <string.h>
#include <time.h>

static const clock_t MOMENT = CLOCKS_PER_SEC / 100;

static bool is_namesake(const mm_trail *trail, const mm_joint *joint) {
    return joint->actor == trail->actor && strcmp(joint->name, mm_buffer_text(&trail->name)) == 0;
}

void mm_trail_free_preview(mm_trail *trail) {
    mm_world_free(trail->preview);
    trail->preview = NULL;
    trail->revision = UINT64_MAX;
}

void mm_trail_clear(mm_trail *trail) {
    mm_world_free(trail->preview);
    mm_buffer_free(&trail->name);
    memset(trail, 0, sizeof *trail);
}

void mm_trail_choose(mm_trail *trail, const mm_frame *frame, size_t joint) {
    mm_trail_clear(trail);
    trail->is_chosen = true;
    trail->actor = mm_frame_joint(frame, joint)->actor;
    mm_buffer_append_text(&trail->name, mm_frame_joint(frame, joint)->name);
    for (size_t i = 0; i < joint; i++) {
        trail->namesakes += is_namesake(trail, mm_frame_joint(frame, i));
    }
}

const mm_joint *mm_trail_joint(const mm_trail *trail, const mm_frame *frame) {
    size_t passed = 0;
    for (size_t i = 0; trail->is_chosen && i < frame->joint_count; i++) {
        const mm_joint *joint = mm_frame_joint(frame, i);
        if (is_namesake(trail, joint) && passed++ == trail->namesakes) {
            return joint;
        }
    }
    return NULL;
}

double mm_trail_time(const mm_trail *trail, size_t point) {
    return mm_time_span_time(trail->span, (double)point / (double)(trail->count - 1));
}

static mm_trail_point point_in(const mm_trail *trail, const mm_frame *frame) {
    const mm_joint *joint = frame ? mm_trail_joint(trail, frame) : NULL;
    return joint ? (mm_trail_point){MM_POINT_FOUND, mm_affine_origin(&joint->matrix)}
                 : (mm_trail_point){.state = MM_POINT_ABSENT};
}

/* Over the same span, the old points stay until they are replaced, so the path does not flicker. */
static void start_preview(mm_trail *trail, const mm_session *session, mm_time_span span,
                          double horizon) {
    if (!mm_time_span_equals(trail->span, span)) {
        memset(trail->points, 0, sizeof trail->points);
    }
    trail->span = span;
    trail->count = (size_t)fmin(ceil(span.length * MM_TIMELINE_RATE) + 1, MM_TRAIL_MOST_POINTS);
    mm_world_free(trail->preview);
    trail->preview = mm_world_clone(session->world, session->program);
    trail->next = 0;
    trail->horizon = horizon;
    trail->revision = session->revision;
}

static void advance_preview(mm_trail *trail) {
    const clock_t start = clock();
    while (trail->next < trail->count && mm_trail_time(trail, trail->next) <= trail->horizon) {
        const mm_frame *frame =
            mm_world_draw(trail->preview, mm_trail_time(trail, trail->next), NULL);
        if (mm_world_was_interrupted(trail->preview)) {
            return;
        }
        trail->points[trail->next++] = point_in(trail, frame);
        if (clock() - start > MOMENT) {
            return;
        }
    }
    mm_world_free(trail->preview);
    trail->preview = NULL;
}

/* Past the horizon, the frames of a game in play draw its path. */
static void follow_game(mm_trail *trail, const mm_session *session, double reached) {
    trail->horizon = fmin(trail->horizon, reached);
    for (size_t i = trail->count - 1; mm_trail_time(trail, i) > reached; i--) {
        trail->points[i].state = MM_POINT_UNKNOWN;
    }
    const size_t now =
        (size_t)(mm_time_span_share(trail->span, session->time) * (double)(trail->count - 1));
    if (now < trail->count && mm_trail_time(trail, now) > trail->horizon) {
        trail->points[now] = point_in(trail, session->frame);
    }
}

bool mm_trail_update(mm_trail *trail, const mm_session *session, const mm_timeline *timeline) {
    if (!trail->is_chosen) {
        return false;
    }
    const double horizon = timeline->is_game ? timeline->reached : (double)INFINITY;
    const bool can_catch_up = !timeline->playing && !trail->preview && trail->horizon < horizon;
    if (trail->revision != session->revision || !mm_time_span_equals(trail->span, timeline->span) ||
        can_catch_up) {
        start_preview(trail, session, timeline->span, horizon);
    }
    if (timeline->is_game) {
        follow_game(trail, session, timeline->reached);
    }
    if (!trail->preview) {
        return false;
    }
    advance_preview(trail);
    return true;
}

/* An observer sees each instruction run, and hashes the way that led to those which draw. */
#include "vm/maths/maths.h"
#include "vm/world/inspect.h"

#include <motionmachine/tracker.h>

typedef struct tracked {
    uint64_t id;
    const mm_joint *joint; /* the current one, or NULL */
    ptrdiff_t joint_index; /* set once the frame is finished */
} tracked;

typedef MM_ARRAY(tracked) tracked_list;

struct mm_tracker {
    tracked_list draws;
    tracked_list joints;
    MM_ARRAY(mm_path_entry) path;
    bool failed;
};

mm_tracker *mm_tracker_new(void) {
    return calloc(1, sizeof(mm_tracker));
}

void mm_tracker_free(mm_tracker *tracker) {
    if (tracker) {
        free(tracker->draws.items);
        free(tracker->joints.items);
        free(tracker->path.items);
        free(tracker);
    }
}

static uint64_t hash_in(uint64_t hash, uint64_t number) {
    return mm_stir(hash + 1) ^ number;
}

/* One step may add many, since a model in a pose names all of its bones. */
static bool add_up_to(mm_tracker *tracker, tracked_list *list, size_t count, const mm_step *step) {
    if (list->count >= count) {
        return true;
    }
    const size_t depth = mm_interpreter_path(step->interpreter, NULL, 0);
    if (!mm_array_reserve(&tracker->path, depth) || !mm_array_reserve(list, count)) {
        return false;
    }
    mm_interpreter_path(step->interpreter, tracker->path.items, depth);
    uint64_t id = hash_in(step->actor, step->pc);
    for (size_t i = 0; i < depth; i++) {
        id = hash_in(hash_in(id, tracker->path.items[i].pc), tracker->path.items[i].round);
    }
    while (list->count < count) {
        id = hash_in(id, 0);
        list->items[list->count++] = (tracked){id, step->joint, -1};
    }
    return true;
}

static void observe(const mm_step *step, void *user) {
    mm_tracker *tracker = user;
    tracker->failed = tracker->failed ||
                      !add_up_to(tracker, &tracker->draws, step->draw_count, step) ||
                      !add_up_to(tracker, &tracker->joints, step->joint_count, step);
}

const mm_frame *mm_tracker_draw(mm_tracker *tracker, mm_world *world, double time,
                                mm_report *report) {
    tracker->draws.count = tracker->joints.count = 0;
    tracker->failed = false;
    const mm_tuning usual = mm_world_tuning(world);
    mm_world_tune(world, &(mm_tuning){.observer = observe, .user = tracker});
    const mm_frame *frame = mm_world_draw(world, time, report);
    mm_world_tune(world, &usual);
    if (frame && tracker->failed) {
        mm_report_no_memory(report);
        frame = NULL;
    }
    if (!frame) {
        tracker->draws.count = tracker->joints.count = 0;
        return NULL;
    }
    if (frame->joint_count > 0) {
        mm_frame_joint(frame, 0); /* this numbers the joints */
    }
    for (size_t i = 0; i < tracker->draws.count; i++) {
        tracked *draw = &tracker->draws.items[i];
        draw->joint_index = draw->joint ? (ptrdiff_t)draw->joint->index : -1;
    }
    return frame;
}

uint64_t mm_tracker_draw_id(const mm_tracker *tracker, size_t draw) {
    return draw < tracker->draws.count ? tracker->draws.items[draw].id : 0;
}

uint64_t mm_tracker_joint_id(const mm_tracker *tracker, size_t joint) {
    return joint < tracker->joints.count ? tracker->joints.items[joint].id : 0;
}

ptrdiff_t mm_tracker_draw_joint(const mm_tracker *tracker, size_t draw) {
    return draw < tracker->draws.count ? tracker->draws.items[draw].joint_index : -1;
}

#include "vm/frame/order.h"

#include <string.h>

/* Room for it is made when a frame is finished, so that reading a frame cannot fail. */
typedef struct order {
    MM_ARRAY(mm_spot) spots;
    bool known;
} order;

typedef struct mm_recording {
    mm_frame frame;
    mm_recorder main;
    MM_ARRAY(mm_recorder *) sides;
    order draws;
    order joints;
    order marks;
    unsigned passes;
} mm_recording;

mm_frame *mm_frame_new(void) {
    mm_recording *recording = calloc(1, sizeof *recording);
    if (!recording) {
        return NULL;
    }
    recording->frame.recording = recording;
    return &recording->frame;
}

static void free_recorder(mm_recorder *recorder) {
    mm_arena_free(&recorder->arena);
    free(recorder->runs.items);
    free(recorder->joints.runs.items);
    free(recorder->marks.runs.items);
}

void mm_frame_free(mm_frame *frame) {
    if (!frame) {
        return;
    }
    mm_recording *recording = frame->recording;
    free_recorder(&recording->main);
    for (size_t i = 0; i < recording->sides.count; i++) {
        free_recorder(recording->sides.items[i]);
        free(recording->sides.items[i]);
    }
    free(recording->sides.items);
    free(recording->draws.spots.items);
    free(recording->joints.spots.items);
    free(recording->marks.spots.items);
    free(frame->marks.items);
    free(recording);
}

static void forget_runs(mm_recorder *recorder) {
    recorder->runs.count = recorder->draw_count = 0;
    recorder->joints.runs.count = recorder->joints.count = 0;
    recorder->marks.runs.count = recorder->marks.count = 0;
}

static void empty(mm_recorder *recorder) {
    mm_arena_reset(&recorder->arena);
    forget_runs(recorder);
}

mm_recorder *mm_frame_start(mm_frame *frame, const mm_program *program, double time) {
    mm_recording *recording = frame->recording;
    *frame = (mm_frame){program, time, .marks = frame->marks, .recording = recording};
    frame->marks.count = 0;
    recording->passes = 0;
    empty(&recording->main);
    for (size_t i = 0; i < recording->sides.count; i++) {
        empty(recording->sides.items[i]);
    }
    return &recording->main;
}

mm_recorder *mm_frame_side_recorder(mm_frame *frame, size_t index) {
    mm_recording *recording = frame->recording;
    while (recording->sides.count <= index) {
        mm_recorder *side = calloc(1, sizeof *side);
        if (!side || !mm_array_push(&recording->sides, side)) {
            free(side);
            return NULL;
        }
    }
    return recording->sides.items[index];
}

static bool absorb_notes(mm_notes *notes, const mm_notes *side) {
    notes->count += side->count;
    return mm_array_append(&notes->runs, side->runs.items, side->runs.count);
}

bool mm_recorder_absorb(mm_recorder *recorder, mm_recorder *side) {
    recorder->draw_count += side->draw_count;
    const bool absorbed = mm_array_append(&recorder->runs, side->runs.items, side->runs.count) &&
                          absorb_notes(&recorder->joints, &side->joints) &&
                          absorb_notes(&recorder->marks, &side->marks);
    forget_runs(side);
    return absorbed;
}

mm_batch *mm_recorder_add_batch(mm_recorder *recorder, mm_batch *parent, size_t count,
                                bool has_actors) {
    mm_arena *arena = &recorder->arena;
    mm_batch *batch = mm_arena_take(arena, sizeof *batch + count * sizeof *batch->positions);
    uint8_t *parent_lanes = mm_arena_take(arena, count);
    uint64_t *actors = has_actors ? mm_arena_take(arena, count * sizeof *actors) : NULL;
    if (!batch || !parent_lanes || (has_actors && !actors)) {
        return NULL;
    }
    *batch = (mm_batch){parent, count, parent_lanes, actors, .pass = 0};
    return batch;
}

void *mm_recorder_add_notes(mm_recorder *recorder, mm_notes *notes, mm_origin origin,
                            size_t item_size) {
    const size_t count = mm_mask_count(origin.lanes);
    void *items = mm_arena_take(&recorder->arena, count * item_size);
    if (!items || !mm_array_push(&notes->runs, (mm_note_run){items, origin})) {
        return NULL;
    }
    notes->count += count;
    return items;
}

static void order_notes(mm_recording *recording, const mm_notes *notes, order *out) {
    const mm_origins origins = {&notes->runs.items->origin, sizeof(mm_note_run), notes->runs.count};
    mm_find_order(origins, &recording->passes, out->spots.items);
    out->known = true;
}

static void list_marks(mm_recording *recording) {
    mm_frame *frame = &recording->frame;
    const mm_notes *marks = &recording->main.marks;
    order_notes(recording, marks, &recording->marks);
    frame->marks.count = marks->count;
    for (size_t i = 0; i < marks->count; i++) {
        const mm_spot spot = recording->marks.spots.items[i];
        const mm_mark *mark = (const mm_mark *)marks->runs.items[spot.run].items + spot.item;
        frame->marks.items[i] = mark;
        frame->camera = mark->op == MM_OP_CAMERA ? mark : frame->camera;
        frame->sky = mark->op == MM_OP_SKY ? mark : frame->sky;
        frame->fog = mark->op == MM_OP_FOG ? mark : frame->fog;
    }
}

bool mm_frame_finish(mm_frame *frame) {
    mm_recording *recording = frame->recording;
    const mm_recorder *main = &recording->main;
    if (!mm_array_reserve(&recording->draws.spots, main->draw_count) ||
        !mm_array_reserve(&recording->joints.spots, main->joints.count) ||
        !mm_array_reserve(&recording->marks.spots, main->marks.count) ||
        !mm_array_reserve(&frame->marks, main->marks.count)) {
        return false;
    }
    recording->draws.known = recording->joints.known = false;
    frame->runs = main->runs.items;
    frame->run_count = main->runs.count;
    frame->draw_count = main->draw_count;
    frame->joint_count = main->joints.count;
    if (main->marks.count > 0) {
        list_marks(recording);
    }
    return true;
}

mm_draw mm_frame_draw(const mm_frame *frame, size_t index) {
    mm_recording *recording = frame->recording;
    if (!recording->draws.known) {
        const mm_origins origins = {&frame->runs->origin, sizeof(mm_draw_run), frame->run_count};
        mm_find_order(origins, &recording->passes, recording->draws.spots.items);
        recording->draws.known = true;
    }
    const mm_spot spot = recording->draws.spots.items[index];
    const mm_draw_run *run = &frame->runs[spot.run];
    const size_t item = spot.item;
    return (mm_draw){(mm_opcode)run->op,
                     run->pc,
                     mm_batch_actor(run->origin.batch, spot.lane),
                     &run->matrices[item],
                     &run->operands[item * run->operand_step],
                     &run->paints[item * run->paint_step]};
}

static mm_joint *joint_at(const mm_recording *recording, size_t index) {
    const mm_spot spot = recording->joints.spots.items[index];
    return (mm_joint *)recording->main.joints.runs.items[spot.run].items + spot.item;
}

const mm_joint *mm_frame_joint(const mm_frame *frame, size_t index) {
    mm_recording *recording = frame->recording;
    if (!recording->joints.known) {
        order_notes(recording, &recording->main.joints, &recording->joints);
        for (size_t i = 0; i < frame->joint_count; i++) {
            joint_at(recording, i)->index = (uint32_t)i;
        }
    }
    return joint_at(recording, index);
}

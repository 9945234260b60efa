#include "vm/frame/filing.h"
#include "vm/frame/order.h"
#include "vm/frame/runs.h"

#include <string.h>

/* Room for it is made when a frame is finished, so that reading a frame cannot fail. */
typedef struct order {
    MM_ARRAY(mm_item_index) indexes;
    bool known;
} order;

typedef struct mm_recording {
    mm_frame frame;
    mm_recorder main;
    MM_ARRAY(mm_recorder *) worker_recorders;
    MM_ARRAY(const mm_scene_command *) listed; /* holds all of the frame's lists of commands */
    order draws;
    order joints;
    order commands;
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
    free(recorder->commands.runs.items);
}

void mm_frame_free(mm_frame *frame) {
    if (!frame) {
        return;
    }
    mm_recording *recording = frame->recording;
    free_recorder(&recording->main);
    for (size_t i = 0; i < recording->worker_recorders.count; i++) {
        free_recorder(recording->worker_recorders.items[i]);
        free(recording->worker_recorders.items[i]);
    }
    free(recording->worker_recorders.items);
    free(recording->draws.indexes.items);
    free(recording->joints.indexes.items);
    free(recording->commands.indexes.items);
    free((void *)recording->listed.items);
    free(recording);
}

static void forget_runs(mm_recorder *recorder) {
    recorder->runs.count = recorder->draw_count = 0;
    recorder->joints.runs.count = recorder->joints.count = 0;
    recorder->commands.runs.count = recorder->commands.count = 0;
}

static void empty(mm_recorder *recorder) {
    mm_arena_reset(&recorder->arena);
    forget_runs(recorder);
}

mm_recorder *mm_frame_start(mm_frame *frame, const mm_program *program, double time) {
    mm_recording *recording = frame->recording;
    *frame = (mm_frame){program, time, .recording = recording};
    recording->passes = 0;
    empty(&recording->main);
    for (size_t i = 0; i < recording->worker_recorders.count; i++) {
        empty(recording->worker_recorders.items[i]);
    }
    return &recording->main;
}

mm_recorder *mm_frame_worker_recorder(mm_frame *frame, size_t index) {
    mm_recording *recording = frame->recording;
    while (recording->worker_recorders.count <= index) {
        mm_recorder *worker = calloc(1, sizeof *worker);
        if (!worker || !mm_array_push(&recording->worker_recorders, worker)) {
            free(worker);
            return NULL;
        }
    }
    return recording->worker_recorders.items[index];
}

static bool absorb_records(mm_records *records, const mm_records *worker) {
    records->count += worker->count;
    return mm_array_append(&records->runs, worker->runs.items, worker->runs.count);
}

bool mm_recorder_absorb(mm_recorder *recorder, mm_recorder *worker) {
    recorder->draw_count += worker->draw_count;
    const bool absorbed =
        mm_array_append(&recorder->runs, worker->runs.items, worker->runs.count) &&
        absorb_records(&recorder->joints, &worker->joints) &&
        absorb_records(&recorder->commands, &worker->commands);
    forget_runs(worker);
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

void *mm_recorder_add_records(mm_recorder *recorder, mm_records *records, mm_origin origin,
                              size_t item_size) {
    const size_t count = mm_mask_count(origin.lanes);
    void *items = mm_arena_take(&recorder->arena, count * item_size);
    if (!items || !mm_array_push(&records->runs, (mm_record_run){items, origin})) {
        return NULL;
    }
    records->count += count;
    return items;
}

static void order_records(mm_recording *recording, const mm_records *records, order *out) {
    const mm_origins origins = {&records->runs.items->origin, sizeof(mm_record_run),
                                records->runs.count};
    mm_find_order(origins, &recording->passes, out->indexes.items);
    out->known = true;
}

static void list_commands(mm_recording *recording) {
    mm_frame *frame = &recording->frame;
    const mm_records *commands = &recording->main.commands;
    order_records(recording, commands, &recording->commands);
    frame->commands = (mm_scene_command_list){recording->listed.items, commands->count};
    for (size_t i = 0; i < commands->count; i++) {
        const mm_item_index place = recording->commands.indexes.items[i];
        const mm_scene_command *command =
            (const mm_scene_command *)commands->runs.items[place.run].items + place.item;
        frame->commands.items[i] = command;
    }
    mm_frame_file_commands(frame, recording->listed.items + commands->count);
}

bool mm_frame_finish(mm_frame *frame) {
    mm_recording *recording = frame->recording;
    const mm_recorder *main = &recording->main;
    if (!mm_array_reserve(&recording->draws.indexes, main->draw_count) ||
        !mm_array_reserve(&recording->joints.indexes, main->joints.count) ||
        !mm_array_reserve(&recording->commands.indexes, main->commands.count) ||
        !mm_array_reserve(&recording->listed, 2 * main->commands.count)) {
        return false;
    }
    recording->draws.known = recording->joints.known = false;
    frame->runs = main->runs.items;
    frame->run_count = main->runs.count;
    frame->draw_count = main->draw_count;
    frame->joint_count = main->joints.count;
    if (main->commands.count > 0) {
        list_commands(recording);
    }
    return true;
}

void mm_frame_find_order(const mm_frame *frame, mm_origins origins, mm_item_index *indexes) {
    mm_find_order(origins, &frame->recording->passes, indexes);
}

mm_draw mm_frame_draw(const mm_frame *frame, size_t index) {
    mm_recording *recording = frame->recording;
    if (!recording->draws.known) {
        const mm_origins origins = {&frame->runs->origin, sizeof(mm_draw_run), frame->run_count};
        mm_frame_find_order(frame, origins, recording->draws.indexes.items);
        recording->draws.known = true;
    }
    const mm_item_index place = recording->draws.indexes.items[index];
    const mm_draw_run *run = &frame->runs[place.run];
    mm_draw draw = mm_run_draw(run, place.item);
    draw.actor = mm_batch_actor(run->origin.batch, place.lane);
    return draw;
}

static mm_joint *joint_at(const mm_recording *recording, size_t index) {
    const mm_item_index place = recording->joints.indexes.items[index];
    return (mm_joint *)recording->main.joints.runs.items[place.run].items + place.item;
}

const mm_joint *mm_frame_joint(const mm_frame *frame, size_t index) {
    mm_recording *recording = frame->recording;
    if (!recording->joints.known) {
        order_records(recording, &recording->main.joints, &recording->joints);
        for (size_t i = 0; i < frame->joint_count; i++) {
            joint_at(recording, i)->index = (uint32_t)i;
        }
    }
    return joint_at(recording, index);
}

/* Unlike mm_affine_to_columns(), this is inline and becomes a few shuffles. */
static void write_columns(const mm_affine *restrict matrix, float *restrict out) {
    float rows[4][4] = {[3][3] = 1};
    memcpy(rows, matrix->row, sizeof matrix->row);
    for (int i = 0; i < 16; i++) {
        out[i] = rows[i % 4][i / 4];
    }
}

void mm_frame_read_joints(const mm_frame *frame, float *matrices, uint64_t *actors,
                          const char **names) {
    const mm_records *joints = &frame->recording->main.joints;
    for (size_t run = 0, done = 0; frame->joint_count > 0 && run < joints->runs.count; run++) {
        const mm_joint *joint = joints->runs.items[run].items;
        for (const size_t end = done + mm_mask_count(joints->runs.items[run].origin.lanes);
             done < end; done++, joint++) {
            if (matrices) {
                write_columns(&joint->matrix, matrices + 16 * done);
            }
            if (actors) {
                actors[done] = joint->actor;
            }
            if (names) {
                names[done] = joint->name;
            }
        }
    }
}

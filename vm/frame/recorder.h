/* Writing a frame. Each thread that draws has a recorder of its own. */
#ifndef MM_FRAME_RECORDER_H
#define MM_FRAME_RECORDER_H

#include "vm/frame/frame.h"

/* Lanes that ran together. In program order, each is a stretch of its parent's lane. */
typedef struct mm_batch {
    struct mm_batch *parent; /* NULL for one that left the top level's single lane */
    size_t count;
    uint8_t *parent_lanes;
    uint64_t *actors; /* or NULL, if they are the parent's */
    unsigned pass;    /* this and the rest belong to order.c */
    size_t positions[];
} mm_batch;

/* One instruction's joints, or scene commands, for all the lanes that ran it. */
typedef struct mm_record_run {
    void *items;
    mm_origin origin;
} mm_record_run;

typedef struct mm_records {
    MM_ARRAY(mm_record_run) runs;
    size_t count;
} mm_records;

typedef struct mm_recorder {
    mm_arena arena; /* holds whatever the runs point to */
    MM_ARRAY(mm_draw_run) runs;
    size_t draw_count;
    mm_records joints;
    mm_records commands;
} mm_recorder;

/* Empties the frame, keeping its memory, and gives its main recorder. */
mm_recorder *mm_frame_start(mm_frame *frame, const mm_program *program, double time);

/* A recorder for another thread, counted from 0. NULL when memory runs out. */
mm_recorder *mm_frame_worker_recorder(mm_frame *frame, size_t index);

/* Moves what `worker` has recorded to the end of `recorder`. False when memory runs out. */
bool mm_recorder_absorb(mm_recorder *recorder, mm_recorder *worker);

/* Makes what the main recorder holds readable. False when memory runs out. */
bool mm_frame_finish(mm_frame *frame);

/* The caller fills in the parent lanes, and the actors if it asks for them. NULL when memory runs
 * out. */
mm_batch *mm_recorder_add_batch(mm_recorder *recorder, mm_batch *parent, size_t count,
                                bool has_actors);

/* Room for an item for each of the origin's lanes. NULL when memory runs out. */
void *mm_recorder_add_records(mm_recorder *recorder, mm_records *records, mm_origin origin,
                              size_t item_size);

#endif

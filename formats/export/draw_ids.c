#include "formats/export/draw_ids.h"

#include "vm/world/inspect.h"

static bool read_path(mm_draw_ids *draw_ids, const mm_interpreter *vm) {
    const size_t count = mm_interpreter_path(vm, draw_ids->path.items, draw_ids->path.capacity);
    if (count > draw_ids->path.capacity) {
        if (!mm_array_reserve(&draw_ids->path, count)) {
            return false;
        }
        mm_interpreter_path(vm, draw_ids->path.items, count);
    }
    draw_ids->path.count = count;
    return true;
}

static bool add_draw_id(mm_draw_ids *draw_ids, mm_draw_id_list *list, const mm_step *step) {
    if (!read_path(draw_ids, step->interpreter)) {
        return false;
    }
    mm_buffer *call_paths = &draw_ids->call_paths;
    const size_t start = call_paths->size;
    mm_buffer_append(call_paths, &step->pc, sizeof step->pc);
    for (size_t i = 0; i < draw_ids->path.count; i++) {
        const mm_path_entry *entry = &draw_ids->path.items[i];
        mm_buffer_append(call_paths, &entry->pc, sizeof entry->pc);
        mm_buffer_append(call_paths, &entry->round, sizeof entry->round);
    }
    return !call_paths->failed &&
           mm_array_push(list, (mm_draw_id){start, call_paths->size - start, step->joint});
}

static void observe(const mm_step *step, void *user) {
    mm_draw_ids *draw_ids = user;
    if (!draw_ids->failed && step->draw_count > draw_ids->draws.count) {
        draw_ids->failed = !add_draw_id(draw_ids, &draw_ids->draws, step);
    }
    /* A model in a pose adds all of its bones in one step. */
    while (!draw_ids->failed && step->joint_count > draw_ids->joints.count) {
        draw_ids->failed = !add_draw_id(draw_ids, &draw_ids->joints, step);
    }
}

const mm_frame *mm_draw_ids_draw(mm_draw_ids *draw_ids, mm_world *world, double time,
                                 mm_report *report) {
    draw_ids->draws.count = 0;
    draw_ids->joints.count = 0;
    mm_buffer_clear(&draw_ids->call_paths);
    const mm_tuning usual = mm_world_tuning(world);
    mm_world_tune(world, &(mm_tuning){.observer = observe, .user = draw_ids});
    const mm_frame *frame = mm_world_draw(world, time, report);
    mm_world_tune(world, &usual);
    if (frame && draw_ids->failed) {
        mm_report_no_memory(report);
        return NULL;
    }
    return frame;
}

void mm_draw_ids_free(mm_draw_ids *draw_ids) {
    free(draw_ids->draws.items);
    free(draw_ids->joints.items);
    free(draw_ids->path.items);
    mm_buffer_free(&draw_ids->call_paths);
}

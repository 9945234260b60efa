#include "formats/export/draw_ids.h"

#include "vm/world/inspect.h"

static bool read_path(mm_sightings *sightings, const mm_interpreter *vm) {
    const size_t count = mm_interpreter_path(vm, sightings->path.items, sightings->path.capacity);
    if (count > sightings->path.capacity) {
        if (!mm_array_reserve(&sightings->path, count)) {
            return false;
        }
        mm_interpreter_path(vm, sightings->path.items, count);
    }
    sightings->path.count = count;
    return true;
}

static bool add_sighting(mm_sightings *sightings, mm_sighting_list *list, const mm_step *step) {
    if (!read_path(sightings, step->interpreter)) {
        return false;
    }
    mm_buffer *trails = &sightings->trails;
    const size_t start = trails->size;
    mm_buffer_append(trails, &step->pc, sizeof step->pc);
    for (size_t i = 0; i < sightings->path.count; i++) {
        const mm_path_entry *entry = &sightings->path.items[i];
        mm_buffer_append(trails, &entry->pc, sizeof entry->pc);
        mm_buffer_append(trails, &entry->round, sizeof entry->round);
    }
    return !trails->failed &&
           mm_array_push(list, (mm_sighting){start, trails->size - start, step->joint});
}

static void observe(const mm_step *step, void *user) {
    mm_sightings *sightings = user;
    if (!sightings->failed && step->draw_count > sightings->draws.count) {
        sightings->failed = !add_sighting(sightings, &sightings->draws, step);
    }
    if (!sightings->failed && step->joint_count > sightings->joints.count) {
        sightings->failed = !add_sighting(sightings, &sightings->joints, step);
    }
}

const mm_frame *mm_sightings_draw(mm_sightings *sightings, mm_world *world, double time,
                                  mm_report *report) {
    sightings->draws.count = 0;
    sightings->joints.count = 0;
    mm_buffer_clear(&sightings->trails);
    const mm_tuning usual = mm_world_tuning(world);
    mm_world_tune(world, &(mm_tuning){.observer = observe, .user = sightings});
    const mm_frame *frame = mm_world_draw(world, time, report);
    mm_world_tune(world, &usual);
    if (frame && sightings->failed) {
        mm_report_no_memory(report);
        return NULL;
    }
    return frame;
}

void mm_sightings_free(mm_sightings *sightings) {
    free(sightings->draws.items);
    free(sightings->joints.items);
    free(sightings->path.items);
    mm_buffer_free(&sightings->trails);
}

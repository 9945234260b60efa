#include "cli/marking/reference.h"

#include "cli/common/world.h"
#include "cli/trace/request.h"
#include "vm/base/number.h"
#include "vm/world/inspect.h"

#include <float.h>
#include <math.h>

enum {
    USUAL_TIMES = 8
};

static const double SHARE_OF_SIZE = 1e-4;

/* Where each time lies within its eighth of the duration. Evenly spaced times could all meet a
 * periodic motion in the same pose, where a wrong answer looks right. */
static const double OFFSETS[USUAL_TIMES] = {0, 0.616, 0.232, 0.856, 0.472, 0.088, 0.712, 0.328};

/* A world that prints nothing; NULL, with the cause in `report`, on a failure. */
static mm_world *open_world(const cli_reference *reference, const mm_program *program,
                            mm_report *report) {
    mm_world *world = NULL;
    if (cli_world_new(program, reference->settings, &world, report) == CLI_OK) {
        mm_world_mute(world, true);
    }
    return world;
}

/* `frame` is NULL after a failure to draw it. */
static bool take(cli_snapshot *snapshot, const mm_frame *frame, cli_criterion by,
                 mm_report *report) {
    return frame && (cli_snapshot_take(snapshot, frame, by) || mm_report_no_memory(report));
}

static bool add_time(cli_reference *reference, mm_world *world, double time, mm_report *report) {
    if (!mm_array_push(&reference->snapshots, (cli_snapshot){0})) {
        return mm_report_no_memory(report);
    }
    cli_snapshot *snapshot = &reference->snapshots.items[reference->snapshots.count - 1];
    const mm_frame *frame = mm_world_draw(world, time, report);
    reference->has_lines |= frame && mm_frame_line_count(frame) > 0;
    return take(snapshot, frame, reference->by, report);
}

/* Its size is that of its largest frame. A lone joint has none, and goes by its distance from the
 * origin; and far from there, floats are too coarse to ask for more than their last digits. */
static bool find_tolerance(cli_reference *reference, mm_report *report) {
    bool has_items = false;
    double size = 0;
    double distance = 0;
    for (size_t i = 0; i < reference->snapshots.count; i++) {
        const cli_snapshot *snapshot = &reference->snapshots.items[i];
        if (snapshot->items.count > 0) {
            const mm_bounds *bounds = &snapshot->bounds;
            has_items = true;
            size = fmax(size, mm_vector_length(mm_vector_subtract(bounds->high, bounds->low)));
            distance = fmax(distance, mm_vector_length(bounds->high));
        }
    }
    reference->tolerance =
        fmax(SHARE_OF_SIZE * (size > 0 ? size : distance), 4 * FLT_EPSILON * distance);
    return has_items ||
           mm_report_error(report, cli_program_file(reference->program),
                           "the reference %s at those times, so there is nothing to compare",
                           reference->by == CLI_BY_JOINTS ? "names no joint" : "draws no shape");
}

bool cli_reference_run(cli_reference *reference, const char *times, mm_report *report) {
    mm_world *world = open_world(reference, reference->program, report);
    bool ran = world != NULL;
    for (int i = 0; ran && !times && i < USUAL_TIMES; i++) {
        const double share = (i + OFFSETS[i]) / USUAL_TIMES;
        ran = add_time(reference, world, share * mm_program_duration(reference->program), report);
    }
    cli_times list = {.rest = times};
    for (double time = 0; ran && cli_next_time(&list, &time);) {
        ran = add_time(reference, world, time, report);
    }
    mm_world_free(world);
    if (reference->has_lines && reference->by == CLI_BY_SHAPES) {
        mm_report_warning(report, cli_program_file(reference->program),
                          "the lines of drawLine are not compared; drawRod makes one that is");
    }
    return ran && find_tolerance(reference, report);
}

void cli_reference_free(cli_reference *reference) {
    for (size_t i = 0; i < reference->snapshots.count; i++) {
        cli_snapshot_free(&reference->snapshots.items[i]);
    }
    free(reference->snapshots.items);
}

/* ---- Saying what differs ---- */

static mm_location locate(const cli_item *item) {
    const mm_program *program = item->solid.program;
    return mm_program_locate(program, program->places.items[item->pc]);
}

static void put_name(mm_buffer *out, const cli_item *item) {
    if (item->joint) {
        mm_buffer_printf(out, "joint \"%s\"", item->joint);
    } else {
        mm_buffer_append_text(out, mm_opcode_describe(item->solid.op)->name);
    }
}

static void put_place(mm_buffer *out, const cli_item *item, double tolerance) {
    const mm_vector centre = item->centre;
    for (int axis = 0; axis < 3; axis++) {
        const double part = mm_vector_part(centre, axis);
        mm_buffer_printf(out, "%s%s", axis == 0 ? "(" : ", ",
                         mm_number_short(fabs(part) < tolerance / 10 ? 0 : part).text);
    }
    mm_buffer_append_char(out, ')');
}

static void put_source(mm_buffer *out, const cli_item *item) {
    const mm_location where = locate(item);
    mm_buffer_append_text(out, "the ");
    put_name(out, item);
    mm_buffer_printf(out, " of %s:%zu", where.file, where.line);
}

/* One of the two may be NULL. */
static void put_difference(mm_buffer *out, const cli_item *found, const cli_item *wanted,
                           double tolerance) {
    if (!found) {
        mm_buffer_append_text(out, "nothing matches ");
        put_source(out, wanted);
        mm_buffer_append_text(out, ", at ");
        put_place(out, wanted, tolerance);
        return;
    }
    mm_buffer_append_text(out, "this ");
    put_name(out, found);
    mm_buffer_append_text(out, " is at ");
    put_place(out, found, tolerance);
    if (!wanted) {
        mm_buffer_append_text(out, ", and the reference has none like it");
    } else if (mm_vector_length(mm_vector_subtract(found->centre, wanted->centre)) > tolerance) {
        mm_buffer_append_text(out, ", but ");
        put_source(out, wanted);
        mm_buffer_append_text(out, " is at ");
        put_place(out, wanted, tolerance);
    } else {
        mm_buffer_printf(out, ", but is turned%s otherwise than ",
                         found->joint ? " or scaled" : ", sized or shaped");
        put_source(out, wanted);
    }
}

/* An answer may name joints of its own, but may not draw shapes of its own. */
static bool compare(const cli_reference *reference, const cli_snapshot *expected,
                    const cli_snapshot *actual, const mm_program *answer, mm_report *report) {
    const double tolerance = reference->tolerance;
    const cli_item *found =
        reference->by == CLI_BY_SHAPES ? cli_first_unmatched(actual, expected, tolerance) : NULL;
    const cli_item *wanted = found ? cli_nearest_unmatched(expected, actual, found, tolerance)
                                   : cli_first_unmatched(expected, actual, tolerance);
    if (!found && !wanted) {
        return true;
    }
    found = found ? found : cli_nearest_unmatched(actual, expected, wanted, tolerance);
    mm_buffer text = {0};
    put_difference(&text, found, wanted, tolerance);
    mm_report_at(report, MM_SEVERITY_ERROR,
                 found ? locate(found) : (mm_location){.file = cli_program_file(answer)},
                 "at time %s, %s", mm_number_short(expected->time).text, mm_buffer_text(&text));
    mm_buffer_free(&text);
    return false;
}

bool cli_reference_accepts(const cli_reference *reference, const mm_program *answer,
                           mm_report *report) {
    mm_world *world = open_world(reference, answer, report);
    bool same = world != NULL;
    for (size_t i = 0; same && i < reference->snapshots.count; i++) {
        const cli_snapshot *expected = &reference->snapshots.items[i];
        cli_snapshot actual = {0};
        same = take(&actual, mm_world_draw(world, expected->time, report), reference->by, report) &&
               compare(reference, expected, &actual, answer, report);
        cli_snapshot_free(&actual);
    }
    mm_world_free(world);
    return same;
}

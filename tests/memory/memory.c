/* Each allocation fails in turn: alone, and with all that follow it. A job must then say that it is
 * out of memory or still give the right result, and must leak nothing. */
#include "formats/export/export.h"
#include "formats/files/file.h"
#include "formats/import/bvh.h"
#include "tests/memory/heap.h"
#include "tests/support/unit.h"
#include "vm/format/layout.h"
#include "vm/geometry/geometry.h"
#include "vm/geometry/moving.h"
#include "vm/world/inspect.h"

#include <errno.h>
#include <motionmachine/assemble.h>
#include <motionmachine/machine.h>
#include <stdio.h>
#include <unistd.h>

#define TOUR "tests/format/version1/tour.mm"
#define SECOND_TOUR "tests/format/version2/tour.mm"

/* Adds whatever it makes to `digest`. False, with the cause in `report`, if it cannot finish. */
typedef bool job(const void *input, uint32_t *digest, mm_report *report);

static void digest_bytes(uint32_t *digest, const void *bytes, size_t size) {
    *digest = *digest * 31 + mm_checksum(bytes, size);
}

static bool blames_memory(const mm_report *report) {
    const char *messages = mm_report_text(report);
    return report->errors > 0 &&
           (strstr(messages, "out of memory") || strstr(messages, strerror(ENOMEM)));
}

/* False once the job has needed no more than `granted` allocations. */
static bool attempt(job *run, const void *input, uint32_t expected, size_t granted,
                    size_t refusals) {
    mm_report report = {0};
    uint32_t digest = 0;
    heap_watch(granted, refusals);
    const bool finished = run(input, &digest, &report);
    char messages[1024];
    snprintf(messages, sizeof messages, "%s", mm_report_text(&report));
    const bool admitted = blames_memory(&report);
    mm_buffer_free(&report.text);
    const heap_tally tally = heap_end_watch();
    if (tally.leaked > 0 || (finished ? digest != expected : !admitted || tally.refused == 0)) {
        fail_msg("with %zu refused after %zu granted, it %s and leaked %zu blocks:\n%s",
                 tally.refused, granted,
                 !finished            ? "failed"
                 : digest == expected ? "finished"
                                      : "went wrong",
                 tally.leaked, messages);
    }
    return tally.refused > 0;
}

static void sweep(job *run, const void *input) {
    mm_report report = {0};
    uint32_t expected = 0;
    if (!run(input, &expected, &report)) {
        fail_msg("%s", mm_report_text(&report));
    }
    mm_buffer_free(&report.text);
    size_t granted = 0;
    for (; attempt(run, input, expected, granted, 1); granted++) {
#ifndef SEPARATE_PIECES
        attempt(run, input, expected, granted, SIZE_MAX);
#endif
    }
    assert_true(granted > 0);
    print_message("%zu allocations\n", granted);
}

static bool digest_program(mm_program *program, uint32_t *digest, mm_report *report) {
    if (!program) {
        return false;
    }
    size_t size = 0;
    void *bytes = mm_program_save(program, true, &size);
    mm_program_free(program);
    if (!bytes) {
        return mm_report_no_memory(report);
    }
    digest_bytes(digest, bytes, size);
    free(bytes);
    return true;
}

static bool assemble(const void *path, uint32_t *digest, mm_report *report) {
    return digest_program(mm_assemble_file(path, NULL, report), digest, report);
}

static void assembling(void **state) {
    (void)state;
    sweep(assemble, TOUR);
    sweep(assemble, SECOND_TOUR);
    sweep(assemble, "tests/memory/models/models.mm");
    sweep(assemble, "programs/humanoid.mm");
}

static bool diagnose(const void *source, uint32_t *digest, mm_report *report) {
    assert_null(mm_assemble(source, strlen(source), "faulty.mm", NULL, report));
    const char *messages = mm_report_text(report);
    digest_bytes(digest, messages, strlen(messages));
    return !blames_memory(report);
}

static void finding_faults(void **state) {
    (void)state;
    sweep(diagnose, "push; pop\nrotate y 90 deg\nif 0 < t < 1\nend if\ninclude \"gone.mm\"\n");
    sweep(diagnose, "const a = b\nconst b = a\ndrawSpere 1\npop\ncoin \"gone.png\"\nspawn cat\n");
    sweep(diagnose, "func f(n) = f(n + 1)\nconst c = f(0)\nmesh m\npoint 0, 0, 1/0\nend\n");
    sweep(diagnose, "const a = [1]\nstate b[0] = 0\nshot t\nend\nclip c = a, \"b.bvh\"\n"
                    "reach \"j\", 0,0,0\nlet s = 0\ns = s + 1\nend\n");
}

static bool load(const void *input, uint32_t *digest, mm_report *report) {
    const mm_buffer *file = input;
    return digest_program(mm_program_load(file->bytes, file->size, "tour.mmb", NULL, report),
                          digest, report);
}

static mm_buffer save_tour(const char *path, bool with_source) {
    mm_program *program = mm_assemble_file(path, NULL, NULL);
    assert_non_null(program);
    mm_buffer file = {0};
    file.bytes = mm_program_save(program, with_source, &file.size);
    mm_program_free(program);
    return file;
}

static void loading(void **state) {
    mm_buffer file = save_tour(*state, true);
    sweep(load, &file);
    mm_buffer_free(&file);
}

/* Every four bytes of a file in turn become a large number that no limit refuses. */
static void a_small_file_never_asks_for_much(void **state) {
    static const char claims[][4] = {"\xff\x0f\0\0", "\xff\xff\xff\x01"};
    mm_buffer file = save_tour(*state, false);
    for (size_t i = 2 * (size_t)MM_HEADER_SIZE; i < 2 * (file.size - 3); i++) {
        char original[4];
        memcpy(original, file.bytes + i / 2, 4);
        memcpy(file.bytes + i / 2, claims[i % 2], 4);
        mm_format_seal((uint8_t *)file.bytes, file.size);
        heap_watch(0, 0);
        mm_program_free(mm_program_load(file.bytes, file.size, "tour.mmb", NULL, NULL));
        const heap_tally tally = heap_end_watch();
        assert_int_equal(tally.leaked, 0);
        assert_in_range(tally.largest, 1, 1 << 16);
        memcpy(file.bytes + i / 2, original, 4);
    }
    mm_buffer_free(&file);
}

static bool digest_frame(const mm_frame *frame, uint32_t *digest) {
    if (!frame) {
        return false;
    }
    for (size_t i = 0; i < frame->draw_count; i++) {
        const mm_draw draw = mm_frame_draw(frame, i);
        digest_bytes(digest, draw.matrix, sizeof(mm_affine));
        if (draw.mesh) {
            for (size_t axis = 0; axis < 3; axis++) {
                digest_bytes(digest, draw.mesh->points[axis],
                             draw.mesh->point_count * sizeof(float));
            }
        }
    }
    for (size_t i = 0; i < frame->joint_count; i++) {
        digest_bytes(digest, &mm_frame_joint(frame, i)->matrix, sizeof(mm_affine));
        digest_bytes(digest, mm_frame_joint_name(frame, i), strlen(mm_frame_joint_name(frame, i)));
    }
    for (size_t i = 0; i < frame->commands.count; i++) {
        const char *text = frame->commands.items[i]->text;
        digest_bytes(digest, text, text ? strlen(text) : 0);
    }
    return true;
}

typedef struct outing {
    const mm_program *program;
    int threads;
    bool retries; /* a frame that fails is drawn again, with memory to spare */
} outing;

static bool give_input_by_calls(mm_world *world) {
    bool given = mm_world_input_aspect(world, 0, 2);
    for (int i = 0; given && i < 12; i++) {
        given = mm_world_input_key(world, i / 50.0, "a", i % 2 == 0) &&
                mm_world_input_mouse(world, i / 50.0, 1, 0) &&
                mm_world_input_pointer(world, i / 50.0, i / 12.0, 0);
    }
    return given;
}

static bool play(mm_world *world, bool retries, uint32_t *digest, mm_report *report) {
    static const char input[] = "0.02 down w\n0.05 down space\n0.1 mouse 3 4\n0.15 up w\n";
    static const double times[] = {0, 0.1, 0.3, 0.05, 0.25};
    bool played = mm_world_input_text(world, input, strlen(input), "input", report) &&
                  (give_input_by_calls(world) || mm_report_no_memory(report));
    for (size_t i = 0; played && i < MM_COUNT_OF(times); i++) {
        played = digest_frame(mm_world_draw(world, times[i], report), digest);
        if (!played && retries) {
            heap_relent();
            played = digest_frame(mm_world_draw(world, times[i], report), digest);
            assert_true(played);
        }
    }
    return played;
}

static bool run_world(const void *input, uint32_t *digest, mm_report *report) {
    const outing *plan = input;
    mm_world *world = mm_world_new(plan->program, 1, NULL);
    if (!world) {
        return mm_report_no_memory(report);
    }
    mm_world_set_threads(world, plan->threads);
    mm_world_keep_snapshots(world, 1 << 20);
    const bool played = play(world, plan->retries, digest, report);
    mm_world_free(world);
    return played;
}

static void sweep_runs(mm_program *program, int threads) {
    assert_non_null(program);
    sweep(run_world, &(outing){program, threads, false});
    sweep(run_world, &(outing){program, threads, true});
    mm_program_free(program);
}

static void running(void **state) {
    sweep_runs(mm_assemble_file(*state, NULL, NULL), 1);
}

static void running_a_crowd(void **state) {
    (void)state;
    const char *source =
        "actor bee\n body 0.4, 1\n on tick\n  lookAt nearest(bee).x, 0, 1\n"
        "  translate z -dt\n end\n on draw\n  joint \"bee\"\n  drawSphere 0.4\n end\nend\n"
        "on start\n repeat 70\n  translate random(), random() - 0.5, 0\n  spawn bee\n end\nend\n"
        "repeat 1500 as i\n push\n  rotate y i + t\n  repeat i % 3\n"
        "   translate x sin(i)\n   drawCone 1, 1\n  end\n pop\nend\n";
    mm_program *program = mm_assemble(source, strlen(source), "crowd.mm", NULL, NULL);
    sweep_runs(program, 2);
    sweep_runs(mm_assemble_file("tests/memory/models/crowd.mm", NULL, NULL), 2);
}

static bool run_machine(const void *input, uint32_t *digest, mm_report *report) {
    (void)input;
    mm_machine *machine = mm_machine_new(100);
    if (!machine) {
        return mm_report_no_memory(report);
    }
    for (int i = 0; i < 99 && mm_push(machine); i++) {
        mm_translate(machine, 0, -1, 1);
        mm_draw_box(machine, 0, 0, 0, 1, 1, 1);
    }
    const bool ran = mm_error(machine) ? mm_report_error(report, NULL, "%s", mm_error(machine))
                                       : digest_frame(mm_machine_frame(machine), digest) ||
                                             mm_report_no_memory(report);
    mm_machine_free(machine);
    return ran;
}

static void calling_the_machine(void **state) {
    (void)state;
    sweep(run_machine, NULL);
}

static bool build_shapes(const void *program, uint32_t *digest, mm_report *report) {
    mm_geometry *geometry = mm_geometry_new(program);
    bool built = geometry != NULL;
    for (int kind = 0; built && kind < MM_PROGRAM_MESH; kind++) {
        const mm_mesh_key key = {(mm_mesh_kind)kind, kind == MM_UNIT_COIN ? 8 : 0};
        const mm_mesh *mesh = mm_geometry_mesh(geometry, key, MM_DETAIL_LEAST);
        built = mesh != NULL;
        if (built) {
            digest_bytes(digest, mesh->indices.items, mesh->indices.count * sizeof(uint32_t));
        }
    }
    mm_geometry_free(geometry);
    return built || mm_report_no_memory(report);
}

static void building_shapes(void **state) {
    (void)state;
    mm_program *program = mm_assemble_file(TOUR, NULL, NULL);
    sweep(build_shapes, program);
    mm_program_free(program);
}

static bool convert_capture(const void *path, uint32_t *digest, mm_report *report) {
    mm_buffer file = {0};
    mm_buffer text = {0};
    const bool converted =
        mm_file_load(path, NULL, MM_LIMIT_SOURCE, (mm_location){0}, &file, report) &&
        mm_bvh_convert(file.bytes, file.size, path, NULL, &text, report);
    digest_bytes(digest, text.bytes, text.size);
    mm_buffer_free(&file);
    mm_buffer_free(&text);
    return converted;
}

static void importing_a_capture(void **state) {
    (void)state;
    sweep(convert_capture, "tests/fuzz/samples/bvh/wave.bvh");
}

typedef struct shipment {
    const mm_program *program;
    mm_export_options options;
} shipment;

static bool export_world(const void *input, uint32_t *digest, mm_report *report) {
    const shipment *plan = input;
    mm_world *world = mm_world_new(plan->program, 1, NULL);
    const bool written =
        world ? mm_export(world, &plan->options, report) : mm_report_no_memory(report);
    mm_world_free(world);
    mm_buffer file = {0};
    const bool read = written && mm_file_load(plan->options.path, NULL, MM_LIMIT_ASSETS,
                                              (mm_location){0}, &file, report);
    /* Framing passes over a frame that fails, so a glTF's camera may differ. */
    digest_bytes(digest, file.bytes, read && plan->options.format == MM_EXPORT_GLB ? 8 : file.size);
    mm_buffer_free(&file);
    return read;
}

static void exporting(void **state) {
    char folder[] = "/tmp/mm-memory-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char path[64];
    snprintf(path, sizeof path, "%s/tour", folder);
    mm_program *program = mm_assemble_file(*state, NULL, NULL);
    shipment plan = {program, {.path = path, .fps = 10, .duration = 0.2}};
    sweep(export_world, &plan);
    plan.options.format = MM_EXPORT_STL;
    sweep(export_world, &plan);
    mm_program_free(program);
    assert_int_equal(remove(path), 0);
    assert_int_equal(rmdir(folder), 0); /* no temporary file is left in it */
}

static int enter_source_folder(void **state) {
    (void)state;
    const char *folder = getenv("MM_SOURCE_DIR");
    return folder ? chdir(folder) : -1;
}

int main(void) {
#ifdef SEPARATE_PIECES
    heap_skip_repeats();
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(assembling),
        cmocka_unit_test(finding_faults),
        cmocka_unit_test_prestate(loading, SECOND_TOUR),
        cmocka_unit_test_prestate(running, SECOND_TOUR),
        cmocka_unit_test_prestate(exporting, SECOND_TOUR),
        cmocka_unit_test(calling_the_machine),
        cmocka_unit_test(building_shapes),
        cmocka_unit_test(importing_a_capture),
        cmocka_unit_test_prestate(loading, TOUR),
        cmocka_unit_test_prestate(running, TOUR),
#ifndef SEPARATE_PIECES /* with it, these are slow and add little */
        cmocka_unit_test_prestate(exporting, TOUR),
        cmocka_unit_test(running_a_crowd),
        cmocka_unit_test_prestate(running, "tests/memory/models/game.mm"),
        cmocka_unit_test_prestate(a_small_file_never_asks_for_much, TOUR),
        cmocka_unit_test_prestate(a_small_file_never_asks_for_much, SECOND_TOUR),
#endif
    };
    return cmocka_run_group_tests(tests, enter_source_folder, NULL);
}

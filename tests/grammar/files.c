/* Includes, std/ and assets, in a scratch folder. */
#include "tests/grammar/sources.h"

#include "grammar/assembler.h"
#include "vm/base/embedded.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

extern const mm_embedded mm_std_files[];

static int enter_folder(void **state) {
    char *folder = strdup("/tmp/mm caf\xc3\xa9 XXXXXX");
    *state = folder;
    return !folder || !mkdtemp(folder) || chdir(folder) != 0 || mkdir("parts", S_IRWXU) != 0;
}

static void remove_files(const char *path) {
    DIR *folder = opendir(path);
    assert_non_null(folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
}

static int leave_folder(void **state) {
    remove_files("parts");
    remove_files(".");
    const bool failed = rmdir("parts") != 0 || chdir("/") != 0 || rmdir(*state) != 0;
    free(*state);
    return failed;
}

#define in_folder(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

static void write_file(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void write_text(const char *name, const char *text) {
    write_file(name, text, strlen(text));
}

static void write_assets(void) {
    static const uint8_t one_pixel[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = 10, 20, 30};
    write_file("parts/new.tga", one_pixel, sizeof one_pixel);
    write_text("parts/one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_text("parts/a.mm", "texture skin = \"new.tga\"\ntexturedModel \"one.obj\", \"new.tga\"");
}

static void keep_path(const char *path, void *user) {
    mm_buffer_printf(user, "<%s>", path);
}

static void an_include_is_read_once_and_in_place(void **state) {
    (void)state;
    write_text("parts/a.mm", "var a = 1\ninclude \"b.mm\"\ninclude \"../scene.mm\"\nprint \"a\"");
    write_text("parts/b.mm", "var b = 2\ninclude \"a.mm\"\nprint \"b\"");
    static const char source[] = "var first = 0\ninclude \"parts\\a.mm\"\nvar last = 3\n"
                                 "include \"./parts/../parts/b.mm\"\n"
                                 "print \"{}{}{}\", eval(1, t), eval(2, t), eval(3, t)";
    write_text("scene.mm", source);
    expect_prints_at(source, 0, "b|a|123");
}

static void a_program_does_not_change_what_std_means(void **state) {
    (void)state;
    EXPECT_PRINTS({"include \"std/easing.mm\"\n"
                   "func easeIn(k) = 7\n"
                   "func clamp(a) = 0\n"
                   "print \"{} {}\", easeIn(0), easeOut(0.5)",
                   "7 0.875"},
                  {"func easeIn(k) = 7\n"
                   "include \"std/easing.mm\"\n"
                   "include \"std/easing.mm\"\n"
                   "print \"{} {}\", easeIn(0), easeOut(0.5)",
                   "7 0.875"});
}

static void every_file_of_std_assembles_and_has_no_variables(void **state) {
    (void)state;
    assert_non_null(mm_std_files[0].name);
    for (const mm_embedded *file = mm_std_files; file->name; file++) {
        mm_buffer source = {0};
        mm_buffer_printf(&source, "include \"std/%s\"", file->name);
        test_scene scene = open_clean(source.bytes);
        assert_int_equal(mm_program_variable_count(scene.program), 0);
        scene_close(&scene);
        mm_buffer_free(&source);
    }
}

static void the_outer_file_sets_the_duration(void **state) {
    (void)state;
    write_text("parts/a.mm", "duration 2");
    static const char *const sources[] = {"include \"parts/a.mm\"",
                                          "duration 3\ninclude \"parts/a.mm\"",
                                          "include \"parts/a.mm\"\nduration 4"};
    for (size_t i = 0; i < MM_COUNT_OF(sources); i++) {
        test_scene scene = open_clean(sources[i]);
        assert_near(mm_program_duration(scene.program), 2 + (double)i, 0);
        scene_close(&scene);
    }
}

static void a_fault_in_a_file_is_one_error(void **state) {
    (void)state;
    write_text("parts/a.mm", "\nif t\n");
    write_file("parts/b.mm", "\0\1\2", 3);
    EXPECT_MESSAGES(
        {"include \"parts/a.mm\"", "parts/a.mm:2:1: error: this 'if' has no 'end'"},
        {"include \"parts/b.mm\"", "parts/b.mm*error: \n1:9: note: it is included here"},
        {"include \"absent.mm\"\nitsInstruction itsName", "1:9: error: *absent.mm"},
        {"include \"parts\"", "1:9: error: *parts"},
        {"include \"\"", "1:9: error: the file's name is empty"},
        {"include \"std/moves\"",
         "1:9: error: the library has no 'std/moves'; it has *std/moves.mm"},
        {"texture a = \"absent.png\"\ncoin a", "1:13: error: *absent.png"},
        {"coin \"absent.png\", \"absent.png\"", "1:6: error: *absent.png"},
        {"mesh a = \"parts/a.mm\"", "1:10: error: *parts/a.mm"});
}

static void includes_nest_to_the_limit_and_count_as_source(void **state) {
    (void)state;
    for (int depth = 1; depth <= 65; depth++) {
        char name[32];
        char text[32];
        snprintf(name, sizeof name, "%d.mm", depth);
        snprintf(text, sizeof text, depth < 65 ? "include \"%d.mm\"" : "scale %d", depth + 1);
        write_text(name, text);
    }
    expect_messages_within("include \"2.mm\"", NULL, "");
    expect_messages_within("include \"1.mm\"", NULL, "64.mm:1:9: error: *--limit includes=N");

    mm_limits *limits = mm_limits_new();
    assert_true(mm_limits_set(limits, "source", strlen("include \"65.mm\"scale 66")));
    expect_messages_within("include \"65.mm\"", limits, "");
    expect_messages_within("include \"65.mm\" ", limits, "1:9: error: *--limit source=N");
    mm_limits_free(limits);
}

static void a_string_as_an_operand_declares_its_asset_once(void **state) {
    (void)state;
    write_assets();
    test_scene scene =
        open_clean("coin \"parts/new.tga\", \"parts\\new.tga\"\ninclude \"parts/a.mm\"\n"
                   "mesh flag\nface skin\npoint 0,0,0\npoint 1,0,0\npoint 0,1,0\nend");
    const mm_program *program = scene.program;
    assert_int_equal(program->textures.count, 2);
    assert_string_equal(program->textures.items[0].name, "skin");
    assert_string_equal(program->textures.items[1].name, "parts/new.tga");
    assert_int_equal(program->meshes.count, 2);
    assert_string_equal(program->meshes.items[0].name, "parts/one.obj");
    assert_int_equal(program->meshes.items[1].parts.items[0].texture, 0);
    assert_int_equal(mm_frame_draw_count(scene_draw(&scene, 0)), 2);
    scene_close(&scene);
}

static void the_bytes_are_the_same_by_any_path(void **state) {
    write_assets();
    write_text("scene.mm", "include \"parts/a.mm\"\ninclude \"std/axes.mm\"\ndrawAxes 1");
    mm_buffer absolute = {0};
    mm_buffer_printf(&absolute, "%s/scene.mm", (const char *)*state);
    const char *const paths[] = {"scene.mm", absolute.bytes};
    void *bytes[2];
    size_t sizes[2];
    for (size_t i = 0; i < 2; i++) {
        mm_program *program = mm_assemble_file(paths[i], NULL, NULL);
        assert_non_null(program);
        bytes[i] = mm_program_save(program, true, &sizes[i]);
        mm_program_free(program);
    }
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(bytes[0], bytes[1], sizes[0]);
    free(bytes[0]);
    free(bytes[1]);
    mm_buffer_free(&absolute);
}

static void the_host_hears_of_every_file_even_after_errors(void **state) {
    (void)state;
    write_assets();
    write_text("scene.mm", "scale 2pi\ninclude \"parts/a.mm\"\ninclude \"absent.mm\"");
    mm_buffer paths = {0};
    const mm_assembly_options options = {.watch = keep_path, .user = &paths};
    assert_null(mm_assemble_file_with("scene.mm", &options, NULL));
    assert_null(mm_assemble_file_with("nothing.mm", &options, NULL));
    static const char *const expected[] = {"<scene.mm>",      "<parts/a.mm>",    "<absent.mm>",
                                           "<parts/new.tga>", "<parts/one.obj>", "<nothing.mm>"};
    for (size_t i = 0; i < MM_COUNT_OF(expected); i++) {
        assert_contains(paths.bytes, expected[i]);
    }
    mm_buffer_free(&paths);
}

static void a_host_may_refuse_files(void **state) {
    (void)state;
    write_assets();
    static const char source[] =
        "include \"std/axes.mm\"\ninclude \"parts/a.mm\"\ncoin \"parts/new.tga\"";
    mm_report *report = mm_report_new();
    const mm_assembly_options options = {.refuses_files = true};
    assert_null(mm_assemble_with(source, strlen(source), "scene.mm", &options, report));
    expect_report(report, source, "2:9: error: no file may be opened\n3:6: error: no file");
    mm_report_free(report);
}

static void a_link_leads_to_the_same_file(void **state) {
    (void)state;
    write_text("parts/a.mm", "var a = 1");
    assert_int_equal(symlink("parts/a.mm", "b.mm"), 0);
    EXPECT_MESSAGES({"include \"b.mm\"\ninclude \"parts/a.mm\"", ""});
}

static void files_in_memory_need_no_disk(void **state) {
    (void)state;
    write_text("disk.mm", "");
    static const test_case files[] = {
        {"scene.mm", "include \"Deep/A.mm\"\ninclude \"deep/../deep/a.mm\"\nscale a"},
        {"deep/a.mm", "var a = 2\ninclude \"../scene.mm\"\nmesh m = \"one.obj\", \"culled\""},
        {"deep/one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
        {"other.mm", "include \"disk.mm\""}};
    mm_file_set set = {0};
    for (size_t i = 0; i < MM_COUNT_OF(files); i++) {
        assert_true(
            mm_file_set_put(&set, files[i].source, files[i].expected, strlen(files[i].expected)));
    }
    const mm_file_host host = mm_file_set_host(&set);
    const mm_assembly_options options = {.files = &host};
    mm_program *program = mm_assemble_file_with("scene.mm", &options, NULL);
    assert_non_null(program);
    assert_int_equal(program->sources.count, 2);
    assert_true(program->meshes.items[0].culled);
    mm_program_free(program);
    assert_null(mm_assemble_file_with("other.mm", &options, NULL));
    mm_file_set_free(&set);
}

static const void *supply(const char *path, size_t *size, void *user) {
    for (const test_case *file = user; file->source; file++) {
        if (strcmp(file->source, path) == 0) {
            *size = strlen(file->expected);
            return file->expected;
        }
    }
    return NULL;
}

static void a_host_supplies_files_and_reads_messages(void **state) {
    (void)state;
    write_text("disk.mm", "");
    test_case files[] = {{"game/a.mm", "include \"..\\b.mm\"\ntexturedModel \"./one.obj\""},
                         {"game/one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
                         {"b.mm", "\nprint \"\xc3\xa9\"\nrotate y 90"},
                         {"c.mm", "include \"disk.mm\""},
                         {0}};
    mm_report *report = mm_report_new();
    mm_program *program = mm_assemble_from("game/a.mm", supply, files, NULL, report);
    assert_non_null(program);
    mm_program_free(program);
    assert_null(mm_assemble_from("c.mm", supply, files, NULL, report));
    assert_int_equal(mm_report_message_count(report), 2);
    assert_null(mm_report_message(report, 2));
    const mm_message *warning = mm_report_message(report, 0);
    assert_int_equal(mm_message_severity(warning), MM_SEVERITY_WARNING);
    assert_string_equal(mm_message_file(warning), "game/../b.mm");
    assert_true(mm_message_line(warning) == 3 && mm_message_column(warning) == 10 &&
                mm_message_end_column(warning) == 12);
    assert_string_equal(mm_message_fix(warning), "90deg");
    assert_contains(mm_message_text(mm_report_message(report, 1)), "cannot read 'disk.mm'");
    mm_report_free(report);
}

static bool allow_some_steps(size_t done, size_t total, void *user) {
    (void)done;
    (void)total;
    return (*(int *)user)-- > 0;
}

static void a_long_assembly_can_be_interrupted(void **state) {
    (void)state;
    static const char source[] =
        "func f(n) = select(n < 1, 1, f(n - 1) + f(n - 1))\nconst a = f(99)";
    int steps = 5;
    const mm_assembly_options options = {.progress = {allow_some_steps, &steps}};
    mm_report *report = mm_report_new();
    assert_null(mm_assemble_with(source, strlen(source), "scene.mm", &options, report));
    assert_string_equal(mm_report_text(report), "");
    assert_int_equal(steps, -1);
    mm_report_free(report);
}

static void a_capture_or_asset_taken_for_a_program_is_one_error(void **state) {
    (void)state;
    static const test_case cases[] = {
        {"walk.BVH", "walk.BVH: error: this is no program, but motion capture"},
        {"cube.obj", "texturedModel"},
        {"skin.png", "useTexture"},
        {"scene.mm", "mm import FILE.bvh"}};
    for (size_t i = 0; i < MM_COUNT_OF(cases); i++) {
        write_text(cases[i].source, "include \"walk.BVH\"\nskeleton t");
        mm_report *report = mm_report_new();
        assert_null(mm_assemble_file(cases[i].source, NULL, report));
        assert_int_equal(mm_report_error_count(report), 1);
        assert_contains(mm_report_text(report), cases[i].expected);
        mm_report_free(report);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_folder(an_include_is_read_once_and_in_place),
        in_folder(a_program_does_not_change_what_std_means),
        in_folder(every_file_of_std_assembles_and_has_no_variables),
        in_folder(the_outer_file_sets_the_duration),
        in_folder(a_fault_in_a_file_is_one_error),
        in_folder(a_capture_or_asset_taken_for_a_program_is_one_error),
        in_folder(includes_nest_to_the_limit_and_count_as_source),
        in_folder(a_string_as_an_operand_declares_its_asset_once),
        in_folder(the_bytes_are_the_same_by_any_path),
        in_folder(the_host_hears_of_every_file_even_after_errors),
        in_folder(a_host_may_refuse_files),
        in_folder(a_link_leads_to_the_same_file),
        in_folder(files_in_memory_need_no_disk),
        in_folder(a_host_supplies_files_and_reads_messages),
        in_folder(a_long_assembly_can_be_interrupted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Constants, variables, tracks, inline meshes and terrain. */
#include "tests/grammar/sources.h"

#include "grammar/assembler.h"
#include "vm/geometry/mesh.h"

static const mm_vertex *corner_of(const mm_mesh *mesh, size_t triangle, size_t corner) {
    uint32_t corners[3];
    mm_part_triangle(mesh, &mesh->parts.items[0], triangle, corners);
    return &mesh->vertices.items[corners[corner]];
}

static void keep_line(const char *line, void *user) {
    mm_buffer_append_text(user, line);
}

static void declarations_come_in_any_order(void **state) {
    (void)state;
    EXPECT_PRINTS({"show a + v\n"
                   "const a = f(b)\n"
                   "func f(n) = n*c\n"
                   "const b = 2\n"
                   "const c = g(3)\n"
                   "var v = w\n"
                   "var w = t\n"
                   "def show n\n"
                   "print \"{}\", n\n"
                   "end\n"
                   "func g(n) = select(n < 1, 1, n*g(n - 1))",
                   "13"},
                  {"func even(n) = n == 0 or odd(n - 1)\n"
                   "func odd(n) = n != 0 and even(n - 1)\n"
                   "const a = even(10)\n"
                   "print \"{}\", a",
                   "1"});
    EXPECT_MESSAGES({"const a = 1\nvar a = 2",
                     "2:5: error: 'a' is declared twice\n1:7: note: the first is here"},
                    {"func f(a, a) = a", "1:11: error: 'f' has the operand 'a' twice"});
}

static void cycles_are_errors(void **state) {
    (void)state;
    EXPECT_MESSAGES({"const a = b\nconst b = c\nconst c = a",
                     "1:7: error: 'a' depends on itself, in the cycle a -> b -> c -> a"},
                    {"var a = a + 1", "1:5: error: *a -> a; a var is a formula of t"},
                    {"var a = eval(a, t - 1)", "1:5: error: 'a' depends on itself"},
                    {"const d = f(1)\nfunc f(n) = g(n) + c\nfunc g(n) = f(n)\nconst c = g(1)",
                     "4:7: error: 'c' depends on itself, in the cycle c -> g -> f -> c"},
                    {"func f(a, b) = height(g, a, b)\nterrain g = f, 1, 1",
                     "2:9: error: 'g' depends on itself"},
                    {"state a = b\nstate b = a", "1:7: error: 'a' depends on itself"});
}

static void constants_and_variables_are_pure(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"const a = t", "1:11: error: 't' cannot be used in a constant*make it a 'var'"},
        {"var v = 1\nduration v", "2:10: error: the variable 'v' cannot be used here"},
        {"var a = here.x", "1:9: error: 'here' cannot be used in a var"},
        {"state s = 0\nfunc f() = s\nvar a = f()",
         "3:9: error: 'f' runs the state 's', which cannot be used in a var\n"
         "2:12: note: 'f' uses it here"},
        {"var a = self.x", "1:9: error: 'self' cannot be used in a var"},
        {"mesh m\nmaterial 1,1\nend", "2:1: error: 'material' cannot be used in an inline mesh"},
        {"face", "1:1: error: 'face' cannot be used outside an inline mesh"},
        {"func f(n) = f(n)\nconst a = f(1)\nconst b = t", "3:11: error: 't'"});
}

static void variables_are_numbered_in_the_order_of_the_text(void **state) {
    (void)state;
    test_scene scene = open_clean("var late = early\nconst c = 1\nparam p = half(1), -c, 2*c\n"
                                  "track k\n0, 1\nend\nvar early\nfunc half(n) = n/2\n"
                                  "duration half(3)");
    const mm_variable *variables = scene.program->variables.items;
    assert_int_equal(mm_program_variable_count(scene.program), 4);
    assert_string_equal(variables[0].name, "late");
    assert_int_equal(variables[1].form, MM_VARIABLE_PARAM);
    assert_true(variables[1].initial == 0.5 && variables[1].low == -1 && variables[1].high == 2);
    assert_int_equal(variables[2].form, MM_VARIABLE_TRACK);
    assert_int_equal(variables[3].form, MM_VARIABLE_SUPPLIED);
    assert_true(mm_program_duration(scene.program) == 1.5);
    scene_close(&scene);
}

static void settings_are_checked(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"param a = 1, 2, 0", "1:14: error: the MIN of 'a' is above its MAX"},
        {"param a = 0, 1, 5", "1:11: warning: 'a' starts outside its slider"},
        {"param a = 1, 0, 1/0", "1:17: error: 'a' needs a finite number here, not infinity"},
        {"duration -1", "1:10: error: a duration cannot be negative"},
        {"duration 1\nduration 2", "2:1: error: 'duration' is declared twice\n1:1: note"},
        {"duration \"a\"", "1:10: error: 'duration' needs a number"},
        {"func same(a) = a\nduration same(\"a\")",
         "2:10: error: 'duration' needs a number here, not a string"});
}

static void tracks_take_constants_as_cells(void **state) {
    (void)state;
    EXPECT_PRINTS({"track a\n 0, -2\n\n # comment\n 2, 4,\nend\nprint \"{}\", a", "1"},
                  {"const c = 2\n"
                   "func f(n) = n*3\n"
                   "track a step\n"
                   " 0, c\n"
                   " c/4, f(c)\n"
                   " f(1), 90deg\n"
                   "end\n"
                   "print \"{} {} {}\", eval(a, 0), a, eval(a, 3)",
                   "2 6 1.5708"},
                  {"track a loop every 1/4\n"
                   " 0, 10,\n"
                   " pi\n"
                   " 0\n"
                   "end\n"
                   "print \"{} {}\", a, eval(a, 0.5)",
                   "10 3.14159"});
}

static void faulty_tracks_are_explained(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"track a\n 1, 0\n 1, 5\nend",
         "3:2: error: a track's times must rise, but 1 comes after 1"},
        {"track a\n 0, 1, 2\n 1\nend\nscale a",
         "2:2: error: a row of a track is TIME, VALUE, but this one has 3 values"},
        {"track a\nend\nscale a", "1:7: error: the track 'a' has no keys"},
        {"track a\n 0 1\nend\nscale a",
         "2:4: error: operands are separated by commas; write: 0, 1"},
        {"track a\n 0, (1\nend", "2:5: error: this '(' is never closed"},
        {"track a\n 0, t\nend", "2:5: error: 't' cannot be used here"},
        {"track a every 0\n 1\nend", "1:15: error: a track's keys cannot be 0 seconds apart"},
        {"track a cubic\n 0, 1\nend", "1:9: error: a track cannot be 'cubic'"},
        {"track a step smooth\n 0, 1\nend", "1:14: error: a track has one curve"},
        {"track a, step\n 0, 1\nend\nscale a", "1:8: error: unexpected ','; write: track NAME"},
        {"track a\n 0, 1\nscale a", "1:1: error: this 'track' has no 'end'"},
        {"track a\n 0, 1\nconst b = a",
         "1:1: error: this 'track' has no 'end'\n3:11: error: the variable 'a'"});
}

static void an_inline_mesh_is_run_when_assembling(void **state) {
    (void)state;
    test_scene scene = open_clean("mesh fan\n"
                                  "  repeat sides\n"
                                  "    blade\n"
                                  "    rotate y tau/sides\n"
                                  "  end\n"
                                  "end\n"
                                  "def blade\n"
                                  "  face\n"
                                  "  point 0,0,0\n"
                                  "  point 2,0,0, 0,0,5\n"
                                  "  point 2,1,0, 0,0,1, 0.25,0.5\n"
                                  "end\n"
                                  "const sides = twice(2)\n"
                                  "func twice(n) = 2*n\n"
                                  "texturedModel fan\n");
    const mm_mesh *mesh = &scene.program->meshes.items[0];
    assert_string_equal(mesh->name, "fan");
    assert_int_equal(mm_mesh_triangle_count(mesh), 4);
    assert_near(mesh->low[2], -2, 1e-6);
    assert_near(mesh->high[1], 1, 0);

    /* A quarter turn about y takes x to -z, and z to x. */
    const mm_vertex *tip = corner_of(mesh, 1, 2);
    assert_near(tip->position[2], -2, 1e-6);
    assert_near(tip->normal[0], 1, 1e-6);
    assert_true(tip->uv[0] == 0.25 && tip->uv[1] == 0.5);
    assert_int_equal(mm_frame_draw_count(scene_draw(&scene, 0)), 1);
    scene_close(&scene);
}

static void a_mirrored_face_still_faces_outwards(void **state) {
    (void)state;
    test_scene scene =
        open_clean("mesh m\nscale x -1\nface\npoint 0,0,0\npoint 1,0,0\npoint 0,1,0\nend");
    assert_near(corner_of(&scene.program->meshes.items[0], 0, 0)->normal[2], 1, 1e-6);
    scene_close(&scene);
}

static void faulty_meshes_are_explained(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"mesh m\nend", "1:6: error: the mesh 'm' is empty"},
        {"mesh m\npoint 0,0,0\nend",
         "2:1: error: a point is a corner, so 'face' must come first\nnote"},
        {"mesh m\nface\npoint 0,0,0\nface\nend",
         "2:1: error: this face has fewer than three points"},
        {"mesh m\nface\npoint 1e39,0,0\nend", "3:1: error: *\nnote"},
        {"mesh m\nface\npoint 0,0,0,1\nend", "3:1: error: 'point' cannot take 4 operands"});
}

static void terrain_is_baked_and_constants_may_measure_it(void **state) {
    (void)state;
    EXPECT_PRINTS({"const peak = height(land, 1, 2)\n"
                   "terrain land = slope, 2*size, 4\n"
                   "func slope(px, pz) = px + steep*pz\n"
                   "const steep = same(10)\n"
                   "const size = 4\n"
                   "func same(n) = n\n"
                   "print \"{} {}\", peak, height(land, 99*t, 0)",
                   "21 4"},
                  {"terrain land = max, 2, 2\nprint \"{}\", height(land, -1, 1)", "1"});
    EXPECT_MESSAGES(
        {"func f(a) = a\nterrain g = f, 1, 1",
         "2:13: error: a terrain's function takes two operands"},
        {"terrain g = max, 1, 2.5", "1:21: error: a terrain has a whole number of cells"},
        {"terrain g = max, 0, 2", "1:9: error: "},
        {"func f(a, b) = 1/a\nterrain g = f, 2, 2",
         "2:13: error: the height of 'g' at (0, -1) is infinity"},
        {"mesh m\nend\nscale height(m, 0, 0)",
         "3:14: error: 'height' needs a terrain here, not a mesh"});
}

static void prints_while_assembling_reach_the_host(void **state) {
    (void)state;
    static const char source[] =
        "mesh m\nprint \"{} sides\", 3\nface\nrepeat 3 as i\npoint i,i*i,0\nend\nend";
    mm_buffer lines = {0};
    const mm_assembly_options options = {.print = keep_line, .user = &lines};
    mm_program_free(mm_assemble_with(source, strlen(source), "scene.mm", &options, NULL));
    assert_string_equal(mm_buffer_text(&lines), "3 sides");
    mm_buffer_free(&lines);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_come_in_any_order),
        cmocka_unit_test(cycles_are_errors),
        cmocka_unit_test(constants_and_variables_are_pure),
        cmocka_unit_test(variables_are_numbered_in_the_order_of_the_text),
        cmocka_unit_test(settings_are_checked),
        cmocka_unit_test(tracks_take_constants_as_cells),
        cmocka_unit_test(faulty_tracks_are_explained),
        cmocka_unit_test(an_inline_mesh_is_run_when_assembling),
        cmocka_unit_test(a_mirrored_face_still_faces_outwards),
        cmocka_unit_test(faulty_meshes_are_explained),
        cmocka_unit_test(terrain_is_baked_and_constants_may_measure_it),
        cmocka_unit_test(prints_while_assembling_reach_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

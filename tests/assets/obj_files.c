#include "tests/assets/folder.h"

#define CORNERS "v 0 0 0\nv 2 0 0\nv 0 0.5 0\n"
#define ATTRIBUTES "vt 0 0\nvt 1 0\nvt 0 1\nvn 0 0 1\n"
#define TRIANGLE CORNERS ATTRIBUTES "f 1/1 2/2 3/3\n"

static const mm_mesh *load(test_folder *folder, const char *text) {
    folder_write_text(folder, "a.obj", text);
    return folder_mesh(folder, "a.obj");
}

static void assert_is_the_triangle(const mm_mesh *mesh) {
    assert_int_equal(mesh->parts.items[0].index_count, 3);
    assert_int_equal(mm_mesh_triangle_count(mesh), 1);
    assert_vector(mm_vertex_position(&mesh->vertices.items[mesh->indices.items[0]]), 0, 0, 0, 0);
    assert_vector(mm_vertex_position(&mesh->vertices.items[mesh->indices.items[1]]), 2, 0, 0, 0);
    assert_vector(mm_vertex_position(&mesh->vertices.items[mesh->indices.items[2]]), 0, 0.5, 0, 0);
    assert_vector(mm_vertex_normal(&mesh->vertices.items[mesh->indices.items[2]]), 0, 0, 1, 0);
    assert_vector(measure(mesh).facing, 0, 0, 0.5, 0);
}

static void every_spelling_gives_the_same_triangle(void **state) {
    static const char *const spellings[] = {
        CORNERS "f 1 2 3\n",
        TRIANGLE,
        CORNERS ATTRIBUTES "f 1//1 2//1 3//1\n",
        CORNERS ATTRIBUTES "f 1/1/1 2/2/1 3/3/1\n",
        "v 9 9 9\n" CORNERS "f -3 -2 -1\nv 9 9 9\n",
        "\xef\xbb\xbf" CORNERS "f 1 2 3",
        "v 0 0 0\rv 2 0 0\rv 0 0.5 0\rf 1 2 3\r",
        "\n  v\t0\t0\t0 \r\n\r\n\tv 2. -.0 +0 # two\r\n v 0 .5 0e0\r\n  f 1  2 3 # done\r\n",
        "# C:\\models\\\nv 0 0 0 1\nv 2 0 0 1 1 1 1\nv 0 5e-1 0\ng\ns off\nl 1 2\nf 1 \\\n "
        "2\\\n3\n",
        "v 0,000 -0,000 0\nv 0,2E1 ,0 0\nv 0 0,5 0\nvn 0,0 0,0 1,0\nf 1//1 2//1 3//1\n",
        CORNERS "vt nan\nvn nan nan nan\nusemtl unknown\nf 1/1/1 2/1/1 3/1/1\n",
    };
    for (size_t i = 0; i < MM_COUNT_OF(spellings); i++) {
        assert_is_the_triangle(load(*state, spellings[i]));
        assert_string_equal(folder_messages(*state), "");
    }
    mm_buffer wide = {0};
    append_little_endian(&wide, 0xfeff, 2);
    for (const char *at = TRIANGLE; *at != '\0'; at++) {
        append_little_endian(&wide, (uint8_t)*at, 2);
    }
    folder_write(*state, "WIDE.OBJ", wide.bytes, wide.size);
    assert_is_the_triangle(folder_mesh(*state, "WIDE.OBJ"));
    mm_buffer_free(&wide);
}

static void faces_of_different_forms_may_be_mixed(void **state) {
    const mm_mesh *mesh =
        load(*state, CORNERS "vt 0.25 0.75\nvn 0 0.6 0.8\nf 1 2 3\nf 1/1 2/1 3/1\n"
                             "f 1//1 2//1 3//1\nf 1/1/1 2/1/1 3/1/1\nf 1 2 3\n");
    static const double expected[][2] = {{0, 0}, {0.75, 0}, {0, 0.6}, {0.75, 0.6}, {0, 0}};
    assert_int_equal(mesh->indices.count, 15);
    for (size_t i = 0; i < mesh->indices.count; i++) {
        const mm_vertex *corner = &mesh->vertices.items[mesh->indices.items[i]];
        assert_near(corner->uv[1], expected[i / 3][0], 1e-6);
        assert_near(corner->normal[1], expected[i / 3][1], 1e-6);
    }
}

static void a_concave_face_keeps_its_area(void **state) {
    const mm_mesh *mesh =
        load(*state, "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n");
    assert_near(measure(mesh).area, 3, 0);
}

static void vertex_colours_are_kept(void **state) {
    const mm_mesh *mesh = load(*state, "v 0 0 0\nv 2 0 0 1 0.2 0\nv 0 1 0 0 0 1\nf 1 2 3\n");
    assert_memory_equal(mesh->vertices.items[0].color, "\xff\xff\xff\xff", 4);
    assert_memory_equal(mesh->vertices.items[1].color, "\xff\x33\0\xff", 4);
    assert_memory_equal(mesh->vertices.items[2].color, "\0\0\xff\xff", 4);
}

static void files_are_found_as_windows_names_them(void **state) {
    test_folder *folder = *state;
    folder_write_text(folder, "my cube.mtl", "newmtl skin\r\nmap_Kd -s 1 1 1 tex\\a b.PNG\r\n");
    folder_write_small_png(folder, "tex/a b.png");
    const mm_mesh *mesh = load(folder, "mtllib my cube.mtl\r\nusemtl skin\r\n" TRIANGLE);
    assert_string_equal(folder_messages(folder), "");
    assert_int_equal(mesh->parts.items[0].texture, 0);
    const mm_texture *texture = folder->importer.program->textures.items;
    assert_string_equal(texture->name, "a b.png");
    assert_memory_equal(texture->pixels, "\xff\x80\0\x7f", 4);
    assert_contains(mm_buffer_text(&folder->observed), "/my cube.mtl\n");
    assert_contains(mm_buffer_text(&folder->observed), "/tex/a b.png\n");
}

static void each_material_becomes_a_part(void **state) {
    test_folder *folder = *state;
    folder_write_text(folder, "one.mtl",
                      "newmtl Material #1\nKd 1 .5 0\nd 0.5\nTr 0\nPr 0.3\nPm 1\nNs 0\n"
                      "newmtl Material #2\nKd 0,2\nTr 0,25\nNs 250\n"
                      "newmtl unused\nmap_Kd gone.png\n");
    folder_write_text(folder, "sub/two.mtl",
                      "newmtl tiled\nKd 0 0 0\nmap_Kd -clamp off -s 2 3 -o 0.5 wood.png\n"
                      "newmtl red\nKd 1 0 0\nmap_Kd \"C:\\Users\\me\\wood.png\"\n");
    folder_write_small_png(folder, "sub/wood.png");
    const mm_mesh *mesh = load(folder, TRIANGLE "usemtl Material #1\nf 1 2 3\n"
                                                "usemtl Material #2\nf 1 2 3\n"
                                                "usemtl tiled\nf 1/3 2/3 3/3\n"
                                                "usemtl red\nf 1 2 3\n"
                                                "usemtl Material #1\nf 1 2 3\n"
                                                "mtllib one.mtl sub/two.mtl\n");
    const mm_mesh_part expected[] = {{0, 3, MM_NO_INDEX, {1, 1, 1, 1}, -1, -1},
                                     {3, 6, MM_NO_INDEX, {1, 0.5F, 0, 0.5F}, 1, 0.3F},
                                     {9, 3, MM_NO_INDEX, {0.2F, 0.2F, 0.2F, 0.75F}, -1, 0.5F},
                                     {12, 3, 0, {1, 1, 1, 1}, -1, -1},
                                     {15, 3, 0, {1, 0, 0, 1}, -1, -1}};
    assert_string_equal(folder_messages(folder), "");
    assert_int_equal(mesh->parts.count, MM_COUNT_OF(expected));
    assert_memory_equal(mesh->parts.items, expected, sizeof expected);
    assert_int_equal(folder->importer.program->textures.count, 1);
    const float *uv = mesh->vertices.items[mesh->indices.items[12]].uv;
    assert_true(uv[0] == 0.5F && uv[1] == 3);
}

static void a_missing_library_or_texture_is_a_warning(void **state) {
    test_folder *folder = *state;
    const char *model = "mtllib skin.mtl\nusemtl a\n" TRIANGLE "usemtl b\nf 1 2 3\n";
    static const char *const missing[] = {"/skin.mtl", "/gone.png"};
    for (size_t i = 0; i < MM_COUNT_OF(missing); i++) {
        const mm_mesh *mesh = load(folder, model);
        assert_true(mesh->parts.count == 1 && mesh->parts.items[0].texture == MM_NO_INDEX);
        assert_near(mesh->parts.items[0].color[0], 1, 0);
        assert_int_equal(mm_report_warning_count(folder->importer.report), 1);
        assert_contains(folder_messages(folder), "scene.mm:7:1: warning: ");
        assert_contains(folder_messages(folder), missing[i]);
        assert_contains(mm_buffer_text(&folder->observed), missing[i]);
        folder_write_text(folder, "skin.mtl",
                          "newmtl a\nmap_Kd gone.png\nnewmtl b\nmap_Kd gone.png");
    }
    folder_write_text(folder, "gone.png", "\x89PNG");
    assert_contains(folder_mesh_error(folder, "a.obj"), "gone.png': this PNG is damaged");
}

static void faults_are_named(void **state) {
    static const char *const faults[][2] = {
        {"", "it has no faces"},
        {CORNERS, "it has no faces"},
        {"<html>Not Found</html>", "it is not an OBJ model"},
        {CORNERS "v 1 2", "the vertex on its line 4 needs three numbers"},
        {"v 0,5,0\n" TRIANGLE, "the vertex on its line 1 needs three numbers, with only spaces"},
        {"v 0, 5, 0\n" TRIANGLE, "the vertex on its line 1 needs three numbers, with only spaces"},
        {CORNERS "f 1 2 3\nf 1 2", "cut short in its line 5"},
        {CORNERS "f 1 2 x\n", "the face on its line 4"},
        {CORNERS "f 1 2 4\n", "index out of range"},
        {CORNERS "f 1 2 0\n", "damaged"},
        {CORNERS "f 1 2 -4\n", "index out of range"},
        {"v 1e39 0 0\n" TRIANGLE, "not a finite number"},
    };
    for (size_t i = 0; i < MM_COUNT_OF(faults); i++) {
        folder_write_text(*state, "a.obj", faults[i][0]);
        assert_contains(folder_mesh_error(*state, "a.obj"), faults[i][1]);
    }
    folder_write_small_png(*state, "picture.obj");
    assert_contains(folder_mesh_error(*state, "picture.obj"), "it is not an OBJ file");
    folder_write_small_png(*state, "a.png");
    assert_contains(folder_mesh_error(*state, "a.png"),
                    "must be a .obj, .gltf, .glb, .stl or .ply");
    assert_contains(folder_mesh_error(*state, "gone.obj"), "gone.obj': No such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(every_spelling_gives_the_same_triangle),
        folder_test(faces_of_different_forms_may_be_mixed),
        folder_test(a_concave_face_keeps_its_area),
        folder_test(vertex_colours_are_kept),
        folder_test(files_are_found_as_windows_names_them),
        folder_test(each_material_becomes_a_part),
        folder_test(a_missing_library_or_texture_is_a_warning),
        folder_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* glTF, STL and PLY. */
#include "tests/assets/folder.h"

/* assimp loses a few bytes of its own when a glTF's buffer is cut short. */
const char *__lsan_default_suppressions(void) __attribute__((visibility("default")));
const char *__lsan_default_suppressions(void) {
    return "leak:libassimp";
}

static const float corners[] = {0, 0, 0, 2, 0, 0, 0, 1, 0};

static void append_floats(mm_buffer *out, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        append_little_endian(out, float_bits(values[i]), 4);
    }
}

/* Loads the triangle from the file, which must be refused if it is cut more than `slack` short. */
static const mm_mesh *load_whole(test_folder *folder, const char *name, mm_buffer *file,
                                 size_t slack) {
    for (size_t size = 0; size + slack < file->size; size++) {
        folder_write(folder, name, file->bytes, size);
        assert_contains(folder_mesh_error(folder, name), name);
    }
    folder_write(folder, name, file->bytes, file->size);
    mm_buffer_free(file);
    const mm_mesh *mesh = folder_mesh(folder, name);
    assert_string_equal(folder_messages(folder), "");
    assert_int_equal(mm_mesh_triangle_count(mesh), 1);
    assert_vector(measure(mesh).facing, 0, 0, 1, 1e-6);
    assert_vector(mm_vertex_normal(mesh->vertices.items), 0, 0, 1, 1e-6);
    return mesh;
}

static void stl_loads_as_text_or_bytes(void **state) {
    mm_buffer file = {0};
    mm_buffer_append_text(&file,
                          "\xef\xbb\xbfSOLID my vertex\r\n FACET NORMAL 0 0 0\r\n OUTER LOOP\r\n"
                          "  VERTEX 0 0 0\r\n  VERTEX 2 0 0\r\n\tVERTEX .0 1.0E+000 0\r\n"
                          " ENDLOOP\r\n ENDFACET\r\nENDSOLID");
    load_whole(*state, "text.stl", &file, 0);
    for (size_t padding = 0; padding < 2; padding++) {
        mm_buffer_printf(&file, "%-80s", "solid, though it is binary");
        append_little_endian(&file, 1, 4);
        append_floats(&file, (const float[]){1, 0, 0}, 3);
        append_floats(&file, corners, 9);
        append_little_endian(&file, 0, 2 + padding);
        const mm_mesh *mesh = load_whole(*state, "bytes.stl", &file, padding);
        assert_near(mesh->parts.items[0].color[0], 1, 0);
    }
}

static void append_ply_header(mm_buffer *file, const char *format, const char *vertex_count) {
    mm_buffer_printf(
        file,
        "ply\r\nformat %s 1.0\r\ncomment a triangle\r\nelement vertex %s\r\n"
        "property uchar red\r\nproperty uchar green\r\nproperty uchar blue\r\n"
        "property float x\r\nproperty float y\r\nproperty float z\r\nelement face 1\r\n"
        "property list uchar int vertex_indices\r\nend_header\r\n",
        format, vertex_count);
}

static void ply_loads_as_text_or_in_either_byte_order(void **state) {
    mm_buffer file = {0};
    append_ply_header(&file, "ascii", "3");
    mm_buffer_append_text(&file,
                          "10 13 0 0 0 0\r\n\r\n 10 13 0\t2 0 0 \r\n10 13 0 0 1 0\r\n3 0 1 2");
    assert_memory_equal(load_whole(*state, "a.ply", &file, 0)->vertices.items->color, "\n\r\0\xff",
                        4);
    for (int big = 0; big < 2; big++) {
        void (*append)(mm_buffer *, uint32_t, size_t) =
            big ? append_big_endian : append_little_endian;
        append_ply_header(&file, big ? "binary_big_endian" : "binary_little_endian", "3");
        for (size_t i = 0; i < 9; i++) {
            mm_buffer_append(&file, "\n\r",
                             i % 3 == 0 ? 3 : 0); /* bytes that look like line ends */
            append(&file, float_bits(corners[i]), 4);
        }
        append(&file, 3, 1);
        for (uint32_t i = 0; i < 3; i++) {
            append(&file, i, 4);
        }
        const mm_mesh *mesh = load_whole(*state, "a.ply", &file, 0);
        assert_memory_equal(mesh->vertices.items->color, "\n\r\0\xff", 4);
    }
}

static void a_ply_may_name_a_texture(void **state) {
    folder_write_small_png(*state, "skin.png");
    folder_write_text(*state, "a.ply",
                      "ply\nformat ascii 1.0\ncomment TextureFile skin.png\nelement vertex 3\n"
                      "property float x\nproperty float y\nproperty float z\nproperty float s\n"
                      "property float t\nelement camera 1\nproperty float zoom\nelement face "
                      "1\nproperty list uchar int vertex_indices\n"
                      "end_header\n0 0 0 0 0\n2 0 0 1 0\n0 1 0 0 0.5\nnan\n3 0 1 2\n");
    const mm_mesh *mesh = folder_mesh(*state, "a.ply");
    assert_int_equal(mesh->parts.items[0].texture, 0);
    assert_near(mesh->vertices.items[2].uv[1], 0.5, 0);
}

static void a_ply_cannot_claim_what_it_lacks(void **state) {
    static const char *const faults[][3] = {
        {"2000000000", "3 0 1 2", "cut short"},
        {"3", "2000000000 0 1 2", "cut short"},
        {"3,000", "3 0 1 2", "damaged"},
        {"3", "-1 0 1 2", "damaged"},
        {"3", "3 0 1 x", "damaged"},
        {"3\nelement 4294967295 1\nproperty int junk", "3 0 1 2", "cut short"},
        {"3", "3 0 1 3", "a vertex that it does not have"}};
    for (size_t i = 0; i < MM_COUNT_OF(faults); i++) {
        mm_buffer file = {0};
        append_ply_header(&file, "ascii", faults[i][0]);
        mm_buffer_printf(&file, "0 0 0 0 0 0\n0 0 0 2 0 0\n0 0 0 0 1 0\n%s\n", faults[i][1]);
        folder_write(*state, "a.ply", file.bytes, file.size);
        assert_contains(folder_mesh_error(*state, "a.ply"), faults[i][2]);
        mm_buffer_free(&file);
    }
}

static mm_buffer gltf_data(void) {
    mm_buffer data = {0};
    append_floats(&data, corners, 9);
    append_floats(&data, (const float[]){0, 0.25F, 1, 0.25F, 0, 1}, 6);
    append_floats(&data, (const float[]){0.2159F, 1, 0, 1, 1, 1, 1, 1, 1}, 9);
    append_small_png(&data);
    mm_buffer_append(&data, "\0\0", -data.size % 4);
    return data;
}

typedef struct gltf_form {
    const char *buffer; /* its members but the length */
    const char *image;
    const char *alpha_mode;
    const char *count;
} gltf_form;

/* The triangle is mirrored in x by a node, under one that moves it. */
static mm_buffer gltf_json(gltf_form form, size_t data_size) {
    mm_buffer json = {0};
    mm_buffer_printf(
        &json,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
        "'nodes':[{'translation':[10,20,30],'children':[1]},{'scale':[-1,1,1],'mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'COLOR_0':2},"
        "'material':0}]}],'materials':[{'alphaMode':'%s','pbrMetallicRoughness':{"
        "'baseColorFactor':[1,0.2140,0,0.5],'metallicFactor':0.25,'roughnessFactor':0.75,"
        "'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':"
        "{'offset':[0.125,0.5],'rotation':1.57079633,'scale':[2,3]}}}}}],"
        "'extensionsUsed':['KHR_texture_transform'],'textures':[{'source':0}],'images':[{%s}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count': %s,'type':'VEC3'},"
        "{'bufferView':1,'componentType':5126,'count':3,'type':'VEC2'},"
        "{'bufferView':2,'componentType':5126,'count':3,'type':'VEC3'}],"
        "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':0,'byteOffset':36,'byteLength':24},"
        "{'buffer':0,'byteOffset':60,'byteLength':36},"
        "{'buffer':0,'byteOffset':96,'byteLength':%zu}],'buffers':[{%s'byteLength':%zu}]}",
        form.alpha_mode, form.image, form.count, data_size - 96, form.buffer, data_size);
    for (size_t i = 0; i < json.size; i++) {
        json.bytes[i] = (char)(json.bytes[i] == '\'' ? '"' : json.bytes[i]);
    }
    return json;
}

static void assert_is_the_gltf(const test_folder *folder, bool blended) {
    const mm_mesh *mesh = &folder->mesh;
    assert_true(mesh->low[0] == 8 && mesh->low[1] == 20 && mesh->low[2] == 30);
    assert_true(mesh->high[0] == 10 && mesh->high[1] == 21 && mesh->high[2] == 30);
    const mm_mesh_part *part = mesh->parts.items;
    assert_near(part->color[1], 0.5, 1e-3);
    assert_near(part->color[3], blended ? 0.5 : 1, 0);
    assert_true(part->metallic == 0.25F && part->roughness == 0.75F);
    const mm_texture *texture = &folder->importer.program->textures.items[part->texture];
    assert_memory_equal(texture->pixels, blended ? "\xff\x80\0\x7f" : "\xff\x80\0\xff", 4);
    const mm_vertex *first = &mesh->vertices.items[2]; /* the mirror reverses their order */
    assert_near(first->uv[0], 0.125 + 3 * 0.25, 1e-6);
    assert_near(first->uv[1], 1 - 0.5, 1e-6);
    assert_near(mesh->vertices.items[1].uv[1], 1 - (0.5 - 2), 1e-6);
    assert_memory_equal(first->color, "\x80\xff\0\xff", 4);
}

static void a_glb_keeps_its_nodes_colours_and_picture(void **state) {
    mm_buffer data = gltf_data();
    mm_buffer json = gltf_json(
        (gltf_form){"", "'bufferView':3,'mimeType':'image/png'", "BLEND", "3"}, data.size);
    mm_buffer_append(&json, "   ", -json.size % 4);
    mm_buffer file = {0};
    mm_buffer_append_text(&file, "glTF");
    append_little_endian(&file, 2, 4);
    append_little_endian(&file, (uint32_t)(28 + json.size + data.size), 4);
    append_little_endian(&file, (uint32_t)json.size, 4);
    mm_buffer_printf(&file, "JSON%s", json.bytes);
    append_little_endian(&file, (uint32_t)data.size, 4);
    mm_buffer_append(&file, "BIN", 4);
    mm_buffer_append(&file, data.bytes, data.size);
    load_whole(*state, "a.glb", &file, 0);
    assert_is_the_gltf(*state, true);
    mm_buffer_free(&json);
    mm_buffer_free(&data);
}

static void a_gltf_finds_the_files_beside_it(void **state) {
    mm_buffer data = gltf_data();
    gltf_form form = {"'uri':'my%20data.bin',", "'uri':'maps/a%20b.png'", "OPAQUE", "3"};
    mm_buffer json = gltf_json(form, data.size);
    folder_write(*state, "a.gltf", json.bytes, json.size);
    assert_contains(folder_mesh_error(*state, "a.gltf"), "my data.bin': No such file");
    folder_write(*state, "my data.bin", data.bytes, 50);
    assert_contains(folder_mesh_error(*state, "a.gltf"), "cut short");
    folder_write(*state, "my data.bin", data.bytes, data.size);
    assert_int_equal(folder_mesh(*state, "a.gltf")->parts.items[0].texture, MM_NO_INDEX);
    assert_contains(folder_messages(*state), "warning: cannot find");
    folder_write_small_png(*state, "maps/a b.png");
    load_whole(*state, "a.gltf", &json, 0);
    assert_is_the_gltf(*state, false);

    form.count = "2000000000";
    json = gltf_json(form, data.size);
    folder_write(*state, "a.gltf", json.bytes, json.size);
    assert_contains(folder_mesh_error(*state, "a.gltf"), "--limit assets=N");
    mm_buffer_free(&json);
    mm_buffer_free(&data);
}

static void a_file_of_another_type_is_refused(void **state) {
    static const char *const names[] = {"a.gltf", "a.glb", "a.stl", "a.ply"};
    for (size_t i = 0; i < MM_COUNT_OF(names); i++) {
        folder_write_text(*state, names[i], "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n");
        assert_contains(folder_mesh_error(*state, names[i]), "it is not a");
        folder_write_small_png(*state, names[i]);
        assert_contains(folder_mesh_error(*state, names[i]), "it is not a");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(stl_loads_as_text_or_bytes),
        folder_test(ply_loads_as_text_or_in_either_byte_order),
        folder_test(a_ply_may_name_a_texture),
        folder_test(a_ply_cannot_claim_what_it_lacks),
        folder_test(a_glb_keeps_its_nodes_colours_and_picture),
        folder_test(a_gltf_finds_the_files_beside_it),
        folder_test(a_file_of_another_type_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

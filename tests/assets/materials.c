/* What a mesh keeps of its materials' maps, from the file and through a .mmb. */
#include "tests/assets/folder.h"

#include <motionmachine/assemble.h>

#define TRIANGLE "v 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3\n"

static void write_pixel(const test_folder *folder, const char *name, uint8_t red, uint8_t blue) {
    mm_buffer png = {0};
    append_png(&png, (png_form){1, 1, 8, 2, NULL}, (const uint8_t[]){0, red, red, blue}, 4);
    folder_write(folder, name, png.bytes, png.size);
    mm_buffer_free(&png);
}

static const mm_material *load_mtl(test_folder *folder, const char *text) {
    folder_write_text(folder, "a.mtl", text);
    folder_write_text(folder, "a.obj", "mtllib a.mtl\n" TRIANGLE);
    const mm_mesh *mesh = folder_mesh(folder, "a.obj");
    return mm_part_material(mesh, mesh->parts.items);
}

static void an_mtl_glows_and_has_maps(void **state) {
    test_folder *folder = *state;
    write_pixel(folder, "normals.png", 128, 255);
    write_pixel(folder, "grey.png", 60, 60);
    folder_write_small_png(folder, "orange.png");
    assert_ptr_equal(load_mtl(folder, "newmtl a\nKe 0 0 0\n"), &mm_plain_material);

    const mm_material *material =
        load_mtl(folder, "newmtl a\nKe 4 2 0\nmap_d grey.png\nmap_Kd -s 2 2 orange.png\n"
                         "map_Bump -bm 0.5 -o 0.25 normals.png\n");
    assert_string_equal(folder_messages(folder), "");
    assert_near(material->emissive[1], 0.2140, 1e-4);
    assert_true(material->emissive_strength == 4 && material->normal_scale == 0.5F);
    const mm_texture *textures = folder->importer.program->textures.items;
    assert_memory_equal(textures[folder->mesh.parts.items->texture].pixels, "\xff\x80\0\x3c", 4);
    const float undone[2][3] = {{0.5F, 0, 0.25F}, {0, 0.5F, 0}};
    for (size_t i = 0; i < 6; i++) {
        assert_near(material->maps[MM_MAP_NORMAL].transform[i / 3][i % 3], undone[i / 3][i % 3], 0);
    }

    assert_ptr_equal(load_mtl(folder, "newmtl a\nbump grey.png\n"), &mm_plain_material);
    assert_contains(folder_messages(folder), "'grey.png', which holds heights");
}

/* Every attribute reads the same floats, at a stride of four. The node is a mirror in x. */
static void write_gltf(const test_folder *folder) {
    char json[] =
        "{'asset':{'version':'2.0'},'nodes':[{'mesh':0,'scale':[-1,1,1]}],"
        "'meshes':[{'primitives':[{'material':0,'attributes':"
        "{'POSITION':0,'NORMAL':0,'TANGENT':1,'TEXCOORD_0':2,'TEXCOORD_1':3}}]}],"
        "'materials':[{'alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,"
        "'emissiveFactor':[1,0.5,0],'normalTexture':{'index':0,'scale':2},"
        "'occlusionTexture':{'index':0,'texCoord':1,'strength':0.5},'pbrMetallicRoughness':"
        "{'metallicFactor':0.75,'metallicRoughnessTexture':{'index':0}}}],"
        "'textures':[{'source':0,'sampler':0}],'images':[{'uri':'a.png'}],"
        "'samplers':[{'wrapS':33648,'wrapT':33071,'magFilter':9728,'minFilter':9729}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC4'},"
        "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC2'},"
        "{'bufferView':0,'byteOffset':8.0,'componentType':5126,'count':3,'type':'VEC2'}],"
        "'bufferViews':[{'buffer':0,'byteLength':48,'byteStride':16}],"
        "'buffers':[{'uri':'a.bin','byteLength':48}]}";
    for (char *at = json; *at != '\0'; at++) {
        *at = (char)(*at == '\'' ? '"' : *at);
    }
    mm_buffer data = {0};
    for (size_t i = 0; i < 12; i++) {
        append_little_endian(&data, float_bits(i % 4 == 3 || i % 4 == i / 4 ? 1 : 0), 4);
    }
    folder_write(folder, "a.bin", data.bytes, data.size);
    folder_write_text(folder, "a.gltf", json);
    folder_write_small_png(folder, "a.png");
    folder_write_text(folder, "scene.mm", "mesh m = \"a.gltf\", \"culled\"\n");
    mm_buffer_free(&data);
}

static void assert_has_every_map(const mm_program *program) {
    assert_non_null(program);
    const mm_mesh *mesh = program->meshes.items;
    const mm_material *material = mm_part_material(mesh, mesh->parts.items);
    const mm_map *occlusion = &material->maps[MM_MAP_OCCLUSION];
    assert_true(mesh->culled && material->double_sided && material->alpha_cutoff == 0.25F);
    assert_true(material->metallic == 0.75F && mesh->parts.items->roughness < 0);
    assert_true(material->normal_scale == 2 && material->occlusion_strength == 0.5F);
    assert_true(material->emissive[1] == 0.5F && program->textures.count == 1);
    assert_true(occlusion->second_uv && !material->maps[MM_MAP_NORMAL].second_uv);
    assert_true(occlusion->sampler.wrap[0] == MM_WRAP_MIRROR &&
                occlusion->sampler.wrap[1] == MM_WRAP_CLAMP);
    assert_true(occlusion->sampler.nearest_larger && occlusion->sampler.no_mipmaps);
    /* The mirror reverses the vertices. */
    assert_true(mesh->second_uvs.items[0].at[0] == 1 && mesh->second_uvs.items[0].at[1] == 0);
    assert_true(mesh->tangents.items[2].along[0] == -1 && mesh->tangents.items[2].sign == -1);
}

static void a_gltf_keeps_every_map_through_bytecode(void **state) {
    test_folder *folder = *state;
    write_gltf(folder);
    mm_program *program = mm_assemble_file(folder->scene, NULL, NULL);
    assert_has_every_map(program);
    size_t size = 0;
    void *bytes = mm_program_save(program, false, &size);
    mm_program *loaded = mm_program_load(bytes, size, "a.mmb", NULL, NULL);
    assert_has_every_map(loaded);

    folder->limits.most[MM_LIMIT_ASSETS] = 4 + mm_mesh_size(loaded->meshes.items) - 1;
    assert_null(mm_program_load(bytes, size, "a.mmb", &folder->limits, folder->importer.report));
    assert_contains(folder_messages(folder), "--limit assets=N");
    loaded->meshes.items->second_uvs.count--;
    assert_false(mm_program_verify(loaded, "a.mmb", NULL));
    free(bytes);
    mm_program_free(loaded);
    mm_program_free(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(an_mtl_glows_and_has_maps),
        folder_test(a_gltf_keeps_every_map_through_bytecode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Other people's files, against the measurements that come with them. */
#include "formats/files/file.h"
#include "tests/assets/folder.h"

#include <stdio.h>

enum {
    SKIPPED = 77
};

typedef struct sample_path {
    char text[4096];
} sample_path;

static sample_path path_of(const char *name) {
    sample_path path;
    const char *folder = getenv("MM_SAMPLE_DATA");
    snprintf(path.text, sizeof path.text, "%s/%s", folder ? folder : "", name);
    return path;
}

static void meshes_have_their_triangles_and_bounds(void **state) {
    static const struct {
        const char *name;
        size_t triangles;
        double low[3];
        double high[3];
    } samples[] = {
        {"mesh/spot/spot_quadrangulated.obj",
         5856,
         {-0.471552, -0.736784, -0.668909},
         {0.471552, 0.953646, 1.049}},
        {"mesh/spider/spider.obj",
         1368,
         {-92.6552, -42.2338, -106.691},
         {57.9362, 37.504, 86.6912}},
        {"mesh/concave_polygon.obj", 64, {-1.146, 1.6575, 1.6055}, {-1.146, 3.1425, 3.0905}},
        {"mesh/empty_mat.obj", 256, {-1, -1, -1}, {1, 2.80246, 1}},
        {"mesh/cube_with_vertexcolors.obj", 12, {0, 0, 0}, {1, 1, 1}},
        {"mesh/sphereWithHole.stl", 285, {0, 0, 0}, {3, 3, 3}},
        {"mesh/Spider_binary.stl", 1368, {-3.11489, -4, -1.64933}, {3.11489, 4, 1.64933}},
        {"mesh/AnimatedMorphCube.gltf", 12, {-1, -1, -1}, {1, 1, 1}},
    };
    for (size_t i = 0; i < MM_COUNT_OF(samples); i++) {
        const mm_mesh *mesh = folder_mesh(*state, path_of(samples[i].name).text);
        assert_string_equal(folder_messages(*state), "");
        assert_int_equal(mm_mesh_triangle_count(mesh), samples[i].triangles);
        const double tolerance = 1e-5 * (samples[i].high[1] - samples[i].low[1]);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(mesh->low[axis], samples[i].low[axis], tolerance);
            assert_near(mesh->high[axis], samples[i].high[axis], tolerance);
        }
    }
}

static void meshes_keep_their_shape_and_looks(void **state) {
    test_folder *folder = *state;
    const measures ring = measure(folder_mesh(folder, path_of("mesh/concave_polygon.obj").text));
    assert_near(ring.area, fabs(ring.facing.x), 1e-6);

    const measures cow =
        measure(folder_mesh(folder, path_of("mesh/spot/spot_quadrangulated.obj").text));
    assert_true(cow.volume > 0 && cow.misfitting == 0);

    const mm_mesh *spider = folder_mesh(folder, path_of("mesh/spider/spider.obj").text);
    assert_int_equal(spider->parts.count, 4);
    for (size_t i = 0; i < spider->parts.count; i++) {
        assert_int_equal(spider->parts.items[i].texture, i);
    }
}

static void pictures_have_their_sizes(void **state) {
    static const struct {
        const char *name;
        uint32_t width;
        uint32_t height;
        bool has_alpha;
    } samples[] = {
        {"image/basn0g01.png", 32, 32, false},
        {"image/basn4a08.png", 32, 32, true},
        {"image/tbbn3p08.png", 32, 32, true},
        {"image/basn2c16.png", 32, 32, false},
        {"image/basi6a08.png", 32, 32, true},
        {"image/s09n3p02.png", 9, 9, false},
        {"image/testorig.jpg", 227, 149, false},
        {"mesh/spot/spot_texture.png", 1024, 1024, false},
        {"mesh/spider/SpiderTex.jpg", 249, 250, false},
        {"mesh/spider/drkwood2.jpg", 768, 768, false},
        {"mesh/spider/engineflare1.jpg", 128, 128, false},
        {"mesh/spider/wal67ar_small.jpg", 250, 250, false},
        {"mesh/spider/wal69ar_small.jpg", 250, 250, false},
    };
    for (size_t i = 0; i < MM_COUNT_OF(samples); i++) {
        const mm_texture *texture = folder_texture(*state, path_of(samples[i].name).text);
        assert_int_equal(texture->width, samples[i].width);
        assert_int_equal(texture->height, samples[i].height);
        assert_int_equal(texture->pixels[3], samples[i].has_alpha ? 0 : 255);
    }
}

int main(void) {
    if (!mm_path_exists(path_of("mesh").text)) {
        puts("skipped: the outside sample files are absent");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        folder_test(meshes_have_their_triangles_and_bounds),
        folder_test(meshes_keep_their_shape_and_looks),
        folder_test(pictures_have_their_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

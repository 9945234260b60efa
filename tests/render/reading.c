/* What a host with a renderer of its own reads, through the public headers alone. */
#include "tests/support/scene.h"

#include <motionmachine/shape.h>
#include <stdio.h>
#include <stdlib.h>

static const double PI = 3.14159265358979;

static void transform(const float rows[12], const float columns[16], const float *point,
                      double out[3]) {
    double local[4] = {0, 0, 0, 1};
    for (int i = 0; i < 3; i++) {
        local[i] = columns[i] * point[0] + columns[4 + i] * point[1] + columns[8 + i] * point[2] +
                   columns[12 + i];
    }
    for (size_t i = 0; i < 3; i++) {
        const float *row = rows + 4 * i;
        out[i] = row[0] * local[0] + row[1] * local[1] + row[2] * local[2] + row[3];
    }
}

/* The volume between a part's triangles and the plane y = 0, which is that of a closed shape. */
static double volume_under(mm_shape *shape, size_t part, const float rows[12]) {
    size_t vertex_count = 0;
    size_t count = 0;
    int corners = 0;
    float local[16];
    const char *vertices = mm_shape_vertices(shape, part, &vertex_count);
    const uint32_t *indices = mm_shape_indices(shape, part, &count, &corners);
    assert_true(mm_shape_matrix(shape, part, local) && corners == 3);
    double volume = 0;
    for (size_t i = 0; i < count; i += 3) {
        double p[3][3];
        for (size_t k = 0; k < 3; k++) {
            assert_true(indices[i + k] < vertex_count);
            transform(rows, local,
                      (const void *)(vertices + (size_t)indices[i + k] * MM_VERTEX_SIZE), p[k]);
        }
        const double area =
            (p[1][2] - p[0][2]) * (p[2][0] - p[0][0]) - (p[1][0] - p[0][0]) * (p[2][2] - p[0][2]);
        volume += area * (p[0][1] + p[1][1] + p[2][1]) / 6;
    }
    return volume;
}

static double volume_of(const char *source) {
    test_scene scene = scene_open(source);
    const mm_frame *frame = scene_draw(&scene, 0);
    mm_shape *shape = mm_shape_new(scene.program);
    double volume = 0;
    for (size_t i = 0; i < mm_frame_run_count(frame); i++) {
        const mm_draw_run *run = mm_frame_run(frame, i);
        for (size_t draw = 0; mm_shape_read(shape, run, draw); draw++) {
            for (size_t part = 0; part < mm_shape_part_count(shape); part++) {
                volume += volume_under(shape, part, mm_run_matrices(run) + 12 * draw);
            }
        }
    }
    mm_shape_free(shape);
    scene_close(&scene);
    return volume;
}

static void the_triangles_hold_each_shapes_volume(void **state) {
    (void)state;
    assert_near(volume_of("rotate 1,2,3, 1\n scale 2\n drawBox 0,0,0, 1,2,3"), 48, 1e-4);
    assert_near(volume_of("repeat 100 as i\n push\n rotate x i\n drawBox 0,0,0, 1,1,i\n pop\n end"),
                4950, 0.01);
    assert_near(volume_of("drawRod 0,0,3, 1"), 3 * PI + 4 * PI / 3, 0.1);
    assert_near(volume_of("func h(a, b) = 2 + a\n terrain g = h, 3, 5\n texturedModel g"), 18,
                1e-4);
    assert_near(volume_of("surface 3, 3 as u, v\n translate 2*u, 1 + u, -3*v\n end"), 9, 1e-4);
}

static void a_part_has_its_paint_and_a_lasting_id(void **state) {
    (void)state;
    char source[4096];
    snprintf(
        source, sizeof source,
        "color 2,0.5,0,0.25\n material 1, 0.5, 3\n useTexture \"%s/tests/render/white.png\", 4\n"
        "drawSphere 1\n drawSphere 2\n drawSprite 1\n surface 1, 1 as u, v\n translate u, v, 0\n "
        "end",
        getenv("MM_SOURCE_DIR"));
    test_scene scene = scene_open(source);
    const mm_frame *frame = scene_draw(&scene, 0);
    mm_shape *shape = mm_shape_new(scene.program);
    assert_true(mm_shape_read(shape, mm_frame_run(frame, 0), 0));
    float numbers[8];
    assert_true(mm_shape_paint(shape, 0, numbers, numbers + 4));
    assert_memory_equal(numbers, ((float[8]){1, 0.5F, 0, 0.25F, 1, 0.5F, 3, 0}), sizeof numbers);
    assert_false(mm_shape_texture_rows(shape, 0, numbers));
    assert_memory_equal(numbers, ((float[8]){4, 0, 0, 0, 0, 4, 0, 0}), sizeof numbers);
    int size[2] = {0};
    assert_int_equal(
        mm_program_texture(scene.program, (size_t)mm_shape_texture(shape, 0), size, size + 1)[0],
        255);
    assert_int_equal(size[0] * size[1], 1);
    assert_null(mm_program_texture(scene.program, 1, size, size + 1));
    assert_int_equal(mm_shape_texture(shape, 1), -1);

    uint64_t ids[4];
    for (size_t i = 0; i < 4; i++) {
        assert_true(mm_shape_read(shape, mm_frame_run(frame, i), 0));
        assert_int_equal(mm_shape_flags(shape, 0),
                         MM_SHAPE_SEE_THROUGH | (i == 2 ? MM_SHAPE_SPRITE | MM_SHAPE_UNLIT : 0));
        ids[i] = mm_shape_mesh_id(shape, 0);
    }
    assert_true(ids[0] != 0 && ids[1] == ids[0] && ids[2] != ids[0] && ids[3] == 0);
    assert_false(mm_shape_read(shape, mm_frame_run(frame, 0), 1));
    assert_int_equal(mm_shape_part_count(shape), 0);
    mm_shape_free(shape);
    scene_close(&scene);
}

static void runs_say_what_program_order_does(void **state) {
    (void)state;
    test_scene scene = scene_open(
        "repeat 70 as i\n push\n translate x i\n color i,0,0\n drawSphere 2*i\n pop\n end");
    const mm_frame *frame = scene_draw(&scene, 0);
    double sum = 0;
    for (size_t i = 0; i < mm_frame_run_count(frame); i++) {
        const mm_draw_run *run = mm_frame_run(frame, i);
        assert_string_equal(mm_run_op(run), "drawSphere");
        assert_false(mm_run_is_uniform(run));
        for (size_t draw = 0; draw < mm_run_draw_count(run); draw++) {
            const float x = mm_run_matrices(run)[12 * draw + 3];
            assert_true(mm_run_color(run, draw)[0] == x && mm_run_operands(run, draw)[0] == 2 * x);
            sum += x;
        }
        assert_null(mm_run_color(run, mm_run_draw_count(run)));
    }
    assert_near(sum, 69 * 35, 0);
    assert_null(mm_frame_run(frame, mm_frame_run_count(frame)));
    scene_close(&scene);
}

static void joints_come_all_at_once_or_by_name(void **state) {
    (void)state;
    test_scene scene = scene_open(
        "actor a\n on draw\n joint \"hip\"\n translate y 2\n joint \"head\"\n end\n end\n"
        "on start\n repeat 9 as i\n translate x 1\n spawn a\n end\n end\n joint \"head\"");
    const mm_frame *frame = scene_draw(&scene, 0);
    float matrices[19][16];
    uint64_t actors[19];
    const char *names[19];
    assert_int_equal(mm_frame_joint_count(frame), 19);
    mm_frame_read_joints(frame, matrices[0], actors, names);
    uint32_t found = 0;
    for (size_t i = 0; i < 19; i++) {
        const ptrdiff_t joint = mm_frame_find_joint(frame, actors[i], names[i]);
        float matrix[16];
        assert_true(mm_frame_joint_matrix(frame, (size_t)joint, matrix));
        assert_memory_equal(matrix, matrices[i], sizeof matrix);
        assert_near(matrix[13], actors[i] != 0 && strcmp(names[i], "head") == 0 ? 2 : 0, 0);
        found |= 1U << joint;
    }
    assert_int_equal(found, (1U << 19) - 1);
    assert_int_equal(mm_frame_find_joint(frame, 0, "hip"), -1);
    assert_int_equal(mm_frame_find_joint(frame, 999, "hip"), -1);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_triangles_hold_each_shapes_volume),
        cmocka_unit_test(a_part_has_its_paint_and_a_lasting_id),
        cmocka_unit_test(runs_say_what_program_order_does),
        cmocka_unit_test(joints_come_all_at_once_or_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

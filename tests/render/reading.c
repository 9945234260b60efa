/* What a host with a renderer of its own reads, through the public headers alone. */
#include "tests/support/scene.h"

#include <motionmachine/shape.h>
#include <motionmachine/tracker.h>
#include <stdio.h>
#include <stdlib.h>

static const double PI = 3.14159265358979;

static void transform(const float rows[12], const float own[3][4], const float *point,
                      double out[3]) {
    double local[4] = {0, 0, 0, 1};
    for (int i = 0; i < 3; i++) {
        local[i] = own[i][0] * point[0] + own[i][1] * point[1] + own[i][2] * point[2] + own[i][3];
    }
    for (size_t i = 0; i < 3; i++) {
        const float *row = rows + 4 * i;
        out[i] = row[0] * local[0] + row[1] * local[1] + row[2] * local[2] + row[3];
    }
}

/* The volume between a part's triangles and the plane y = 0, which is that of a closed shape. */
static double volume_under(mm_shape *shape, const mm_part *part, const float rows[12]) {
    const mm_mesh *mesh = mm_shape_mesh(shape, part->mesh, MM_DETAIL_FULL);
    uint32_t corners[3];
    double volume = 0;
    for (size_t i = 0; mm_mesh_part_triangle(mesh, part->number, i, corners); i++) {
        double p[3][3];
        for (size_t k = 0; k < 3; k++) {
            assert_true(corners[k] < mm_mesh_vertex_count(mesh));
            transform(rows, part->matrix, mm_mesh_vertices(mesh)[corners[k]].position, p[k]);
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
                volume += volume_under(shape, mm_shape_part(shape, part),
                                       mm_run_matrices(run) + 12 * draw);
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

static void a_part_has_its_paint_and_its_mesh(void **state) {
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
    const mm_surface *surface = &mm_shape_part(shape, 0)->surface;
    assert_memory_equal(surface->color, ((float[4]){1, 0.5F, 0, 0.25F}), sizeof surface->color);
    assert_true(surface->metallic == 1 && surface->roughness == 0.5F && surface->glow == 3);
    assert_true(surface->repeat == 4 && !surface->projected && surface->maps == 0);
    int size[2] = {0};
    assert_int_equal(mm_program_texture(scene.program, surface->texture, size, size + 1)[0], 255);
    assert_int_equal(size[0] * size[1], 1);
    assert_int_equal(mm_program_texture_count(scene.program), 1);
    assert_null(mm_program_texture(scene.program, 1, size, size + 1));
    assert_null(mm_shape_part(shape, 1));

    const mm_mesh_kind kinds[] = {MM_UNIT_SPHERE, MM_UNIT_SPHERE, MM_UNIT_SPRITE, MM_FRAME_MESH};
    for (size_t i = 0; i < 4; i++) {
        assert_true(mm_shape_read(shape, mm_frame_run(frame, i), 0));
        const mm_part *part = mm_shape_part(shape, 0);
        assert_int_equal(part->mesh.kind, kinds[i]);
        assert_true(part->surface.see_through && part->surface.unlit == (i == 2));
        assert_true(!mm_shape_pose(shape) && !mm_shape_posed_vertices(shape));
    }
    const mm_mesh *kept = mm_shape_keep_mesh(shape);
    assert_false(mm_shape_read(shape, mm_frame_run(frame, 0), 1));
    assert_int_equal(mm_shape_part_count(shape), 0);
    scene_draw(&scene, 1);
    assert_int_equal(mm_mesh_part_triangle_count(kept, 0), 2);
    assert_false(mm_mesh_part_is_closed(kept, 0, NULL));

    const mm_mesh_key none[] = {
        {MM_FRAME_MESH, 0}, {MM_PROGRAM_MESH, 0}, {MM_UNIT_COIN, 2}, {(mm_mesh_kind)15, 0}};
    for (size_t i = 0; i < 4; i++) {
        assert_null(mm_shape_mesh(shape, none[i], MM_DETAIL_FULL));
    }
    const mm_mesh *box = mm_shape_mesh(shape, (mm_mesh_key){MM_UNIT_BOX, 0}, MM_DETAIL_LEAST);
    float bounds[6];
    assert_true(mm_mesh_part_is_closed(box, 0, bounds) && bounds[0] == -0.5F && bounds[5] == 0.5F);
    assert_false(mm_mesh_part_is_closed(box, 1, NULL) || mm_mesh_part_indices(box, 1, NULL, NULL));
    assert_true(!mm_mesh_bone(box, 0, NULL) && !mm_mesh_morph_deltas(box, 0, NULL) &&
                !mm_mesh_morph_name(box, 0) && !mm_mesh_rig_vertices(box));
    assert_int_equal(mm_mesh_binding(box, 0, NULL), MM_NO_INDEX);
    mm_shape_free(shape);
    scene_close(&scene);
}

static void runs_say_what_program_order_does(void **state) {
    (void)state;
    test_scene scene = scene_open(
        "repeat 70 as i\n push\n translate x i\n color i,0,0\n drawSphere 2*i\n pop\n end");
    const mm_frame *frame = scene_draw(&scene, 0);
    for (size_t i = 0; i < 70; i++) {
        size_t draw = 0;
        const mm_draw_run *run = mm_frame_draw_run(frame, i, &draw);
        assert_string_equal(mm_run_op(run), "drawSphere");
        assert_false(mm_run_is_uniform(run));
        assert_near(mm_run_matrices(run)[12 * draw + 3], (double)i, 0);
    }
    assert_null(mm_frame_draw_run(frame, 70, NULL));
    assert_null(mm_frame_run(frame, mm_frame_run_count(frame)));
    scene_close(&scene);
}

static void some_runs_can_be_ranked_alone(void **state) {
    (void)state;
    test_scene scene =
        scene_open("repeat 9 as i\n push\n translate x 2*i\n drawSphere 1\n drawCone 1, 1\n"
                   "translate x 1\n drawSphere 1\n pop\n end");
    const mm_frame *frame = scene_draw(&scene, 0);
    assert_int_equal(mm_frame_run_count(frame), 3);
    uint32_t ranks[3][9] = {{0}};
    assert_true(mm_frame_rank_draws(frame, (size_t[]){0, 2}, 2, (uint32_t *)ranks));
    for (size_t i = 0; i < 9; i++) {
        assert_true(ranks[0][i] == 2 * i && ranks[1][i] == 0 && ranks[2][i] == 2 * i + 1);
    }
    assert_false(mm_frame_rank_draws(frame, (size_t[]){2, 0}, 2, (uint32_t *)ranks));
    assert_false(mm_frame_rank_draws(frame, (size_t[]){3}, 1, (uint32_t *)ranks));
    scene_close(&scene);
}

static void an_address_leads_to_the_source(void **state) {
    (void)state;
    test_scene scene = scene_open("light 1, 1, 1\njoint \"a\"\n  drawSphere 1\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    const mm_program *program = mm_frame_program(frame);
    assert_string_equal(mm_program_op(program, mm_frame_scenery_address(frame, 0)), "light");
    assert_string_equal(mm_program_op(program, mm_frame_joint_address(frame, 0)), "joint");
    assert_null(mm_program_op(program, mm_frame_scenery_address(frame, 1)));
    size_t place[2] = {0};
    const char *text = NULL;
    const uint32_t address = mm_run_address(mm_frame_run(frame, 0));
    assert_non_null(mm_program_source(program, address, place, place + 1, &text));
    assert_true(place[0] == 3 && place[1] == 3);
    assert_string_equal(text, "  drawSphere 1\n");
    assert_null(mm_program_source(program, mm_frame_joint_address(frame, 1), NULL, NULL, NULL));
    scene_close(&scene);
}

static void a_draw_keeps_its_id_as_others_come_and_go(void **state) {
    (void)state;
    test_scene scene =
        scene_open("if t < 1\n drawCone 1, 1\n end\n repeat 2\n joint \"a\"\n drawSphere 1\n end");
    mm_tracker *tracker = mm_tracker_new();
    assert_non_null(mm_tracker_draw(tracker, scene.world, 0, NULL));
    const uint64_t ids[] = {mm_tracker_draw_id(tracker, 0), mm_tracker_draw_id(tracker, 1),
                            mm_tracker_draw_id(tracker, 2), mm_tracker_joint_id(tracker, 1)};
    assert_true(ids[0] != ids[1] && ids[1] != ids[2] && ids[3] != mm_tracker_joint_id(tracker, 0));
    assert_true(mm_tracker_draw_joint(tracker, 0) == -1 && mm_tracker_draw_joint(tracker, 2) == 1);
    assert_non_null(mm_tracker_draw(tracker, scene.world, 2, NULL));
    assert_true(mm_tracker_draw_id(tracker, 0) == ids[1] &&
                mm_tracker_draw_id(tracker, 1) == ids[2]);
    assert_true(mm_tracker_draw_id(tracker, 2) == 0 && mm_tracker_joint_id(tracker, 1) == ids[3]);
    mm_tracker_free(tracker);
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
        cmocka_unit_test(a_part_has_its_paint_and_its_mesh),
        cmocka_unit_test(runs_say_what_program_order_does),
        cmocka_unit_test(some_runs_can_be_ranked_alone),
        cmocka_unit_test(an_address_leads_to_the_source),
        cmocka_unit_test(a_draw_keeps_its_id_as_others_come_and_go),
        cmocka_unit_test(joints_come_all_at_once_or_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

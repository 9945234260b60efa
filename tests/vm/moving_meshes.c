/* `surface`, `curve` and `mesh` while drawing. */
#include "tests/support/scene.h"
#include "vm/geometry/moving.h"
#include "vm/world/inspect.h"

static mm_vector point_of(const mm_moving_mesh *mesh, size_t i) {
    return (mm_vector){mesh->points[0][i], mesh->points[1][i], mesh->points[2][i]};
}

static void assert_point(mm_vector point, double x, double y, double z) {
    assert_near(point.x, x, 1e-5);
    assert_near(point.y, y, 1e-5);
    assert_near(point.z, z, 1e-5);
}

static void a_surface_has_a_point_for_each_corner_with_u_fastest(void **state) {
    (void)state;
    test_scene scene =
        scene_open("translate z 5\ncolor 0, 1, 0\n"
                   "repeat 3 as i\n surface 40 + i, 300 as u, v\n"
                   "  translate u, v, i\n  if u == 1\n   color 1, 0, 0, 0.5\n  end\n end\nend\n"
                   "drawSphere 1\n");
    static const mm_tuning tunings[] = {{.width = 1}, {.width = 0}, {.threads = 3}};
    for (size_t k = 0; k < MM_COUNT_OF(tunings); k++) {
        mm_world_tune(scene.world, &tunings[k]);
        const mm_frame *frame = scene_draw(&scene, 0);
        assert_int_equal(frame->draw_count, 4);
        const mm_draw draw = mm_frame_draw(frame, 2);
        assert_int_equal(draw.mesh->point_count, 43 * 301);
        for (size_t i = 0; i < draw.mesh->point_count; i++) {
            const size_t row = i / 43;
            const mm_vertex *vertex = &draw.mesh->mesh.vertices.items[i];
            assert_point(point_of(draw.mesh, i), (double)(i % 43) / 42, (double)row / 300, 7);
            assert_point(mm_vertex_normal(vertex), 0, 0, 1);
            assert_memory_equal(vertex->color,
                                i % 43 == 42 ? "\xff\x00\x00\x80" : "\x00\xff\x00\xff", 4);
        }
        assert_true(draw.mesh->has_clear_vertex && draw.paint->color[0] == 1);
        const mm_draw after = mm_frame_draw(frame, 3);
        assert_point(mm_affine_origin(after.matrix), 0, 0, 5);
        assert_true(after.paint->color[0] == 0 && after.paint->color[1] == 1);
    }
    scene_close(&scene);
}

static void a_curve_traces_a_joint_of_a_figure_that_it_does_not_draw(void **state) {
    (void)state;
    test_scene scene =
        scene_open("def figure angle\n camera\n print \"seen\"\n rotate z angle\n"
                   " drawSphere 1\n translate x 2\n scale 3\n joint \"hand\"\n"
                   " surface 2, 2 as a, b\n end\n translate x 9\n joint \"hand\"\nend\n"
                   "curve 8, 0.1, \"hand\" as u\n figure u\nend\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    assert_true(frame->draw_count == 1 && frame->joint_count == 0 && frame->commands.count == 0);
    const mm_moving_mesh *tube = mm_frame_draw(frame, 0).mesh;
    assert_int_equal(tube->point_count, 9);
    for (size_t i = 0; i < 9; i++) {
        assert_point(point_of(tube, i), 2 * cos((double)i / 8), 2 * sin((double)i / 8), 0);
    }
    assert_near(tube->mesh.high[2], 0.3, 0.011); /* its sides are flat */
    scene_close(&scene);
}

static void each_lane_of_a_mesh_keeps_its_own_faces_facing_outwards(void **state) {
    (void)state;
    test_scene scene = scene_open("repeat 6 as i\n mesh\n  scale x select(i % 2, -1, 1)\n"
                                  "  repeat i as k\n   face\n   point 0,0,k\n   point 1,0,k\n"
                                  "   color 1, 0, 0\n   point 0,1,k\n  end\n end\nend\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    assert_true(frame->draw_count == 6 && frame->run_count == 1);
    for (size_t i = 1; i < 6; i++) {
        const mm_moving_mesh *built = mm_frame_draw(frame, i).mesh;
        assert_int_equal(built->point_count, 3 * i);
        assert_int_equal(built->mesh.parts.items[0].index_count, 3 * i);
        assert_point(point_of(built, 3 * i - 2), i % 2 ? -1 : 1, 0, (double)i - 1);
        assert_point(mm_vertex_normal(&built->mesh.vertices.items[0]), 0, 0, 1);
        assert_int_equal(built->mesh.vertices.items[i % 2 ? 0 : 2].color[1], 0);
        assert_int_equal(built->mesh.vertices.items[1].color[1], 255);
    }
    assert_int_equal(mm_frame_draw(frame, 0).mesh->mesh.parts.count, 0);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surface_has_a_point_for_each_corner_with_u_fastest),
        cmocka_unit_test(a_curve_traces_a_joint_of_a_figure_that_it_does_not_draw),
        cmocka_unit_test(each_lane_of_a_mesh_keeps_its_own_faces_facing_outwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Picks, against geometry worked out by hand. Rays start at the origin and run along -z. */
#include "tests/world/play.h"
#include "vm/geometry/terrain.h"
#include "vm/picking/ray.h"

#include <stdio.h>
#include <unistd.h>

static double distance_to(const char *drawing) {
    char source[512];
    snprintf(source, sizeof source, "state d = 0\non tick\n set d = pickDistance(100)\nend\n%s\n",
             drawing);
    test_scene scene = scene_open(source);
    play_to(&scene, 1);
    const double distance = state_of(&scene, "d");
    scene_close(&scene);
    return distance;
}

#define AWAY "translate z -10\n"

static void a_ray_stops_at_each_shape(void **state) {
    (void)state;
    assert_near(distance_to(AWAY "drawBox -1,-1,-1, 1,1,2"), 8, 1e-6);
    assert_near(distance_to(AWAY "rotate y pi/4\ndrawBox -1,-1,-1, 1,1,1"), 10 - sqrt(2), 1e-6);
    assert_near(distance_to(AWAY "translate x 3\ndrawSphere 5"), 6, 0.03);
    assert_near(distance_to(AWAY "translate y -1\ndrawCylinder 2, 3"), 8, 0.01);
    assert_near(distance_to(AWAY "rotate x pi/2\ntranslate x 1\ndrawCylinder 2, 3"), 7, 1e-6);
    assert_near(distance_to(AWAY "translate y -3\ndrawCone 2, 4"), 9.5, 0.01);
    assert_near(distance_to(AWAY "translate x -2\ndrawRod 4,0,0, 1"), 9, 0.01);
    assert_near(distance_to(AWAY "translate x 0.6\ndrawRod 4,0,0, 1"), 9.2, 0.01);
    assert_near(distance_to(AWAY "rotate x 1\ndrawPlane 1, 1"), 10, 1e-6);
    assert_near(distance_to(AWAY "rotate x -1\ndrawPlane 1, 1"), 10, 1e-6);
    assert_near(distance_to(AWAY "rotate y pi/2\ncoin none"), 9.9, 1e-6);
    assert_near(
        distance_to("mesh tile\n face\n point -1,-1,0\n point 1,-1,0\n point 0,1,2\nend\n" AWAY
                    "texturedModel tile"),
        9, 1e-6);
}

/* One triangle about the origin, facing z, on a node that is named "tip". */
static const char TRIANGLE_GLTF[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
    "\"nodes\":[{\"name\":\"tip\",\"mesh\":0}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":"
    "\"data:application/octet-stream;base64,AACAvwAAgL8AAAAAAACAPwAAgL8AAAAAAAAAAAAAgD8AAAAA\"}]}";

static double distance_to_posed(const char *move) {
    char path[64];
    snprintf(path, sizeof path, "posed-%ld.gltf", (long)getpid());
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(TRIANGLE_GLTF, file) >= 0 && fclose(file) == 0);
    char drawing[256];
    snprintf(drawing, sizeof drawing,
             "mesh m = \"%s\"\n" AWAY "useRig m\nmoveBone \"tip\"\n %s\nend\ntexturedModel m", path,
             move);
    const double distance = distance_to(drawing);
    remove(path);
    return distance;
}

static void a_ray_meets_a_model_in_its_pose(void **state) {
    (void)state;
    assert_near(distance_to_posed("translate z 3"), 7, 1e-5);
    assert_near(distance_to_posed("translate x 0.9"), 100,
                0); /* within its bounds, but beside it */
}

static void a_ray_passes_through_a_shapes_bounds_but_beside_the_shape(void **state) {
    (void)state;
    assert_near(distance_to(AWAY "translate 0.75, 0.75, 0\ndrawSphere 1"), 100, 0);
    assert_near(distance_to(AWAY "translate 1, -3, 0\ndrawCone 2, 4"), 100, 0);
    assert_near(distance_to(AWAY "translate 0.8, 0.8, 0\nrotate y pi/2\ncoin none"), 100, 0);
    assert_near(distance_to(AWAY "drawPlane 1, 1"), 100, 0);
    assert_near(distance_to("translate z 10\ndrawSphere 1"), 100, 0);
    assert_near(distance_to("translate z -102\ndrawSphere 1"), 100, 0);
}

static void any_scale_is_hit_where_it_is_drawn(void **state) {
    (void)state;
    assert_near(distance_to(AWAY "scale 1, 1, -3\ndrawBox -1,-1,-1, 1,1,2"), 7, 1e-6);
    assert_near(distance_to(AWAY "scale z 0\ndrawSphere 2"), 10, 1e-6);
    assert_near(distance_to(AWAY "drawBox -1,-1,0, 1,1,0"), 10, 1e-6);
    assert_near(distance_to(AWAY "scale 0\ndrawSphere 2"), 100, 0);
    assert_near(distance_to("drawBox -1,-1,-4, 1,1,1"), 4, 1e-6); /* from inside */
}

static void sprites_and_see_through_shapes_do_not_block(void **state) {
    (void)state;
    assert_near(
        distance_to("translate z -3\ndrawSprite 5\npush\ncolor 1,1,1,0.5\ndrawSphere 1\npop\n"
                    "translate z -4\ndrawBox -1,-1,-1, 1,1,0"),
        7, 1e-6);
}

#define FIGURE                                                                                     \
    "actor robot\n on draw\n drawBox -0.5,0,-0.1, -0.2,1,0.1\n drawBox 0.2,0,-0.1, 0.5,1,0.1\n"    \
    "  translate y 1\n joint \"hips\"\n drawBox -0.5,0,-0.2, 0.5,1,0.2\n end\nend\n"

static void a_shot_between_the_legs_misses_and_a_hill_blocks_one(void **state) {
    (void)state;
    assert_prints(FIGURE
                  "func bump(px, pz) = max(0, 3 - length(px - 5, pz))\n"
                  "terrain land = bump, 20, 20\n"
                  "def shoot px, py\n push\n translate px, py, 10\n"
                  " print \"{} {.2}\", is(pick(), robot), pickDistance(50)\n pop\nend\n"
                  "on start\n translate z -5\n spawn robot\n translate x 5\n spawn robot\nend\n"
                  "on tick\n shoot 0, 0.5\n shoot 0.3, 0.5\n shoot 0, 1.5\n shoot 5, 1.5\nend\n"
                  "texturedModel land\n",
                  1, "0 50.00|1 14.90|1 14.80|0 8.50|");
}

static void a_pick_sees_the_end_of_the_last_tick_and_not_self(void **state) {
    (void)state;
    assert_prints("actor gun\n on start\n print \"start {}\", pickDistance(99)\n end\n"
                  " on tick\n print \"{} {}\", pickDistance(99), pick() != none\n end\n"
                  " on draw\n drawSphere 1\n end\nend\n"
                  "actor wall\n on tick\n translate z -1\n if t > 0.04\n despawn\n end\n end\n"
                  " on draw\n drawBox -1,-1,-1, 1,1,6*t\n end\nend\n"
                  "on start\n push\n translate z -5\n spawn wall\n pop\n spawn gun\nend\n",
                  4, "start 99|5 1|5.9 1|6.8 0|99 0|");
}

static void a_pick_sees_the_variables_and_input_of_the_last_tick(void **state) {
    (void)state;
    test_scene scene = scene_open("param far = 5, 0, 9\nstate d = 0\n"
                                  "on tick\n set d = pickDistance(99)\nend\n"
                                  "drawBox -1,-1,-50, 1,1,-far - key(\"w\")\n");
    give_input(&scene, "1 set far 8\n1 down w\n");
    play_to(&scene, 60);
    assert_near(state_of(&scene, "d"), 5, 1e-5);
    play_to(&scene, 61);
    assert_near(state_of(&scene, "d"), 9, 1e-5);
    scene_close(&scene);
}

static void at_goes_to_a_joint_of_the_last_tick(void **state) {
    (void)state;
    assert_prints("actor arm n\n on start\n at self, \"hand\"\n end\n"
                  " on tick\n translate x 1\n push\n at self, \"hand\"\n"
                  "  print \"{} {}\", here.x, here.y\n pop\n end\n"
                  " on draw\n joint \"shoulder\"\n translate y n\n joint \"hand\"\n end\nend\n"
                  "on start\n spawn arm 2\n spawn arm 3\nend\njoint \"hand\"\n",
                  2, "0 2|0 3|1 2|1 3|");
}

#define AIMING FIGURE "on start\n spawn robot\nend\non tick\n"

static void a_bad_look_is_an_error_with_its_line(void **state) {
    (void)state;
    assert_fails(AIMING "at nearest(robot), \"hip\"\nend\n", ":14:", "did you mean 'hips'?");
    assert_fails(AIMING "at nearest(robot), \"antenna\"\nend\n", ":14:", "no joint 'antenna'");
    assert_fails(AIMING "at pick(), \"hips\"\nend\n", ":14:", "needs an actor");
    assert_fails(AIMING "let d = pickDistance(-t)\nend\n", ":14:", "0 or more");
    assert_fails(AIMING "let hit = pick()\nend\ndrawSphere 1/t\n", ":16:", "scene.mm:14:");
}

/* ---- The raycaster itself ---- */

static mm_vector some_vector(uint64_t *seed, double size) {
    const double x = test_random(seed);
    const double y = test_random(seed);
    return mm_vector_scale((mm_vector){2 * x - 1, 2 * y - 1, 2 * test_random(seed) - 1}, size);
}

static mm_hit cast_at(mm_raycaster *raycaster, const mm_frame *frame, mm_ray ray) {
    mm_hit hit;
    ray.reach = INFINITY;
    assert_true(mm_vector_normalise(&ray.direction) && mm_cast_ray(raycaster, frame, &ray, &hit));
    return hit;
}

static void a_ray_lands_on_terrain_at_its_height(void **state) {
    (void)state;
    test_scene scene = scene_open("func hills(px, pz) = sin(px) * cos(pz) + hash(px, pz)\n"
                                  "terrain land = hills, 40, 37\ntexturedModel land\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    const mm_mesh *land = scene.program->meshes.items;
    mm_raycaster *raycaster = mm_raycaster_new();
    uint64_t seed = 3;
    for (uint32_t i = 0; i < 500; i++) {
        mm_ray ray = {.origin = some_vector(&seed, 10), .direction = some_vector(&seed, 1)};
        if (i % 4 == 0) { /* straight down on a vertex */
            ray = (mm_ray){.origin = {mm_terrain_line(land->terrain, 1 + i % 35), 0,
                                      mm_terrain_line(land->terrain, 1 + i % 33)}};
        }
        ray.origin.y = 3;
        ray.direction.y = -0.5;
        const mm_hit hit = cast_at(raycaster, frame, ray);
        assert_true(hit.found && hit.tests < 200 && mm_vector_normalise(&ray.direction));
        for (int step = 0; step <= 50; step++) {
            const mm_vector at =
                mm_vector_add(ray.origin, mm_vector_scale(ray.direction, hit.distance * step / 50));
            const double clearance = at.y - mm_terrain_height(land, at.x, at.z);
            assert_true(step < 50 ? clearance > 0 : fabs(clearance) < 1e-5);
        }
    }
    mm_raycaster_free(raycaster);
    scene_close(&scene);
}

static void sorting_a_frame_saves_work_and_changes_no_hit(void **state) {
    (void)state;
    test_scene scene = scene_open(
        "repeat 400 as i\n push\n"
        " translate 20*hash(i, 1) - 10, 20*hash(i, 2) - 10, 20*hash(i, 3) - 10\n"
        " rotate 1,2,3, i\n scale 1, hash(i), 2\n"
        " drawRod 1,1,0, 0.3\n drawBox 0,0,0, 1,1,1\n drawBox 0,0,0, 1,1,1\n pop\nend\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    mm_raycaster *plain = mm_raycaster_new();
    mm_raycaster *sorted = mm_raycaster_new();
    assert_true(mm_raycaster_sort(sorted, frame));
    uint64_t seed = 5;
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        mm_ray ray = {.origin = some_vector(&seed, 10)};
        ray.direction = some_vector(&seed, 1);
        const mm_hit slow = cast_at(plain, frame, ray);
        const mm_hit quick = cast_at(sorted, frame, ray);
        assert_true(quick.found == slow.found && quick.distance == slow.distance);
        assert_int_equal(quick.draw, slow.draw);
        assert_true(quick.draw % 3 != 2 && quick.tests < slow.tests / 3);
        hits += quick.found;
    }
    assert_in_range(hits, 100, 280);
    mm_raycaster_free(plain);
    mm_raycaster_free(sorted);
    scene_close(&scene);
}

/* The tests that it takes when each of so many balls on a floor looks about it once. */
static uint64_t work_of_picking(int count) {
    char source[256];
    snprintf(source, sizeof source,
             "repeat %d as i\n push\n translate 2*sqrt(%d)*hash(i, 1), 0, 2*sqrt(%d)*hash(i, 2)\n"
             " drawSphere 0.5\n pop\nend\n",
             count, count, count);
    test_scene scene = scene_open(source);
    const mm_frame *frame = scene_draw(&scene, 0);
    mm_raycaster *raycaster = mm_raycaster_new();
    assert_true(mm_raycaster_sort(raycaster, frame));
    uint64_t seed = 7;
    uint64_t tests = 0;
    for (size_t i = 0; i < frame->draw_count; i++) {
        mm_ray ray = {.direction = some_vector(&seed, 1)};
        ray.direction.y = 0;
        assert_true(mm_vector_normalise(&ray.direction));
        ray.origin = mm_vector_add(mm_affine_origin(mm_frame_draw(frame, i).matrix), ray.direction);
        tests += cast_at(raycaster, frame, ray).tests;
    }
    mm_raycaster_free(raycaster);
    scene_close(&scene);
    return tests;
}

static void ten_times_the_pickers_take_about_ten_times_the_work(void **state) {
    (void)state;
    const uint64_t few = work_of_picking(3000);
    assert_in_range(work_of_picking(30000), 10 * few, 12 * few);
}

static void a_ray_that_meets_all_stops_at_sprites_and_glass(void **state) {
    (void)state;
    test_scene scene = scene_open("color 1,1,1,0.5\ndrawBox -9,-9,-9, 9,9,-8\n"
                                  "translate z -3\nrotate y 1\ndrawSprite 2\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    mm_raycaster *raycaster = mm_raycaster_new();
    mm_ray ray = {.origin = {0.9, 0, 0}, .direction = {0, 0, -1}, .meets_all = true};
    assert_near(cast_at(raycaster, frame, ray).distance, 3, 1e-6);
    ray.origin.x = 1.1;
    assert_near(cast_at(raycaster, frame, ray).distance, 8, 1e-6);
    mm_raycaster_free(raycaster);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_stops_at_each_shape),
        cmocka_unit_test(a_ray_meets_a_model_in_its_pose),
        cmocka_unit_test(a_ray_passes_through_a_shapes_bounds_but_beside_the_shape),
        cmocka_unit_test(any_scale_is_hit_where_it_is_drawn),
        cmocka_unit_test(sprites_and_see_through_shapes_do_not_block),
        cmocka_unit_test(a_shot_between_the_legs_misses_and_a_hill_blocks_one),
        cmocka_unit_test(a_pick_sees_the_end_of_the_last_tick_and_not_self),
        cmocka_unit_test(a_pick_sees_the_variables_and_input_of_the_last_tick),
        cmocka_unit_test(at_goes_to_a_joint_of_the_last_tick),
        cmocka_unit_test(a_bad_look_is_an_error_with_its_line),
        cmocka_unit_test(a_ray_lands_on_terrain_at_its_height),
        cmocka_unit_test(sorting_a_frame_saves_work_and_changes_no_hit),
        cmocka_unit_test(ten_times_the_pickers_take_about_ten_times_the_work),
        cmocka_unit_test(a_ray_that_meets_all_stops_at_sprites_and_glass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

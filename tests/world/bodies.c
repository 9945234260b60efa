/* Bodies: when they collide, and how they rebound. */
#include "tests/world/play.h"

#include <stdio.h>

#define BALL                                                                                       \
    "actor ball speed, mass\n body 1, mass\n state hits = 0\n"                                     \
    " on start\n set self.vx = speed\n end\n on collide\n set hits = hits + 1\n end\nend\n"
#define WALL "actor wall\n body 1\nend\n"

/* Two actors that start 2.1 apart along x, after their first tick. */
static test_scene pair(const char *kinds, const char *left, const char *right) {
    char source[1024];
    snprintf(source, sizeof source,
             BALL "%son start\n spawn %s\n translate x 2.1\n spawn %s\nend\n", kinds, left, right);
    test_scene scene = scene_open(source);
    play_to(&scene, 1);
    return scene;
}

static void assert_speeds(const char *kinds, const char *left, const char *right, double left_speed,
                          double right_speed) {
    test_scene scene = pair(kinds, left, right);
    assert_near(field_of(&scene, 1, "vx"), left_speed, 1e-4);
    assert_near(field_of(&scene, 2, "vx"), right_speed, 1e-4);
    scene_close(&scene);
}

static void bodies_rebound_by_mass(void **state) {
    (void)state;
    assert_speeds("", "ball 12, 1", "ball 0, 1", 0, 12);
    assert_speeds("", "ball 12, 1", "ball -12, 3", -24, 0);
    assert_speeds("", "ball 12, 1e300", "ball 0, 1e-300", 12, 24);
    assert_speeds(WALL, "ball 12, 5", "wall", -12, 0);
    assert_speeds(WALL, "wall", "ball -12, 5", 0, 12);
    assert_speeds("", "ball 5, 1", "ball 0, 1", 5, 0); /* not yet touching */
}

static void a_sensor_feels_but_neither_rebounds(void **state) {
    (void)state;
    test_scene scene = pair("", "ball 12, 0", "ball 0, 1");
    assert_near(field_of(&scene, 1, "vx"), 12, 0);
    assert_near(field_of(&scene, 2, "vx"), 0, 0);
    /* It overlaps from tick 1, and passes the other's centre between ticks 10 and 11. */
    play_to(&scene, 60);
    assert_near(field_of(&scene, 1, "hits"), 10, 0);
    assert_near(field_of(&scene, 2, "hits"), 10, 0);
    scene_close(&scene);
}

#define MOVER(move) "actor mover\n body 1\n on tick\n" move "\n end\nend\n"

static void a_move_in_its_own_tick_is_motion_but_a_jump_is_not(void **state) {
    (void)state;
    assert_speeds(MOVER("translate x 0.5"), "mover", "ball 0, 1", 0, 60);
    assert_speeds(MOVER("translate x 1.5"), "mover", "ball 0, 1", 0, 180);
    assert_speeds(MOVER("set self.x = 1"), "mover", "ball 0, 1", 0, 120);
    assert_speeds(MOVER("set self.x = 1.01"), "mover", "ball 0, 1", 0, 0);
    assert_speeds(MOVER("set self.x = 1.5\ntranslate x 0.1"), "mover", "ball 0, 1", 0, 12);
    assert_speeds(MOVER("set nearest(ball).x = 1.9"), "mover", "ball 0, 1", 0, 0);
}

static void immovable_bodies_collide_without_rebounding(void **state) {
    (void)state;
    assert_prints("actor a\n body 1\n on tick\n translate z -0.1\n end\n"
                  " on collide\n print \"{}\", self.vz\n end\nend\n"
                  "on start\n spawn a\n translate z -2.1\n rotate y pi\n spawn a\nend\n",
                  1, "0|0|");
}

static void drag_slows_after_the_move_and_is_read_each_tick(void **state) {
    (void)state;
    test_scene scene = scene_open("actor a\n body 1 + t, 1, drag\n state drag = 2\n"
                                  " on start\n set self.vy = 60\n end\n"
                                  " on tick\n if self.age == 1\n set drag = 0\n end\n end\nend\n"
                                  "on start\n spawn a\nend\n");
    play_to(&scene, 1);
    assert_near(field_of(&scene, 1, "y"), 1, 0);
    play_to(&scene, 120);
    assert_near(field_of(&scene, 1, "vy"), 60 * exp(-2), 1e-9);
    assert_near(mm_world_actor_at(scene.world, 0).body.radius, 3, 1e-12);
    scene_close(&scene);
}

static void a_drag_that_is_set_in_a_collision_acts_in_the_next_tick(void **state) {
    (void)state;
    test_scene scene = pair("actor dart\n body 1, 0, drag\n state drag = 0\n"
                            " on start\n set self.vx = 12\n end\n"
                            " on collide\n set drag = 60\n end\nend\n",
                            "dart", "ball 0, 1");
    play_to(&scene, 2);
    assert_near(field_of(&scene, 1, "vx"), 12 * exp(-1), 1e-9);
    scene_close(&scene);
}

static void a_radius_that_another_sets_counts_in_that_tick(void **state) {
    (void)state;
    assert_speeds("actor bubble\n body size, 1\n state size = 0\nend\n"
                  "on tick\n set nearest(bubble).size = 1\nend\n",
                  "bubble", "ball -12, 1", -12, 0);
}

static void a_bullet_that_despawns_itself_hits_once_whichever_came_first(void **state) {
    (void)state;
    const char *kinds =
        "state hits = 0\n"
        "actor bullet speed\n body 1, 0\n on start\n set self.vx = speed\n end\n"
        " on collide\n despawn\n end\nend\n"
        "actor target\n body 1\n"
        " on collide\n if is(other, bullet)\n set hits = hits + 1\n end\n end\nend\n";
    test_scene scenes[] = {pair(kinds, "bullet 12", "target"), pair(kinds, "target", "bullet -12")};
    for (size_t i = 0; i < MM_COUNT_OF(scenes); i++) {
        play_to(&scenes[i], 60);
        assert_near(state_of(&scenes[i], "hits"), 1, 0);
        assert_int_equal(mm_world_actor_count(scenes[i].world), 1);
        scene_close(&scenes[i]);
    }
}

/* Sensors at x = 1, 2, 3 and 4 that all overlap and all close in. */
#define CLOSING(collide)                                                                           \
    "actor a n\n body 9, 0\n on start\n set self.x = n\n set self.vx = -n\n end\n"                 \
    " on collide\n print \"{}{}\", n, other.n\n" collide "\n end\nend\n"                           \
    "on start\n repeat 4 as i\n spawn a i + 1\n end\nend\n"

static void pairs_go_in_id_order_each_finished_before_the_next(void **state) {
    (void)state;
    assert_prints(CLOSING(""), 1, "12|21|13|31|14|41|23|32|24|42|34|43|");
    assert_prints(CLOSING("if n == 3\n despawn other\n end"), 1, "12|21|13|31|23|32|34|43|");
    assert_prints(CLOSING("if n == 1\n despawn other\n end"), 1, "12|21|13|31|14|41|");
    assert_prints(CLOSING("if n == 2\n translate y 99\n end"), 1, "12|21|13|31|14|41|34|43|");
    assert_prints(CLOSING("if n == 1\n each a as b\n if b.n > 2\n despawn b\n end\n end\n end"), 1,
                  "12|21|");
}

static void a_crowd_in_one_place_collides_in_id_order_too(void **state) {
    (void)state;
    assert_prints(
        "state last = 0\nstate pairs = 0\n"
        "actor a n\n body 9, 0\n on start\n set self.x = n/99\n set self.vx = -n/99\n end\n"
        " on collide\n if n < other.n and 1000*n + other.n > last\n"
        "  set last = 1000*n + other.n\n set pairs = pairs + 1\n end\n"
        "  if n == 0 and other.n >= 100\n despawn other\n end\n end\nend\n"
        "on start\n repeat 150 as i\n spawn a i\n end\nend\nprint \"{}\", pairs\n",
        1, "5000|"); /* 100 * 99 / 2, and the first with each of the last 50 */
}

static void one_that_is_spawned_in_a_tick_or_a_collision_collides_in_that_tick(void **state) {
    (void)state;
    assert_prints(CLOSING("if n == 1 and other.n == 2\n spawn a 5\n end"), 1,
                  "12|21|13|31|14|41|23|32|24|42|34|43|15|51|25|52|35|53|45|54|");
    assert_prints("actor a n\n body 1\n on start\n set self.vx = -n\n end\n"
                  " on collide\n print \"{}\", self.x\n end\nend\n"
                  "on tick\n spawn a 0\n translate x 1\n spawn a 1\nend\n",
                  1, "0|1|");
}

static void a_bad_body_is_an_error_with_its_line(void **state) {
    (void)state;
    assert_fails("actor a r\n body r\nend\non start\n spawn a -1\nend\n",
                 ":2:", "radius must be 0 or more, not -1");
    assert_fails("actor a\n body 1, 0.5 - t\nend\non start\n spawn a\nend\n",
                 ":2:", "mass must be 0 or more");
    assert_fails("actor a r\n body 1/r\nend\non start\n spawn a 0\nend\n", ":2:", "finit");
    assert_fails("actor a r\n body 1, sqrt(r)\nend\non start\n spawn a -1\nend\n", ":2:", "NaN");
}

/* ---- A gas ---- */

static const char gas[] =
    "state hits = 0\n"
    "func any() = 2*random() - 1\n"
    "actor ball\n body size, mass\n"
    " state size = 0.1 + 2*random()^12\n state mass = 0.1 + 9*random()\n"
    " on start\n set self.vx = any() - self.x/4\n set self.vy = any() - self.y/4\n"
    "  set self.vz = any() - self.z/4\n end\n"
    " on collide\n set hits = hits + 0.5\n end\nend\n"
    "on start\n repeat 400\n identity\n translate 6*any(), 6*any(), 6*any()\n"
    "  spawn ball\n end\nend\n";

enum {
    GAS_COUNT = 400
};

static void copy_gas(const test_scene *scene, mm_actor_view *balls) {
    for (size_t i = 0; i < GAS_COUNT; i++) {
        balls[i] = mm_world_actor_at(scene->world, i);
    }
}

/* The textbook's collision, on every pair. Returns how many collided. */
static int collide_all_pairs(mm_actor_view *balls) {
    int hits = 0;
    for (mm_actor_view *a = balls; a < balls + GAS_COUNT; a++) {
        for (mm_actor_view *b = a + 1; b < balls + GAS_COUNT; b++) {
            mm_vector normal =
                mm_vector_subtract(mm_affine_origin(&b->pose), mm_affine_origin(&a->pose));
            const double distance = sqrt(mm_vector_dot(normal, normal));
            normal = mm_vector_scale(normal, 1 / distance);
            const double speed =
                mm_vector_dot(mm_vector_subtract(a->velocity, b->velocity), normal);
            if (distance < a->body.radius + b->body.radius && speed > 0) {
                const double impulse = 2 * speed / (1 / a->body.mass + 1 / b->body.mass);
                a->velocity =
                    mm_vector_add(a->velocity, mm_vector_scale(normal, -impulse / a->body.mass));
                b->velocity =
                    mm_vector_add(b->velocity, mm_vector_scale(normal, impulse / b->body.mass));
                hits++;
            }
        }
    }
    return hits;
}

static void each_tick_of_a_gas_is_that_of_all_pairs(void **state) {
    (void)state;
    static mm_actor_view expected[GAS_COUNT];
    static mm_actor_view actual[GAS_COUNT];
    test_scene scene = scene_open(gas);
    int hits = 0;
    play_to(&scene, 0);
    for (int tick = 1; tick <= 150; tick++) {
        copy_gas(&scene, expected);
        play_to(&scene, tick);
        copy_gas(&scene, actual);
        for (size_t i = 0; i < GAS_COUNT; i++) {
            expected[i].pose = actual[i].pose;
        }
        hits += collide_all_pairs(expected);
        assert_near(state_of(&scene, "hits"), hits, 0);
        for (size_t i = 0; i < GAS_COUNT; i++) {
            assert_near(
                mm_vector_length(mm_vector_subtract(actual[i].velocity, expected[i].velocity)), 0,
                1e-9);
        }
    }
    assert_true(hits > 500);
    scene_close(&scene);
}

static double measure_gas(const test_scene *scene, mm_vector *momentum) {
    double energy = 0;
    *momentum = (mm_vector){0, 0, 0};
    for (size_t i = 0; i < GAS_COUNT; i++) {
        const mm_actor_view ball = mm_world_actor_at(scene->world, i);
        *momentum = mm_vector_add(*momentum, mm_vector_scale(ball.velocity, ball.body.mass));
        energy += ball.body.mass * mm_vector_dot(ball.velocity, ball.velocity) / 2;
    }
    return energy;
}

static void a_gas_keeps_its_momentum_and_energy(void **state) {
    (void)state;
    test_scene scene = scene_open(gas);
    mm_vector before;
    mm_vector after;
    play_to(&scene, 0);
    const double energy = measure_gas(&scene, &before);
    play_to(&scene, 600);
    assert_true(state_of(&scene, "hits") > 500);
    assert_near(measure_gas(&scene, &after), energy, 1e-12 * energy);
    assert_near(mm_vector_length(mm_vector_subtract(after, before)), 0, 1e-9);
    scene_close(&scene);
}

static void bodies_of_any_size_collide_anywhere(void **state) {
    (void)state;
    const char *sizes[] = {"1e-30", "1e-7", "1", "1e12", "1e36"};
    for (size_t i = 0; i < MM_COUNT_OF(sizes); i++) {
        char source[512];
        snprintf(source, sizeof source,
                 "const size = %s\n"
                 "actor a speed\n body size, 1\n on start\n set self.vx = speed*size\n end\nend\n"
                 "on start\n translate 0, 3e38, -3e38\n spawn a 12\n"
                 " repeat 99\n translate x 2.1*size\n spawn a 0\n end\nend\n",
                 sizes[i]);
        test_scene scene = scene_open(source);
        play_to(&scene, 99);
        assert_near(field_of(&scene, 100, "vx") / mm_world_actor_at(scene.world, 0).body.radius, 12,
                    1e-9);
        scene_close(&scene);
    }
}

static void count_leaf(const mm_cell *cell, void *user) {
    size_t *actors = user;
    assert_true(cell->actors > 0 && cell->high[0] > cell->low[0]);
    *actors += cell->is_leaf ? cell->actors : 0;
}

static void the_cells_hold_the_bodies_and_those_that_are_sought(void **state) {
    (void)state;
    test_scene scene = scene_open("actor a\n body 1\nend\nactor b\nend\nactor c\nend\n"
                                  "on start\n repeat 100\n spawn a\n push\n translate x random()\n"
                                  "  spawn b\n spawn c\n pop\n end\nend\n"
                                  "on tick\n despawn nearest(a)\n despawn nearest(b)\nend\n");
    for (int tick = 0; tick <= 100; tick += 25) {
        size_t actors = 0;
        play_to(&scene, tick);
        mm_world_cells(scene.world, count_leaf, &actors);
        assert_int_equal(actors, 2 * (100 - tick));
    }
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_rebound_by_mass),
        cmocka_unit_test(a_sensor_feels_but_neither_rebounds),
        cmocka_unit_test(a_move_in_its_own_tick_is_motion_but_a_jump_is_not),
        cmocka_unit_test(immovable_bodies_collide_without_rebounding),
        cmocka_unit_test(drag_slows_after_the_move_and_is_read_each_tick),
        cmocka_unit_test(a_drag_that_is_set_in_a_collision_acts_in_the_next_tick),
        cmocka_unit_test(a_radius_that_another_sets_counts_in_that_tick),
        cmocka_unit_test(a_bullet_that_despawns_itself_hits_once_whichever_came_first),
        cmocka_unit_test(pairs_go_in_id_order_each_finished_before_the_next),
        cmocka_unit_test(a_crowd_in_one_place_collides_in_id_order_too),
        cmocka_unit_test(one_that_is_spawned_in_a_tick_or_a_collision_collides_in_that_tick),
        cmocka_unit_test(a_bad_body_is_an_error_with_its_line),
        cmocka_unit_test(each_tick_of_a_gas_is_that_of_all_pairs),
        cmocka_unit_test(a_gas_keeps_its_momentum_and_energy),
        cmocka_unit_test(bodies_of_any_size_collide_anywhere),
        cmocka_unit_test(the_cells_hold_the_bodies_and_those_that_are_sought),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

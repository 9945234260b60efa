/* Memory over a long run. The linker sends the library's allocations through here. */
#include "tests/world/play.h"

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);

static size_t allocations;
static size_t allocated_bytes;

static void note(size_t bytes) {
    allocations++;
    allocated_bytes += bytes;
}

void *__wrap_malloc(size_t size) {
    note(size);
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    note(count * size);
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size) {
    note(size);
    return __real_realloc(old, size);
}

/* Every second is like the one before, though its actors are new. */
static const char fountain[] =
    "actor drop\n body 0.3, 1\n state phase = round(t/dt) % 60\n"
    " on start\n set self.vx = 5*sin(phase)\n set self.vz = 5*cos(phase)\n end\n"
    " on tick\n let friend = nearest(drop)\n if self.age >= 1\n despawn\n end\n end\n"
    " on draw\n joint \"drop {}\", phase\n drawSphere 0.3\n end\nend\n"
    "on tick\n spawn drop\n if round(t/dt) % 30 == 0\n let hit = pick()\n end\nend\n"
    "text 0, 0, 0.1, \"{} drops\", count(drop)\n";

static void ten_minutes_of_coming_and_going_allocate_nothing(void **state) {
    (void)state;
    test_scene scene = scene_open(fountain);
    size_t warmed_up = 0;
    for (int second = 0; second <= 600; second++) {
        scene_draw(&scene, second);
        warmed_up = second <= 20 ? allocations : warmed_up;
    }
    assert_true(warmed_up > 0);
    assert_int_equal(allocations, warmed_up);
    assert_int_equal(mm_world_actor_count(scene.world), 60);
    scene_close(&scene);
}

static void the_dead_do_not_pile_up_within_one_tick(void **state) {
    (void)state;
    test_scene scene = scene_open("actor spark\n body 1\n on start\n despawn\n end\nend\n"
                                  "on tick\n repeat 500000\n spawn spark\n end\nend\n");
    allocated_bytes = 0;
    play_to(&scene, 1);
    assert_in_range(allocated_bytes, 1, 10 << 20);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_minutes_of_coming_and_going_allocate_nothing),
        cmocka_unit_test(the_dead_do_not_pile_up_within_one_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

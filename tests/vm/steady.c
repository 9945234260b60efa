/* A steady frame allocates nothing. The linker sends the libraries' allocations through here. */
#include "tests/support/scene.h"

#include <stdatomic.h>

static atomic_size_t allocations;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    allocations++;
    return __real_realloc(memory, size);
}

static void frames_after_the_first_allocate_nothing(void **state) {
    (void)state;
    for (int threads = 1; threads <= 3; threads += 2) {
        test_scene scene = scene_open(
            "var wave = sin(t)\n"
            "text 0, 0, 0.1, \"frame {.3}\", t\ncamera\n"
            "repeat 20000 as i\n push\n"
            "  rotate y select(i % 3, wave, eval(wave, i))\n"
            "  color fract(i*t), 1, 1\n  joint \"j{}\", i\n"
            "  if i < 99\n   surface 3, 3 as u, v\n    translate u, v, t\n   end\n"
            "   mesh\n    face\n    point 0,0,0\n    point 1,0,0\n    point 0,1,t\n   end\n  end\n"
            "  repeat i % 3\n   drawSphere 1\n  end\n pop\nend\n");
        mm_world_set_threads(scene.world, threads);
        allocations = 0;
        scene_draw(&scene, 0);
        assert_true(allocations > 0);
        allocations = 0;
        for (int i = 1; i <= 5; i++) {
            const mm_frame *frame = scene_draw(&scene, i / 60.0);
            assert_string_equal(mm_frame_draw_op(frame, 19998), "drawSphere");
            assert_string_equal(mm_frame_joint_name(frame, 19999), "j19999");
        }
        assert_int_equal(allocations, 0);
        scene_close(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(frames_after_the_first_allocate_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

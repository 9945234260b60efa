/* Reading a scene's variables. */
#ifndef MM_TESTS_VARIABLES_H
#define MM_TESTS_VARIABLES_H

#include "tests/support/scene.h"
#include "vm/world/inspect.h"

static inline double variable_at(const test_scene *scene, const char *name, double time) {
    mm_value value;
    const int id = mm_program_find_variable(scene->program, name);
    assert_true(id >= 0);
    if (!mm_world_variable_at(scene->world, (uint32_t)id, time, &value, scene->report)) {
        fail_msg("%s", mm_report_text(scene->report));
    }
    return value.number;
}

#endif

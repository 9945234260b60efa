#include "web/c/scene.h"

#include <string.h>

static mm_program *program;
static mm_world *world;

bool web_open_scene(const void *bytes, size_t size, const char *input) {
    const mm_limits limits = web_limits();
    program = mm_program_load(bytes, size, "the program", &limits, web_report());
    if (!program) {
        return false;
    }
    world = mm_world_new(program, 0, &limits);
    return world ? mm_world_input_text(world, input, strlen(input), "the input", web_report())
                 : mm_report_no_memory(web_report());
}

void web_set_in_scene(const char *name, double value) {
    mm_world_set_variable(world, mm_program_find_variable(program, name), value);
}

mm_world *web_scene(void) {
    return world;
}

#include "web/c/step.h"

#include "render/studio/describe.h"

enum {
    MOST_LEVELS = 64,
    MOST_CALLS = 200,
    MOST_VALUES = 2000
};

void web_write_matrix(mm_buffer *out, const char *key, const mm_affine *matrix) {
    if (!matrix) {
        web_json_null(out, key);
        return;
    }
    web_json_open(out, key, '[');
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            web_json_number(out, NULL, matrix->row[row][column]);
        }
    }
    web_json_close(out, ']');
}

static void write_vector(mm_buffer *out, const char *key, const mm_vector *vector) {
    if (vector) {
        web_json_numbers(out, key, (const double[]){vector->x, vector->y, vector->z}, 3);
    } else {
        web_json_null(out, key);
    }
}

void web_write_place(mm_buffer *out, const char *key, uint32_t pc) {
    const mm_program *program = web_studio()->session.program;
    web_write_line(out, key, pc == MM_NO_INDEX ? (mm_place){0} : program->places.items[pc]);
}

static void write_stack(mm_buffer *out, const mm_studio *studio) {
    const mm_stepper *stepper = &studio->debugger.stepper;
    web_json_open(out, "stack", '[');
    for (size_t i = 0; i < stepper->levels.count && i < MOST_LEVELS; i++) {
        const size_t level = stepper->levels.count - 1 - i;
        const mm_stack_entry *entry = &stepper->levels.items[level];
        web_json_open(out, NULL, '{');
        web_json_count(out, "level", level);
        web_write_matrix(out, "matrix", &entry->matrix);
        web_write_place(out, "pushedAt", entry->pushed_at);
        web_json_string(out, "joint", entry->joint);
        web_json_close(out, '}');
    }
    web_json_close(out, ']');
}

static void write_chain(mm_buffer *out, const mm_studio *studio) {
    const mm_stepper *stepper = &studio->debugger.stepper;
    web_json_open(out, "chain", '[');
    for (size_t row = 0; row <= stepper->path.count && row < MOST_CALLS; row++) {
        const mm_call_description call = mm_describe_call(stepper, studio->session.program, row);
        web_json_open(out, NULL, '{');
        web_json_string(out, "label", call.name.text);
        web_write_place(out, "place", call.pc);
        web_json_close(out, '}');
    }
    web_json_close(out, ']');
}

static void write_values(mm_buffer *out, const mm_studio *studio) {
    const mm_named_values *values = &studio->debugger.stepper.values;
    web_json_open(out, "values", '[');
    for (size_t i = 0; i < values->count && i < MOST_VALUES; i++) {
        const mm_named_value *named = &values->items[i];
        web_json_open(out, NULL, '{');
        web_json_string(out, "group", mm_value_group_name(named->group));
        web_json_string(out, "name", mm_phrase_element(named->name, named->element).text);
        web_json_string(out, "value", mm_phrase_value(studio->session.program, named->value).text);
        web_json_bool(out, "changed", named->has_changed);
        web_json_close(out, '}');
    }
    web_json_close(out, ']');
}

static void write_pipeline(mm_buffer *out, const mm_studio *studio) {
    const mm_pipeline way = mm_studio_pipeline(studio);
    web_json_open(out, "pipeline", '{');
    web_json_bool(out, "isClicked", studio->debugger.has_hit);
    write_vector(out, "local", &way.local);
    write_vector(out, "world", &way.world);
    web_write_matrix(out, "view", &way.view);
    write_vector(out, "eye", &way.eye);
    web_json_open(out, "projection", '[');
    for (size_t i = 0; i < 16; i++) {
        web_json_number(out, NULL, way.projection[i / 4][i % 4]);
    }
    web_json_close(out, ']');
    web_json_number(out, "near", way.near_plane);
    web_json_number(out, "far", way.far_plane);
    web_json_numbers(out, "clip", way.clip, 4);
    write_vector(out, "device", way.is_in_front ? &way.device : NULL);
    web_json_numbers(out, "pixel", way.pixel, 2);
    web_json_close(out, '}');
}

static void write_page(mm_buffer *out, const mm_studio *studio) {
    const mm_debugger_page page = studio->debugger.page;
    web_json_string(out, "page", WEB_PAGES[page]);
    if (page == MM_PAGE_PIPELINE) {
        write_pipeline(out, studio);
    } else if (page == MM_PAGE_VALUES) {
        write_values(out, studio);
    }
}

void web_write_step(mm_buffer *out, const mm_studio *studio) {
    const mm_debugger *debugger = &studio->debugger;
    const mm_stepper *stepper = &debugger->stepper;
    const mm_program *program = studio->session.program;
    const mm_instruction instruction = program->code.items[stepper->pc];
    const mm_step_description step = mm_describe_step(stepper, program);
    const mm_vector origin = mm_affine_origin(&mm_stepper_top(stepper)->matrix);
    web_json_count(out, "index", stepper->index);
    web_json_count(out, "count", stepper->count);
    web_write_place(out, "place", stepper->pc);
    web_json_string(out, "name",
                    instruction.op == MM_OP_CALL
                        ? program->functions.items[instruction.immediate].name
                        : mm_opcode_describe(instruction.op)->name);
    web_json_string(out, "explanation", step.explanation.text);
    web_write_matrix(out, "factor", step.has_factor ? &step.factor : NULL);
    web_write_matrix(out, "before", step.moves ? &stepper->before : NULL);
    write_vector(out, "origin", step.is_shape ? &origin : NULL);
    write_vector(out, "clicked", step.is_shape && debugger->has_hit ? &debugger->hit : NULL);
    write_stack(out, studio);
    write_chain(out, studio);
    write_page(out, studio);
    web_json_number(out, "actor", (double)stepper->actor);
}

/* Each rule of the verifier, with a .mmb that breaks it and nothing else. */
#include "tests/support/unit.h"
#include "vm/program/program.h"

#include <motionmachine/world.h>

/* The sample's functions, in order. */
enum {
    FORMULA,
    HANDLER,
    TOP_LEVEL,
    MOST_CODE = 10
};

#define OP(id, count, immediate)                                                                   \
    { MM_OP_##id, count, immediate, 1 }
#define ONE OP(CONSTANT, 0, 0)
#define RETURN OP(RETURN, 0, 0)
#define END OP(END, 0, 0)

typedef struct code_case {
    const char *rule;
    uint32_t function;
    mm_instruction code[MOST_CODE]; /* it ends at the first with no link */
} code_case;

static const code_case code_cases[] = {
    {"unknown opcode", TOP_LEVEL, {{MM_OPCODE_COUNT, 0, 0, 1}, RETURN}},
    {"wrong number of operands", TOP_LEVEL, {ONE, OP(DRAW_BOX, 1, 0), RETURN}},
    {"wrong number of operands", TOP_LEVEL, {ONE, OP(CALL, 1, HANDLER), RETURN}},
    {"wrong number of operands", HANDLER, {ONE, OP(SPAWN, 1, 0), RETURN}},
    {"does not exist", TOP_LEVEL, {OP(CONSTANT, 0, 1), RETURN}},
    {"does not exist", TOP_LEVEL, {ONE, OP(LOCAL, 0, 1), RETURN}},
    {"does not exist", TOP_LEVEL, {OP(VARIABLE, 0, 2), RETURN}},
    {"does not exist", TOP_LEVEL, {OP(CALL, 0, 3), RETURN}},
    {"does not exist", TOP_LEVEL, {ONE, OP(ROTATE_AXIS, 1, 3), RETURN}},
    {"does not exist", TOP_LEVEL, {OP(COUNT, 0, 1), RETURN}},
    {"does not exist", TOP_LEVEL, {OP(STATE, 0, 0), RETURN}},
    {"does not exist", TOP_LEVEL, {ONE, OP(FIELD, 1, MM_FIELD_OWN + 1), RETURN}},
    {"does not exist", TOP_LEVEL, {OP(IDENTITY, 0, 1), RETURN}},
    {"more values than its block has", TOP_LEVEL, {ONE, OP(ADD, 2, 0), RETURN}},
    {"more values than its block has",
     TOP_LEVEL,
     {ONE, ONE, OP(IF, 1, 0), OP(DROP, 0, 1), END, RETURN}},
    {"wrong number of values", TOP_LEVEL, {ONE, OP(REPEAT, 1, 0), ONE, END, RETURN}},
    {"wrong number of values",
     TOP_LEVEL,
     {ONE, OP(SELECT, 1, 0), OP(ELSE, 0, 0), ONE, END, RETURN}},
    {"has one arm", TOP_LEVEL, {ONE, OP(SELECT, 1, 0), ONE, END, RETURN}},
    {"follows no if", TOP_LEVEL, {OP(EACH, 0, 0), OP(ELSE, 0, 0), END, RETURN}},
    {"follows no if", TOP_LEVEL, {ONE, OP(IF, 1, 0), OP(ELSE, 0, 0), OP(ELSE, 0, 0), END, RETURN}},
    {"outside any block", TOP_LEVEL, {END, RETURN}},
    {"before the end", TOP_LEVEL, {ONE, OP(IF, 1, 0), RETURN}},
    {"before the end", TOP_LEVEL, {RETURN, RETURN}},
    {"is no return", TOP_LEVEL, {ONE}},
    {"no result to give", FORMULA, {RETURN}},
    {"not mutable", TOP_LEVEL, {ONE, ONE, OP(SET_LOCAL, 1, 0), RETURN}},
    {"not mutable", TOP_LEVEL, {ONE, OP(MUTABLE, 1, 0), OP(SET_LOCAL, 1, 0), RETURN}},
    {"not mutable",
     TOP_LEVEL,
     {ONE, OP(MUTABLE, 1, 0), OP(NEGATE, 1, 0), ONE, OP(SET_LOCAL, 1, 0), RETURN}},
    {"follows no if or select", TOP_LEVEL, {OP(MESH, 0, 0), OP(ELSE, 0, 0), END, RETURN}},
    {"has no choices", TOP_LEVEL, {ONE, OP(CHOOSE, 1, 0), RETURN}},
    {"no push in its block",
     TOP_LEVEL,
     {OP(PUSH, 0, 0), ONE, OP(IF, 1, 0), OP(POP, 0, 0), END, RETURN}},
    {"block that leaves a push open", TOP_LEVEL, {ONE, OP(IF, 1, 0), OP(PUSH, 0, 0), END, RETURN}},
    {"leaves a push open", HANDLER, {OP(PUSH, 0, 0), RETURN}},
    {"calls the top level", HANDLER, {OP(CALL, 0, TOP_LEVEL), RETURN}},
    {"sets an actor's age", HANDLER, {ONE, ONE, OP(SET_FIELD, 2, MM_FIELD_AGE), RETURN}},
    {"may not run while drawing", TOP_LEVEL, {OP(RANDOM, 0, 0), RETURN}},
    {"may not run in a tick", HANDLER, {ONE, OP(DRAW_SPHERE, 1, 0), RETURN}},
    {"may not run in a variable", FORMULA, {OP(HERE, 0, 0), RETURN}},
};

static void add_function(mm_program *p, uint32_t index, const code_case *change) {
    static const mm_instruction usual[][MOST_CODE] = {
        {ONE, RETURN}, {OP(RESTART, 0, 0), RETURN}, {OP(VARIABLE, 0, 0), RETURN}};
    const mm_instruction *code = change && change->function == index ? change->code : usual[index];
    mm_function function = {"f", (uint32_t)p->code.count, .has_result = index == FORMULA};
    for (; code[function.length].link; function.length++) {
        assert_true(mm_array_push(&p->code, code[function.length]) &&
                    mm_array_push(&p->places, (mm_place){0, 1, 1}));
    }
    assert_true(mm_array_push(&p->functions, function));
}

static void add_triangle(mm_program *p) {
    mm_mesh mesh = {.name = "triangle"};
    for (uint32_t i = 0; i < 3; i++) {
        assert_true(mm_array_push(&mesh.vertices, (mm_vertex){.normal = {0, 1, 0}}) &&
                    mm_array_push(&mesh.indices, i));
    }
    assert_true(mm_array_push(&mesh.parts, (mm_mesh_part){0, 3, MM_NO_INDEX}) &&
                mm_array_push(&p->meshes, mesh));
}

/* A sound program with a little of everything, and perhaps one function changed. */
static mm_program *sample(const code_case *change) {
    static const double keys[] = {0, 1};
    static const uint32_t fields[] = {MM_FIELD_OWN};
    const mm_variable track = {"k", .form = MM_VARIABLE_TRACK,
                               .track = {.key_count = 2, .times = keys, .values = keys}};
    const mm_actor_kind kind = {
        "a", 0, 1, fields, {MM_NO_INDEX, HANDLER, MM_NO_INDEX, MM_NO_INDEX, MM_NO_INDEX}};
    mm_program *p = mm_program_new();
    assert_true(p && mm_array_push(&p->sources, (mm_source){.name = "sample.mm"}) &&
                mm_array_push(&p->constants, mm_number_value(1)) &&
                mm_array_push(&p->variables, (mm_variable){"v", .function = FORMULA}) &&
                mm_array_push(&p->variables, track) && mm_array_push(&p->fields, "own") &&
                mm_array_push(&p->kinds, kind));
    for (uint32_t i = FORMULA; i <= TOP_LEVEL; i++) {
        add_function(p, i, change);
    }
    add_triangle(p);
    p->draw = TOP_LEVEL;
    return p;
}

/* Saves it, frees it, and loads the file. */
static mm_program *reload(mm_program *program, mm_report *report) {
    size_t size;
    void *bytes = mm_program_save(program, true, &size);
    assert_non_null(bytes);
    mm_program_free(program);
    program = mm_program_load(bytes, size, "sample.mmb", NULL, report);
    free(bytes);
    return program;
}

static void assert_refused(mm_program *program, const char *rule) {
    mm_report *report = mm_report_new();
    if (reload(program, report)) {
        fail_msg("it loaded, despite \"%s\"", rule);
    }
    assert_contains(mm_report_text(report), "sample.mmb: error: ");
    assert_contains(mm_report_text(report), rule);
    mm_report_free(report);
}

static void the_sample_itself_is_sound(void **state) {
    (void)state;
    mm_program *program = reload(sample(NULL), NULL);
    assert_non_null(program);
    mm_program_free(program);
}

static void each_rule_of_code_is_kept(void **state) {
    (void)state;
    for (size_t i = 0; i < MM_COUNT_OF(code_cases); i++) {
        assert_refused(sample(&code_cases[i]), code_cases[i].rule);
    }
    const code_case impure_through_a_call = {"", TOP_LEVEL, {OP(CALL, 0, HANDLER), RETURN}};
    assert_refused(sample(&impure_through_a_call), "(restart) may not run while drawing");
}

static mm_program *p;

#define refused_after(change, rule) (p = sample(NULL), (change), assert_refused(p, rule))

static void each_rule_of_the_tables_is_kept(void **state) {
    (void)state;
    for (mm_kind kind = MM_NONE; kind <= MM_KIND_COUNT; kind++) {
        refused_after(p->constants.items[0].kind = kind, "a handle to nothing");
    }
    refused_after(p->constants.items[0] = mm_handle_value(MM_TERRAIN, 0), "a handle to nothing");
    refused_after(p->places.count--, "needs one place");
    refused_after(p->places.items[0].source = 1, "unknown source file");
    refused_after(p->functions.items[HANDLER].first++, "function 1 is misplaced");
    refused_after(p->functions.items[TOP_LEVEL].length = 0, "function 2 is misplaced, empty");
    refused_after(p->functions.items[HANDLER].operand_count = 1 << 16, "too many operands");
    refused_after(p->functions.items[TOP_LEVEL].length++, "do not fill its code");
    refused_after(p->duration = -1, "its duration");
    refused_after(p->draw = FORMULA, "its top level");
    refused_after(p->tick = TOP_LEVEL, "its top level");
    refused_after(p->start = 3, "its top level");
}

static void each_rule_of_variables_and_kinds_is_kept(void **state) {
    (void)state;
    static const double level[] = {1, 1};
    static const double endless[] = {0, INFINITY};
    static const uint32_t twice[] = {MM_FIELD_OWN, MM_FIELD_OWN};
    static const uint32_t built_in[] = {MM_FIELD_X};
    const mm_variable param = {"p", .form = MM_VARIABLE_PARAM, .high = NAN};
    refused_after(p->variables.items[0].function = HANDLER, "variable 0");
    refused_after(p->variables.items[0].place.source = 1, "variable 0");
    refused_after(p->variables.items[0].form = (mm_variable_form)9, "variable 0");
    refused_after(p->variables.items[0] = param, "variable 0");
    refused_after(p->variables.items[1].track.key_count = 0, "variable 1");
    refused_after(p->variables.items[1].track.curve = (mm_curve)3, "variable 1");
    refused_after(p->variables.items[1].track.times = level, "variable 1");
    refused_after(p->variables.items[1].track.values = endless, "variable 1");
    refused_after(
        (p->variables.items[1].track.times = NULL, p->variables.items[1].track.every = -1),
        "variable 1");
    refused_after(p->kinds.items[0].handlers[MM_ON_DRAW] = FORMULA, "actor kind 0");
    refused_after(p->kinds.items[0].operand_count = 2, "actor kind 0");
    refused_after(p->kinds.items[0].fields = built_in, "actor kind 0");
    refused_after((p->kinds.items[0].fields = twice, p->kinds.items[0].field_count = 2),
                  "actor kind 0");
}

static void each_rule_of_assets_is_kept(void **state) {
    (void)state;
    const mm_mesh_part again = {0, 3, MM_NO_INDEX};
    refused_after(p->meshes.items[0].vertices.items[1].normal[0] = NAN, "mesh 0");
    refused_after(p->meshes.items[0].indices.items[2] = 3, "mesh 0");
    refused_after(p->meshes.items[0].indices.count = 2, "mesh 0");
    refused_after(p->meshes.items[0].parts.items[0].first_index = 3, "mesh 0");
    refused_after(p->meshes.items[0].parts.items[0].index_count = 2, "mesh 0");
    refused_after(p->meshes.items[0].parts.items[0].texture = 0, "mesh 0");
    refused_after(p->meshes.items[0].parts.items[0].roughness = INFINITY, "mesh 0");
    refused_after(assert_true(mm_array_push(&p->meshes.items[0].parts, again)), "mesh 0");
    refused_after(assert_true(mm_array_push(&p->textures, (mm_texture){"empty"})), "has no pixels");
}

/* The assembler refuses one, but the verifier leaves it to be found when it runs. */
static void a_cycle_of_variables_is_a_run_time_error(void **state) {
    (void)state;
    const code_case cycle = {"", FORMULA, {OP(VARIABLE, 0, 0), RETURN}};
    mm_report *report = mm_report_new();
    mm_program *program = reload(sample(&cycle), report);
    mm_world *world = mm_world_new(program, 0, NULL);
    assert_null(mm_world_draw(world, 0, report));
    assert_contains(mm_report_text(report), "'v' depends on itself");
    mm_world_free(world);
    mm_program_free(program);
    mm_report_free(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_itself_is_sound),
        cmocka_unit_test(each_rule_of_code_is_kept),
        cmocka_unit_test(each_rule_of_the_tables_is_kept),
        cmocka_unit_test(each_rule_of_variables_and_kinds_is_kept),
        cmocka_unit_test(each_rule_of_assets_is_kept),
        cmocka_unit_test(a_cycle_of_variables_is_a_run_time_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Each rule of the verifier about assets and rigs. The stored sample is loaded, one thing in it is
 * spoiled, and the verifier must refuse it. */
#include "tests/format/stored.h"
#include "vm/geometry/mesh.h"

#define TOUR "version2/tour.mmb"

static void expect_refusal(mm_program *program, const char *rule, const char *damage) {
    mm_report report = {0};
    if (mm_program_verify(program, "tour.mmb", &report) || !strstr(mm_report_text(&report), rule)) {
        fail_msg("after %s, it says: %s", damage, mm_report_text(&report));
    }
    mm_buffer_free(&report.text);
    mm_program_free(program);
}

/* The damage may use `program`; and `mesh`, which is skinned, and has a triangle and then lines. */
#define REFUSES(rule, ...)                                                                         \
    do {                                                                                           \
        mm_program *program = load_stored(TOUR);                                                   \
        mm_mesh *mesh = &program->meshes.items[1];                                                 \
        (void)(__VA_ARGS__), (void)mesh;                                                           \
        expect_refusal(program, rule, #__VA_ARGS__);                                               \
    } while (0)

static void parts_and_grids(void **state) {
    (void)state;
    const char *rule = "unsound vertex, index, part or grid";
    REFUSES(rule, mesh->low[1] = NAN);
    REFUSES(rule, mesh->high[2] = INFINITY);
    REFUSES(rule, mesh->parts.items[0].material = 9);
    REFUSES(rule, mesh->parts.items[1].index_count -= 2);
    REFUSES(rule, mesh->parts.items[0].index_count += 3);
    REFUSES(rule, mesh->parts.items[0].primitive = MM_POINTS + 1);
    REFUSES("no pixels", program->textures.items[0].height = 0);
    REFUSES("no pixels", program->textures.items[0].width = 0);
}

static void give_tangents(mm_mesh *mesh, size_t count, mm_tangent tangent) {
    for (size_t i = 0; i < count; i++) {
        assert_true(mm_array_push(&mesh->tangents, tangent));
    }
}

static void materials_and_attributes(void **state) {
    (void)state;
    const char *rule = "unsound material or attribute";
    REFUSES(rule, mesh->materials.items[0].normal_scale = NAN);
    REFUSES(rule, mesh->materials.items[0].emissive_strength = INFINITY);
    REFUSES(rule, mesh->materials.items[0].emissive_strength = -1);
    REFUSES(rule, mesh->materials.items[0].alpha_cutoff = NAN);
    REFUSES(rule, mesh->materials.items[0].alpha_cutoff = -1);
    REFUSES(rule, mesh->materials.items[0].roughness = 2);
    REFUSES(rule, mesh->second_uvs.count--);
    REFUSES(rule, mesh->second_uvs.items[0].at[1] = NAN);
    REFUSES(rule, give_tangents(mesh, 1, (mm_tangent){{1}, 1}));
    REFUSES(rule, give_tangents(mesh, mesh->vertices.count, (mm_tangent){{NAN}, 1}));
    REFUSES(rule, give_tangents(mesh, mesh->vertices.count, (mm_tangent){{1}, NAN}));
}

static mm_clip_track *track_of(const mm_mesh *mesh) {
    return (mm_clip_track *)mesh->rig->clips.items[0].tracks;
}

static mm_morph_delta *delta_of(const mm_mesh *mesh) {
    return (mm_morph_delta *)mesh->rig->morphs.items[0].deltas;
}

static void rigs(void **state) {
    (void)state;
    const char *rule = "unsound bone, skin, morph target or clip";
    REFUSES(rule, mesh->rig->bones.items[1].parent = 3);
    REFUSES(rule, mesh->rig->vertices.count--);
    REFUSES(rule, mesh->rig->bindings.count = MM_MOST_BINDINGS + 1);
    REFUSES(rule, mesh->rig->bindings.items[0].bone = 3);
    REFUSES(rule, mesh->rig->vertices.items[0].weights[3] = 0.5F);
    REFUSES(rule, mesh->rig->morphs.items[0].bone = 3);
    REFUSES(rule, delta_of(mesh)->vertex = 99);
    REFUSES(rule, delta_of(mesh)->normal[0] = NAN);
    REFUSES(rule, track_of(mesh)->interpolation = MM_INTERPOLATE_CUBIC + 1);
    REFUSES(rule, track_of(mesh)->key_count = 0);
    REFUSES(rule, track_of(mesh)->target_count = 0);
    REFUSES(rule, *(float *)track_of(mesh)->times = NAN);
    REFUSES(rule, *(float *)track_of(mesh)->times = 9);
    REFUSES(rule, *(uint32_t *)track_of(mesh)->targets = 3);
    REFUSES("form a cycle", mesh->rig->bones.items[0].parent = 2);
}

static void arrays_and_tables(void **state) {
    (void)state;
    const mm_value handles[] = {mm_array_value((mm_array_span){0, 0, false}),
                                mm_array_value((mm_array_span){1, 2, true}),
                                mm_array_value((mm_array_span){9999, 1, false}),
                                {.kind = MM_ARRAY_HANDLE, .number = 0x1p53},
                                {.kind = MM_ARRAY_HANDLE, .number = -1},
                                {.kind = MM_ARRAY_HANDLE, .number = 1.5},
                                {.kind = MM_STRING, .number = -0.0}};
    for (size_t i = 0; i < MM_COUNT_OF(handles); i++) {
        REFUSES("a handle to nothing", program->constants.items[0] = handles[i]);
    }
    REFUSES("duration", program->duration = INFINITY);
    REFUSES("do not fill its code",
            program->functions.items[program->functions.count - 1].length--);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(parts_and_grids),
                                       cmocka_unit_test(materials_and_attributes),
                                       cmocka_unit_test(rigs), cmocka_unit_test(arrays_and_tables)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

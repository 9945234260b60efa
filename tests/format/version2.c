/* A .mmb of format 2 must play for good. Never write version2/tour.mmb again. */
#include "tests/format/stored.h"
#include "vm/geometry/mesh.h"

#include <motionmachine/world.h>

static int load_tour(void **state) {
    *state = load_stored("version2/tour.mmb");
    return 0;
}

static void it_has_every_opcode_that_the_format_adds(void **state) {
    const mm_program *program = *state;
    bool is_used[MM_OPCODE_COUNT] = {false};
    for (size_t i = 0; i < program->code.count; i++) {
        is_used[program->code.items[i].op] = true;
    }
    for (mm_opcode op = MM_OP_MUTABLE; op <= MM_OP_AT_BONE; op++) {
        if (!is_used[op]) {
            fail_msg("it lacks '%s'", mm_opcode_describe(op)->name);
        }
    }
    assert_int_equal(checksum_of_opcodes_before(" AT_BONE "), 0x75900b23);
}

static void it_keeps_its_materials_lines_and_rigs(void **state) {
    const mm_program *program = *state;
    const mm_mesh *skin = &program->meshes.items[1];
    assert_true(skin->culled && !program->meshes.items[0].culled);
    assert_int_equal(skin->parts.count, 2);
    assert_int_equal(skin->parts.items[1].primitive, MM_LINES);
    assert_true(mm_part_material(skin, &skin->parts.items[0])->alpha_cutoff == 0.5F);
    assert_int_equal(skin->second_uvs.count, skin->vertices.count);
    assert_int_equal(skin->rig->vertices.count, skin->vertices.count);
    assert_string_equal(skin->rig->morphs.items[0].name, "curl");
    assert_string_equal(mm_clip_declared_name(skin->rig->clips.items[1].name), "borrowed");
}

static void expect_joint(const mm_frame *frame, const char *name, mm_vector at) {
    float matrix[16];
    assert_true(mm_frame_joint_matrix(frame, (size_t)mm_frame_find_joint(frame, 0, name), matrix));
    assert_near(matrix[12], at.x, 2e-4);
    assert_near(matrix[13], at.y, 2e-4);
    assert_near(matrix[14], at.z, 2e-4);
}

static void it_plays(void **state) {
    static const char recording[] =
        "# Motion Machine input, version 1\n0 aspect 2\n0 pointer 1 0\n";
    mm_world *world = mm_world_new(*state, 0, NULL);
    assert_true(mm_world_input_text(world, recording, strlen(recording), "tour.input", NULL));
    const mm_frame *frame = mm_world_draw(world, 0.5, NULL);
    assert_non_null(frame);
    expect_joint(frame, "aimed", (mm_vector){6, 7, 7});
    expect_joint(frame, "knee", (mm_vector){1, 0, 0});
    expect_joint(frame, "tip", (mm_vector){1, 1, 0});
    expect_joint(frame, "ring", (mm_vector){0, 2, 3});
    assert_string_equal(mm_frame_label(frame, 0, NULL, NULL, NULL), "sum 7");
    assert_int_equal(mm_frame_draw_count(frame), 5);

    /* The stone was made in the first tick, at the top right corner of the view. */
    assert_near(mm_world_actor_field(world, 1, "x"), 8, 1e-6);
    assert_near(mm_world_actor_field(world, 1, "y"), 4 - pow(29 / 60.0, 2), 1e-5);
    mm_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_every_opcode_that_the_format_adds),
        cmocka_unit_test(it_keeps_its_materials_lines_and_rigs),
        cmocka_unit_test(it_plays),
    };
    return cmocka_run_group_tests(tests, load_tour, free_stored);
}

/* A .mmb of format 1 must play for good. Never write version1/tour.mmb again. */
#include "tests/format/stored.h"

#include <motionmachine/world.h>

static int load_tour(void **state) {
    *state = load_stored("version1/tour.mmb");
    return 0;
}

static void it_keeps_its_declarations_and_assets(void **state) {
    const mm_program *program = *state;
    assert_near(mm_program_duration(program), 2, 0);
    assert_string_equal(program->sources.items[1].name, "limb.mm");
    assert_contains(program->sources.items[1].text, "def limb number, depth\n");
    const mm_variable *stride =
        &program->variables.items[mm_program_find_variable(program, "stride")];
    assert_true(stride->initial == 1.5 && stride->low == 0 && stride->high == 4);

    const mm_mesh *wedge = &program->meshes.items[0];
    assert_string_equal(wedge->name, "wedge");
    assert_int_equal(wedge->indices.count, 12);
    assert_memory_equal(wedge->vertices.items[0].color, "\xff\0\0\xff", 4);
    const mm_mesh_part brass = {6, 6, MM_NO_INDEX, {0.75F, 0.5F, 0.25F, 1}, 1, 0.25F};
    assert_memory_equal(&wedge->parts.items[1], &brass, sizeof brass);
    const mm_texture *tile = &program->textures.items[wedge->parts.items[0].texture];
    assert_true(tile->width == 2 && tile->height == 1);
    assert_memory_equal(tile->pixels, "\xff\x80\0\xff\0\x40\xff\xff", 8);
    const mm_mesh *land = &program->meshes.items[2];
    assert_true(land->terrain.cells == 3 && land->high[0] == 10);
}

static void it_plays(void **state) {
    mm_world *world = mm_world_new(*state, 0, NULL);
    const mm_frame *frame = mm_world_draw(world, 0.5, NULL);
    assert_non_null(frame);

    /* The five limbs have 1, 2, 3, 1 and 2 joints. The last starts at 4 strides, on a key of each
     * track, as the swing was 0.4 seconds ago. */
    float matrix[16];
    assert_string_equal(mm_frame_joint_name(frame, 7), "limb 4.2");
    assert_true(mm_frame_joint_matrix(frame, 7, matrix));
    assert_near(matrix[12], 6, 1e-6);
    assert_near(matrix[13], 1 + 0.4, 1e-6);
    assert_near(matrix[14], 0.5 * sin(0.2), 1e-6);
    assert_near(matrix[1], sin(0.5 * sin(1)), 1e-6);

    /* The balls met head on, and have been slowing all along. */
    assert_near(mm_world_state(world, "hits"), 2, 0);
    assert_near(mm_world_actor_field(world, 1, "vx"), -6 * exp(-0.1 * 0.5), 1e-5);
    assert_near(mm_world_actor_field(world, 2, "bumps"), 1, 0);
    mm_world_free(world);
}

static void opcodes_keep_their_numbers(void **state) {
    (void)state;
    assert_int_equal(checksum_of_opcodes_before(" TWISTING_CLOCKWISE "), 0x706aabfa);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_its_declarations_and_assets),
        cmocka_unit_test(it_plays),
        cmocka_unit_test(opcodes_keep_their_numbers),
    };
    return cmocka_run_group_tests(tests, load_tour, free_stored);
}

#include "formats/export/decompose.h"
#include "tests/support/unit.h"

static const mm_decomposition plain = {{{0, 0, 0}, 1}, {1, 1, 1}, {{0, 0, 0}, 1}};
static const double SLACK = 1e-6;

static mm_vector apply(const mm_decomposition *decomposition, mm_vector point) {
    const mm_vector turned = mm_quaternion_apply(decomposition->inner_turn, point);
    const double *scale = decomposition->scale;
    return mm_quaternion_apply(
        decomposition->turn,
        (mm_vector){turned.x * scale[0], turned.y * scale[1], turned.z * scale[2]});
}

static mm_basis matrix_of(const mm_decomposition *decomposition) {
    return (mm_basis){{apply(decomposition, (mm_vector){1, 0, 0}),
                       apply(decomposition, (mm_vector){0, 1, 0}),
                       apply(decomposition, (mm_vector){0, 0, 1})}};
}

static mm_quaternion about_z(double angle) {
    return (mm_quaternion){{0, 0, sin(angle / 2)}, cos(angle / 2)};
}

static mm_quaternion any_turn(uint64_t *seed) {
    double parts[4];
    for (int i = 0; i < 4; i++) {
        parts[i] = test_random(seed) - 0.5;
    }
    return mm_quaternion_normalised((mm_quaternion){{parts[0], parts[1], parts[2]}, parts[3]});
}

static void any_matrix_is_the_product_of_its_factors(void **state) {
    (void)state;
    static const double scales[] = {0, 0, 1, 1, -1, 2, -3, 1e-9, 1e-4, 1 + 1e-7};
    uint64_t seed = 1;
    mm_decomposition found = plain;
    for (int round = 0; round < 100000; round++) {
        mm_decomposition made = {.turn = any_turn(&seed)};
        made.inner_turn = round % 3 == 0 ? plain.inner_turn : any_turn(&seed);
        for (int i = 0; i < 3; i++) {
            made.scale[i] = scales[(int)(test_random(&seed) * 10)];
        }
        const mm_basis matrix = matrix_of(&made);
        const mm_decomposition before = round % 2 == 0 ? plain : found;
        found = mm_decompose(&matrix, &before, SLACK);
        const mm_basis back = matrix_of(&found);
        for (int i = 0; i < 3; i++) {
            assert_near(mm_vector_length(mm_vector_subtract(back.axes[i], matrix.axes[i])), 0,
                        6 * SLACK);
        }
        assert_true(mm_quaternion_dot(found.turn, before.turn) >= 0);
        assert_true(mm_quaternion_dot(found.inner_turn, before.inner_turn) >= 0);
    }
}

/* Follows a motion in small steps, and checks that each gives the factors that made it. */
static void assert_followed(mm_decomposition (*motion)(double time)) {
    mm_decomposition found = plain;
    for (int step = 0; step <= 200; step++) {
        const mm_decomposition made = motion(step / 20.0);
        const mm_basis matrix = matrix_of(&made);
        found = mm_decompose(&matrix, &found, SLACK);
        assert_near(mm_quaternion_dot(found.turn, made.turn), 1, 1e-9);
        assert_near(mm_quaternion_dot(found.inner_turn, made.inner_turn), 1, 1e-9);
        for (int i = 0; i < 3; i++) {
            assert_near(found.scale[i], made.scale[i], 1e-9);
        }
    }
}

static mm_decomposition turning_inside_a_stretch(double time) {
    return (mm_decomposition){plain.turn, {2, 1, 1}, about_z(time)};
}

static mm_decomposition spinning_fast(double time) {
    return (mm_decomposition){about_z(60 * time), {1, 2, 3}, plain.inner_turn};
}

static mm_decomposition passing_through_a_mirror(double time) {
    return (mm_decomposition){about_z(time), {1, 2 - time, 1}, plain.inner_turn};
}

static mm_decomposition passing_through_a_point(double time) {
    return (mm_decomposition){plain.turn, {2 - time, 2 - time, 2 - time}, plain.inner_turn};
}

static void smooth_motion_has_smooth_factors(void **state) {
    (void)state;
    assert_followed(turning_inside_a_stretch);
    assert_followed(spinning_fast);
    assert_followed(passing_through_a_mirror);
    assert_followed(passing_through_a_point);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_matrix_is_the_product_of_its_factors),
                                       cmocka_unit_test(smooth_motion_has_smooth_factors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

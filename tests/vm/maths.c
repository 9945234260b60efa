/* The VM's own functions, against the C library's in long double. */
#include "tests/support/unit.h"
#include "vm/maths/affine.h"
#include "vm/maths/formulas.h"

enum {
    SAMPLES = 100000
};

static double between(uint64_t *seed, double low, double high) {
    return low + (high - low) * test_random(seed);
}

#define assert_relative(actual, expected, tolerance)                                               \
    assert_near(actual, (double)(expected), (tolerance)*fabs((double)(expected)))

static void sine_and_cosine_hold_to_a_billion_radians(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < SAMPLES; i++) {
        const double angle = between(&seed, -1, 1) * pow(10, i % 10);
        assert_near(mm_sin(angle), (double)sinl(angle), 1e-13);
        assert_near(mm_cos(angle), (double)cosl(angle), 1e-13);
        assert_near(mm_turn_of(angle).sine, (double)sinl(angle), 2e-7);
        assert_near(mm_turn_of(angle).cosine, (double)cosl(angle), 2e-7);
    }
}

static void waves_are_exact_where_people_look(void **state) {
    (void)state;
    assert_true(mm_sin(0) == 0 && mm_cos(0) == 1);
    assert_true(mm_sin(MM_PI / 2) == 1 && mm_cos(MM_PI) == -1);
    assert_true(mm_turn_of(0).cosine == 1 && mm_turn_of(0).sine == 0);
    assert_true(fabs(mm_sin(1e300)) <= 1 || isnan(mm_sin(1e300)));
    assert_true(isnan(mm_sin(INFINITY)) && isnan(mm_cos(NAN)));
    const mm_turn huge = mm_turn_of(3e38);
    assert_near(hypotf(huge.sine, huge.cosine), 1, 1e-6);
}

static void other_functions_are_within_a_few_roundings(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < SAMPLES; i++) {
        const double unit = between(&seed, -1, 1);
        const double other = between(&seed, -10, 10);
        const double positive = pow(10, between(&seed, -300, 300));
        const double base = between(&seed, 0.01, 100);
        assert_relative(mm_tan(unit * 1.5), tanl(unit * 1.5), 2e-15);
        assert_relative(mm_asin(unit), asinl(unit), 2e-15);
        assert_relative(mm_acos(unit), acosl(unit), 2e-15);
        assert_relative(mm_atan2(unit, other), atan2l(unit, other), 2e-15);
        assert_relative(mm_exp(unit * 700), expl(unit * 700), 1e-15);
        assert_relative(mm_log(positive), logl(positive), 1e-15);
        assert_relative(mm_pow(base, other), powl(base, other), 2e-15);
    }
}

static void powers_and_angles_have_their_special_cases(void **state) {
    (void)state;
    assert_true(mm_pow(2, 10) == 1024 && mm_pow(-2, 3) == -8 && mm_pow(2, -1) == 0.5);
    assert_true(mm_pow(8, 1.0 / 3) == 2 && mm_pow(9, 0.5) == 3 && mm_pow(0, 0) == 1);
    assert_true(mm_pow(-1, 1001) == -1 && mm_pow(0, 2.5) == 0 && isinf(mm_pow(0, -1)));
    assert_true(isinf(mm_pow(10, 400)) && mm_pow(10, -400) == 0 && mm_pow(0.5, INFINITY) == 0);
    assert_true(isnan(mm_pow(-8, 0.5)) && isnan(mm_pow(NAN, 2)) && isnan(mm_pow(2, NAN)));
    assert_true(mm_exp(0) == 1 && mm_exp(-INFINITY) == 0 && isinf(mm_exp(710)));
    assert_true(mm_log(1) == 0 && mm_log(0) == -INFINITY && isinf(mm_log(INFINITY)));
    assert_true(isnan(mm_log(-1)) && isnan(mm_exp(NAN)) && isnan(mm_asin(1.5)));
    assert_true(mm_atan2(0, 0) == 0 && mm_atan2(-0.0, -1) == MM_PI && mm_atan(1) == MM_PI / 4);
    assert_true(mm_atan(INFINITY) == MM_PI / 2);
}

static void rounding_and_remainders_follow_the_manual(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < SAMPLES; i++) {
        const double value = between(&seed, -1, 1) * pow(10, i % 18);
        const double period = between(&seed, -9, 9);
        const double rest = mm_modulo(value, period);
        assert_true(mm_floor(value) == floor(value) && mm_round(value) == round(value));
        assert_true(rest * period >= 0 && fabs(rest) < fabs(period));
    }
    assert_true(mm_round(0.5) == 1 && mm_round(-2.5) == -3 && mm_round(0.49999999999999994) == 0);
    assert_true(mm_modulo(-1, 3) == 2 && mm_modulo(1, -3) == -2 && mm_modulo(7.5, 2) == 1.5);
    assert_true(mm_fract(-1e-20) < 1 && isnan(mm_modulo(1, 0)));
}

/* The values come from a separate implementation, in Python. Programs depend on them for good. */
static void hash_and_noise_keep_their_values(void **state) {
    (void)state;
    assert_true(mm_hash(0, 0, 0) == 0.13870941014555416 && mm_hash(1, 0, 0) == 0.8393737545024531);
    assert_true(mm_hash(1, 2, 0) == 0.8322484852286527);
    assert_true(mm_hash(-1.5, 2, 3) == 0.7777156100651768);
    assert_near(mm_noise(0.5, 0, 0), -0.021916835351992736, 1e-15);
    assert_near(mm_noise(1.25, -2.5, 0), -0.678117335586664, 1e-15);
    assert_near(mm_noise(0.1, 0.2, 0.3), -0.5588374950636732, 1e-15);
    assert_true(mm_hash(-0.0, 0, 0) == mm_hash(0, 0, 0));
}

static void hash_is_even_and_noise_is_smooth(void **state) {
    (void)state;
    int tenths[10] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const double x = i * 0.001;
        tenths[(int)(mm_hash(i, 0, 0) * 10)]++;
        assert_true(fabs(mm_noise(x, -x, 0.5)) <= 1);
        assert_near(mm_noise(x + 0.001, 0.3, 0), mm_noise(x, 0.3, 0), 0.004);
    }
    for (int i = 0; i < 10; i++) {
        assert_near(tenths[i], SAMPLES / 10.0, 400);
    }
}

static mm_affine random_matrix(uint64_t *seed) {
    mm_affine m;
    for (int cell = 0; cell < 12; cell++) {
        m.row[cell / 4][cell % 4] = (float)between(seed, -1, 1) + (cell % 5 == 0 ? 3.0F : 0.0F);
    }
    return m;
}

static void inverses_undo_and_rigid_matrices_are_rotations(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < 1000; i++) {
        const mm_affine m = random_matrix(&seed);
        const mm_affine rigid = mm_affine_rigid(&m);
        mm_affine inverse;
        assert_true(mm_affine_invert(&m, &inverse));
        const mm_affine product = mm_affine_multiply(&m, &inverse);
        for (int cell = 0; cell < 12; cell++) {
            assert_near(product.row[cell / 4][cell % 4], cell % 5 == 0, 1e-5);
        }
        assert_near(mm_affine_determinant(&rigid), 1, 1e-6);
        assert_near(mm_vector_dot(mm_affine_column(&rigid, 0), mm_affine_column(&rigid, 1)), 0,
                    1e-6);
        assert_near(mm_vector_dot(mm_affine_ahead(&m), mm_affine_ahead(&rigid)), 1, 1e-6);
    }
    mm_affine flat = {0};
    const mm_affine mended = mm_affine_rigid(&flat);
    assert_false(mm_affine_invert(&flat, &flat));
    assert_near(mm_affine_determinant(&mended), 1, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_hold_to_a_billion_radians),
        cmocka_unit_test(waves_are_exact_where_people_look),
        cmocka_unit_test(other_functions_are_within_a_few_roundings),
        cmocka_unit_test(powers_and_angles_have_their_special_cases),
        cmocka_unit_test(rounding_and_remainders_follow_the_manual),
        cmocka_unit_test(hash_and_noise_keep_their_values),
        cmocka_unit_test(hash_is_even_and_noise_is_smooth),
        cmocka_unit_test(inverses_undo_and_rigid_matrices_are_rotations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

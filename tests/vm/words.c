/* Each word that draws or moves, with each of its operands in turn varying from lane to lane, or
 * wrong. Every way of running it must agree with exact routines. */
#include "tests/vm/digest.h"
#include "vm/base/buffer.h"

#include <stdlib.h>

/* A $ comes before each operand that is tried, which is one digit. */
static const char *const statements[] = {
    "translate x $1",
    "translate $1, $2, $3",
    "scale y $2",
    "scale $2",
    "scale $1, $2, $3",
    "rotate x $1",
    "rotate y $1",
    "rotate z $1",
    "rotate $1, $2, $3, $1",
    "transform $1,0,0,$2, 0,1,0,0, 0,0,$1,0",
    "lookAt $1, $2, $3",
    "aim x $1, $2, 3, $1",
    "aim $1,0,$2, 1,2,$3",
    "hinge z $1",
    "hinge $1,0,0, $1, $0, $9",
    "color $1, 0, 0, $1",
    "material $0, $1",
    "drawBox $0,0,0, 1,1,$1",
    "drawRod $1,0,0, $1",
    "drawLine $0,0,0, 1,1,$1, $1",
    "coin none, none, $5",
    "drawSprite $1",
    "projectTexture none, $1",
    "textAlign $0, $1",
    "label $1, \"a\"",
    "text $0, 0, $1, \"a\"",
    "fog $1, 1, 1, $9",
    "spotLight $1, 1, 1, $9, $1",
    "orthoCamera $2",
    "repeat $2\ndrawSphere 1\nend",
    "if $1\ndrawSphere 1\nend",
    "scale choose($1, 2, 3)",
    "scale eval(clock, $1)",
    "scale list[$1]",
    "scale height(land, $0, $0)",
    "surface $1, $1 as u, v\ncolor u, $1, 0\ntranslate u, v, $0\nend",
    "curve $2, $1 as u\ntranslate x u\nend",
    ("mesh\nface tile\ncolor $1, 0, 0\npoint $0,0,0, 0,0,$1, $0,$0\npoint 1,0,0, 0,0,1\n"
     "point 0,1,0\nface\npoint 0,0,1\npoint 1,0,1\npoint 0,1,1\nend"),
    "reach \"j\", $1, $1, 0\nhinge z $1\ntranslate x $1\njoint \"j\"\nend",
    "useRig arm\nplay $0, $1, $1, $1\ntexturedModel arm",
    "useRig arm\nmorph $0, $1\ntexturedModel arm",
    "useRig arm\nmoveBone $1\nrotate z $1\nend\natBone $2",
    "useRig arm\nreachBone $2, $1, $1, $0, $1, $2\ntexturedModel arm",
    "scale seconds(arm, $0)"};

/* What stands for the digit, where `i` counts the rounds. */
static const struct {
    const char *operand;
    const char *fault;
} variants[] = {{"(%c + 0*i)", NULL},
                {"(%c + 0*t)", NULL},
                {"(%c + 0/(i - 17))", "NaN"},
                {"(%c + 0/(t - t))", "NaN"},
                {"select(i != 17, %c, none)", "none"},
                {"select(t < 0, %c, none)", "none"}};

static const char *const settings[] = {"repeat 20 as i\npush\n%s\ndrawSphere 1\npop\nend",
                                       "curve 19, 1 as w\nlet i = round(19*w)\n%s\nend"};

static void expect_agreement(const char *body, const char *fault) {
    mm_buffer source = {0};
    mm_buffer_printf(&source, "var clock = t\nconst list[] = 1, 2\nfunc flat(a, b) = 1\n"
                              "terrain land = flat, 4, 1\n");
    if (strstr(body, "arm") || strstr(body, "tile")) {
        const char *root = getenv("MM_SOURCE_DIR");
        mm_buffer_printf(&source, "mesh arm = \"%s/tests/format/version2/arm.gltf\"\n", root);
        mm_buffer_printf(&source, "texture tile = \"%s/tests/format/version1/tile.png\"\n", root);
    }
    mm_buffer_append_text(&source, body);
    test_scene scene = scene_open(source.bytes);
    const digest exact = exact_digest_of(scene.program);
    if (exact.failed != (fault != NULL) || (fault && !strstr(scene_error(&scene, 0), fault))) {
        fail_msg("%s\nshould %sfail, and says: %s", body, fault ? "" : "not ",
                 exact.failed ? scene_error(&scene, 0) : "nothing");
    }
    const mm_tuning tunings[] = {{.width = 1}, {.isa = MM_ISA_PLAIN}, {.width = 0}};
    for (size_t i = 0; i < MM_COUNT_OF(tunings); i++) {
        if (digest_of(scene.program, tunings[i]).bits != exact.bits) {
            fail_msg("tuning %zu differs on:\n%s", i, body);
        }
    }
    scene_close(&scene);
    mm_buffer_free(&source);
}

static void try_operand(const char *statement, const char *chosen, size_t variant) {
    mm_buffer lines = {0};
    for (const char *at = statement; *at != '\0'; at++) {
        if (at == chosen) {
            mm_buffer_printf(&lines, variants[variant].operand, *++at);
        } else if (*at != '$') {
            mm_buffer_append_char(&lines, *at);
        }
    }
    /* `none` is a condition; and inside a curve, the body of another shape need not run. */
    const char *fault = variants[variant].fault;
    fault = fault && strcmp(fault, "none") == 0 && strncmp(statement, "if", 2) == 0 ? NULL : fault;
    for (size_t i = 0;
         i < (strstr(statement, "as u") || strstr(statement, "point ") ? 1 : MM_COUNT_OF(settings));
         i++) {
        mm_buffer body = {0};
        mm_buffer_printf(&body, settings[i], lines.bytes);
        expect_agreement(body.bytes, fault);
        mm_buffer_free(&body);
    }
    mm_buffer_free(&lines);
}

static void each_operand_may_vary_or_be_wrong(void **state) {
    (void)state;
    for (size_t i = 0; i < MM_COUNT_OF(statements); i++) {
        for (const char *at = strchr(statements[i], '$'); at; at = strchr(at + 1, '$')) {
            for (size_t variant = 0; variant < MM_COUNT_OF(variants); variant++) {
                try_operand(statements[i], at, variant);
            }
        }
    }
}

/* Runs of moves become one op, whose kernel has a path for each mix of axes. */
static void each_run_of_moves_gives_the_same_bits(void **state) {
    (void)state;
    static const char *const shifts[] = {"", "translate y 2", "translate 1, 2, 3"};
    static const char *const angles[] = {"i/99", "2*i + t", "t*i + 1e9", "t*t + i", "i*i + i", "t"};
    static const char *const ends[] = {"", "rotate x 1", "rotate y 1", "rotate z 1\nscale 1,2,3"};
    for (size_t i = 0; i < MM_COUNT_OF(angles) * 3; i++) {
        mm_buffer body = {0};
        mm_buffer_append_text(&body, "repeat 20 as i\npush\ntranslate x i\n");
        for (size_t n = 0; n < MM_COUNT_OF(shifts) * MM_COUNT_OF(ends); n++) {
            const char *format = "%s%s\nrotate %c %s\n%s\ndrawSphere 1\n%s";
            for (int pushes = 0; pushes < 2; pushes++) {
                mm_buffer_printf(&body, format, pushes ? "push\n" : "", shifts[n % 3], "xyz"[i % 3],
                                 angles[i / 3], ends[n / 3], pushes ? "pop\n" : "");
            }
        }
        mm_buffer_append_text(&body, "pop\nend");
        expect_agreement(body.bytes, NULL);
        mm_buffer_free(&body);
    }
    expect_agreement("repeat 20 as i\npush\nrotate x 1e38*i\ndrawSphere 1\npop\nend", "too large");
    expect_agreement("repeat 20 as i\npush\nscale 10^(2*i)\npush\nrotate x i\nscale 9,9,9\n"
                     "drawSphere 1\npop\npop\nend",
                     "grown too large");
}

static void each_formula_agrees_on_awkward_numbers(void **state) {
    (void)state;
    static const char *const formulas[] = {
        "a % b",        "a^b",        "min(a, b)",       "max(a, b)",      "smoothstep(a, b, 1)",
        "mix(1, a, b)", "floor(a)",   "ceil(a)",         "round(a)",       "fract(a)",
        "sin(a)",       "cos(a)",     "sin(a*b + 1)",    "cos(2*a + b)",   "tan(a)",
        "length(a, b)", "atan2(a,b)", "length(1, a, b)", "clamp(a, b, 2)", "sign(a)",
        "a*b + a",      "noise(a)",   "noise(a, b, 1)",  "not (a < b)",    "long + a"};
    for (size_t i = 0; i < MM_COUNT_OF(formulas); i++) {
        mm_buffer body = {0};
        mm_buffer_printf(
            &body,
            "const odd[] = 0, -0, 1, -1, 2.5, -3, -1e-20, 1e-200, 1e18, -1e200, 1/0, 0/0\n"
            "track keys smooth\n0,0\n1,1\n2,4\n3,9\n4,6\n5,5\n6,6\n7,9\n8,4\n9,1\n"
            "11,0\n12,1\n13,4\n14,9\n15,6\n16,5\n17,6\n18,9\n19,4\nend\n"
            "repeat 144 as i\nlet a = odd[i/12]\nlet b = odd[i %% 12]\n"
            "let long = eval(keys, i/7)\nlet v = %s\n"
            "print \"{} {} {}\", v, 1/v, hash(v)\nend",
            formulas[i]);
        expect_agreement(body.bytes, NULL);
        mm_buffer_free(&body);
    }
}

/* More values than the translator has quick places for, and more than it hoists from one loop. */
static void a_loop_with_very_many_values_gives_the_same_bits(void **state) {
    (void)state;
    mm_buffer body = {0};
    mm_buffer_append_text(&body, "repeat 5 as i\n");
    for (int n = 0; n < 90; n++) {
        mm_buffer_printf(&body, "let a%d = sin(i + %d)\n", n, n);
    }
    mm_buffer_append_text(&body, "repeat 9 as j\n");
    for (int n = 0; n < 90; n++) {
        mm_buffer_printf(&body, "drawSphere a%d*j + cos(t + %d)\n", n, n);
    }
    mm_buffer_append_text(&body, "end\nend");
    expect_agreement(body.bytes, NULL);
    mm_buffer_free(&body);
}

static void awkward_shapes_and_variables_give_the_same_bits(void **state) {
    (void)state;
    static const char *const bodies[] = {
        "curve 4, 1 as u\nend",
        "curve 4, 1 as u\ntranslate z abs(u - 0.5)\nend",
        "curve 8, 1 as u\ntranslate 1e-9*u, abs(u - 0.5), floor(2*u)\nend",
        "surface 4, 2 as u, v\ntranslate abs(u - 0.5), v, 0\nend",
        "mesh\nface\nrepeat 3\npoint i,0,0\nend\nend",
        "mesh\nend",
        "let name = select(i % 2, \"a\", i)\nrepeat i % 4\nprint \"{}\", name\nend",
        "scale 0\naim x 1, i, 0\nlookAt 0, 1, 0",
        "scale 0, 0, 1\nlookAt 0, 1 - i % 3, 0",
        "scale 1, 1, 0\naim 1,0,1, -1,0,0\naim z 0,0,-1\naim 0,1,2, 0,-1,0",
        "aim z 0,0,-1 - i\nlookAt 0,0,0\nlookAt 0,1,0",
        "scale eval(loud, i) + eval(loud, i % 2)",
        "curve 1, 1 as u\nscale 1 + eval(loud, u)\nprint \"muted\"\nend",
        ("reach \"j\", 1,1,0\nhinge z 0\nif here.x + up.x < 0\nhinge y 0\nelse\nhinge z 1\nend\n"
         "translate x 1\njoint \"{}\", \"j\"\nend")};
    for (size_t i = 0; i < MM_COUNT_OF(bodies); i++) {
        mm_buffer body = {0};
        mm_buffer_printf(&body,
                         "var loud = clock + unset\nvar unset\nrepeat 9 as i\npush\n%s\n"
                         "drawSphere 1\npop\nend",
                         bodies[i]);
        expect_agreement(body.bytes, NULL);
        mm_buffer_free(&body);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_operand_may_vary_or_be_wrong),
        cmocka_unit_test(each_run_of_moves_gives_the_same_bits),
        cmocka_unit_test(each_formula_agrees_on_awkward_numbers),
        cmocka_unit_test(a_loop_with_very_many_values_gives_the_same_bits),
        cmocka_unit_test(awkward_shapes_and_variables_give_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Text is made by filling in patterns: $E is an expression, $V a name in scope, $B a block, $L a
 * new name, and $N a block that sees it. */
#include "tests/vm/random_program.h"

#include "tests/support/unit.h"
#include "vm/base/buffer.h"

#include <motionmachine/assemble.h>

#include <stdlib.h>

typedef struct writer {
    mm_buffer text;
    uint64_t seed;
    random_words words;
    int names; /* v0, v1 and so on are in scope */
} writer;

static const char *const leaves[] = {"$V", "$V",   "$V",     "t",      "0.3",
                                     "2",  "wave", "here.y", "ahead.x"};

static const char *const expressions[] = {
    "($E + $E)",
    "($E - $E)",
    "($E * $E)",
    "($E / 3)",
    "($E % 3)",
    "(-$E)",
    "sin($E)",
    "cos($E)",
    "atan2($E, $E)",
    "(atan($E) ^ 2)",
    "sqrt(abs($E))",
    "exp(sin($E))",
    "log(1 + abs($E))",
    "(tan(sin($E)) + asin(cos($V)) + acos(sin($V)))",
    "(floor($E) + ceil($V) - round($V) * sign($V))",
    "fract($E)",
    "min($E, max($E, $V))",
    "clamp($E, -1, $E)",
    "mix($E, $E, 0.3)",
    "smoothstep(0, 9, $E)",
    "length($E, $E)",
    "hash($E, $V)",
    "noise($E, $V)",
    "($E < $E)",
    "($E >= $E)",
    "($V % 2 == 0)",
    "(not $V % 3)",
    "($V % 2 and $E or $V > 9)",
    "select($V % 3, $E, $E)",
    "choose($V, $E, $E, $E)",
    "(choose($V, \"a\", none, tile) != select($V % 2, \"a\", none))",
    "select(choose($V, none, tile, \"a\"), 1, $E)",
    "eval(wave, $E)",
    "eval(steps, $E)",
    "eval(even, t - $E)",
    "triangle(floor(abs($V)) % 4)",
    "height(hills, $E, $E)",
    "($V * 0.5 + $E)",
    "(1 - $V * $V)",
    "sin(2*t + $V - 0.4)",
    "cos(t*t - $V)",
    "(-0 * $V)",
    "blend($E, 1)",
    "blend(2, $E)",
    "eval(deep9, $V % 2)",
};

static const char *const statements[] = {
    "rotate x $E\n",
    "rotate y $E\n",
    "rotate z $E\n",
    "rotate sin($E), 1, 0.5, $E\n",
    "translate y sin($E)\n",
    "translate sin($E), 1, cos($E)\n",
    "scale 1 + sin($E)/2\n",
    "scale x cos($E)\n",
    "lookAt $E, 1, $V\n",
    "identity\n",
    "drawBox 0,0,0, 1,1,1\n",
    "drawBox 0,0,0, 1,$E,1\n",
    "drawSphere $E\n",
    "drawSprite 1, select($V % 2, tile, none)\n",
    "texturedModel hills\n",
    "coin tile, none, 3 + abs($V) % 5\n",
    "color fract($E), 0.5, 1\n",
    "color 0.2, 0.4, 0.6, 0.8\n",
    "material fract($E), 0.5\n",
    "useTexture select($V % 2, tile, none), 2\n",
    "projectTexture tile, 2\n",
    "joint \"plain\"\n",
    "joint \"j{}\", $V\n",
    "text 0, 0, 0.1, \"{.2}\", $E\n",
    "print \"{}\", $E\n",
    "camera\n",
    "light 1, 1, fract($V)\n",
    "limb $E, 2\n",
    "translate 0.5, 0, -1\n",
    "translate z -0.3\n",
    "rotate y 2\n",
    "rotate x 0.3*sin(t + $V) - 0.1\n",
    "scale 0.9\n",
    "scale y -1\n",
    "scale 1, 2, 0.5\n",
    "push\ntranslate x 1\nrotate z $E\nscale 2\ndrawCone 1, 2\npop\n",
    "wing -1, $E\n",
    "wing $V % 3 - 1, 0.5\n",
    "if t >= 0\nlet $L = sin(blend($V, 3)) * blend(select($V == 67, \"a\", 1), 1)\nend\n",
    "if t >= 0\nlet $L = select($V % 2, 1, none)\nif $L\nrotate y 2*$L\nend\nend\n",
    "translate x 1 / (floor($V) - 61)\n",
};

static const char *const blocks[] = {
    "push\n$Bpop\n",
    "push\n$Bpop\n",
    "if $V % 2\n$Bend\n",
    "if $E > 0.2\n$Belse\n$Bend\n",
    "if $V % 3 == 0\n$Belse if $V % 3 == 1\n$Belse\n$Bend\n",
    "if t >= 0\nlet $L = $E\n$Nend\n",
    "repeat 3 as $L\n$Nend\n",
    "repeat abs($V) % 4 as $L\n$Nend\n",
    "repeat 5 as $L\npush\n$Npop\nend\n",
    "repeat abs($V) % 6 as $L\npush\n$Npop\nend\n",
};

/* With ALL_WORDS, a local called `sum` is always in scope. */

static const char *const later_expressions[] = {
    "sum",
    "right.y",
    "up.z",
    "primes[floor(abs($V)) % size(primes)]",
    "size(select($V % 2, primes, best))",
    "best[abs($V) % 2]",
};

static const char *const later_statements[] = {
    "set sum = sin(sum + $E)\n",
    "set sum = 2\n",
    "halve $E\n",
    "transform 1,0,sin($V),0, 0,1,0,1, 0.5,0,1,0\n",
    "aim y $E, 1, $V\n",
    "aim 1,1,0, 0,$V,3, 0.5\n",
    "hinge x $E, -1, 0.5\n",
    "hinge 1, sin($V), 0, $E\n",
    "drawLine 0,0,0, 1,$V,0\n",
    "push\nrotate x $V\ndrawSphere 1\npush\nscale $V/9\ndrawSphere 2\npop\ndrawCone 1, 1\npop\n",
    "unlit\n",
    "textAlign fract($V), 0\nlabel 0.1, \"{}\", $V\n",
    "spotLight 1, 1, 1, 5, 1 + sin($V)/2\n",
    ("mesh\nface\npoint 0,0,0\npoint 1,0,0\nif $V % 2\ncolor 1,0,0\npoint 1,1,0\nend\n"
     "point 0,$V,0\nend\n"),
};

static const char *const later_blocks[] = {
    "if t >= 0\nlet sum = $E\n$BdrawSphere sum\nend\n",
    "surface 2, 1 + abs($V) % 2 as $L, across\ntranslate $L, across, 0\n$Nend\n",
    "curve 4, 0.1 as $L\ntranslate x $L\n$Nend\n",
    "curve 2, 0.1, \"tip\" as $L\nrotate z $L\n$Ntranslate x 1\njoint \"tip\"\ntranslate y "
    "1\nend\n",
};

static const char later_preamble[] =
    "const primes[] = 2, 3, 5, 7\nstate best[2] = 0.25\n"
    "def halve n\nrepeat 2\nif n > 1\nset n = n/2\nend\nend\nrotate x n\nend\n";

static const char preamble[] =
    "texture tile = \"../../assets/grass.png\"\n"
    "func bumps(px, pz) = sin(px) * pz\n"
    "terrain hills = bumps, 8, 4\n"
    "func triangle(n) = select(n < 1, 0, n + triangle(n - 1))\n"
    "var wave = sin(3*t) + steps + eval(curve, t - 0.1)\n"
    "track steps step\n0, 1\n0.5, 2\n2, 4\nend\n"
    "track curve smooth loop\n0, 0\n0.3, 1\n1, 0.5\n2, 0\nend\n"
    "track even every 0.25\n0, 3, 1, 2\nend\n"
    "func blend(a, b) = select(b == 1, a*2 + t, a*b - sin(t + a))\n"
    "def wing side, angle\nif side > 0\nscale x -1\nelse if side < 0\nrotate z angle*side\nend\n"
    "push\ntranslate side, 0, 0\ndrawPlane 1, side\npop\nend\n"
    "var deep7 = triangle(40) / 820 + t\nvar deep8 = deep7 - eval(deep7, t/2)\nvar deep9 = deep8 * "
    "deep7 - deep8\n"
    "def limb angle, depth\n"
    "rotate z angle\njoint \"limb\"\ndrawRod 0,1,0, 0.1\n"
    "if depth > 0 and angle > 0\n"
    "repeat 2 as side\npush\nlimb angle - side, depth - 1\npop\nend\n"
    "end\nend\n";

static int below(writer *w, size_t count) {
    return (int)(test_random(&w->seed) * (double)count);
}

#define ONE_OF(w, patterns) ((patterns)[below(w, MM_COUNT_OF(patterns))])
#define ANY_OF(w, patterns)                                                                        \
    ((w)->words == ALL_WORDS && below(w, 4) == 0 ? ONE_OF(w, later_##patterns)                     \
                                                 : ONE_OF(w, patterns))

static void fill(writer *w, const char *pattern, int depth);

static void write_block(writer *w, int depth) {
    for (int count = 1 + below(w, 4); count > 0; count--) {
        const bool nests = depth > 0 && below(w, 5) < 2;
        fill(w, nests ? ANY_OF(w, blocks) : ANY_OF(w, statements), nests ? depth - 1 : 2);
    }
}

static void fill(writer *w, const char *pattern, int depth) {
    for (; *pattern != '\0'; pattern++) {
        if (*pattern != '$') {
            mm_buffer_append_char(&w->text, *pattern);
        } else if (*++pattern == 'E') {
            fill(w, depth > 0 && below(w, 4) ? ANY_OF(w, expressions) : ONE_OF(w, leaves),
                 depth - 1);
        } else if (*pattern == 'V' || *pattern == 'L') {
            mm_buffer_printf(&w->text, "v%d",
                             *pattern == 'V' ? below(w, (size_t)w->names) : w->names);
        } else {
            w->names += *pattern == 'N';
            write_block(w, depth);
            w->names -= *pattern == 'N';
        }
    }
}

mm_program *random_program(uint64_t seed, int rounds, random_words words) {
    writer w = {.seed = seed * 7919, .words = words, .names = 1};
    mm_buffer_append_text(&w.text, preamble);
    mm_buffer_append_text(&w.text, words == ALL_WORDS ? later_preamble : "");
    fill(&w, "let v0 = 5\nlet sum = t\n$B", 1);
    mm_buffer_printf(&w.text, "repeat %d as v0\n", rounds);
    fill(&w, "let sum = v0\npush\n$BdrawBox 0,0,0, 1,1,1\n$Bpop\nend\n", 3);
    fill(&w, "actor ant v0\non draw\nlet sum = t\ntranslate y self.x\n$BdrawSphere 1\nend\nend\n",
         2);
    fill(&w, "actor bee v0\non draw\nlet sum = t\nat nearest(ant)\n$Bend\nend\nactor ghost\nend\n",
         2);
    mm_buffer_printf(
        &w.text,
        "on start\nrepeat %d as i\ntranslate x 1\nif i %% 40 == 9\nspawn ghost\n"
        "else if hash(i) < 0.8 or i == 0\nspawn ant i\nelse\nspawn bee i\nend\nend\nend\n",
        rounds);

    mm_buffer path = {0};
    mm_buffer_printf(&path, "%s/tests/vm/random.mm", getenv("MM_SOURCE_DIR"));
    mm_report *report = mm_report_new();
    mm_program *program = mm_assemble(w.text.bytes, w.text.size, path.bytes, NULL, report);
    if (!program) {
        fail_msg("%s", mm_report_text(report));
    }
    mm_report_free(report);
    mm_buffer_free(&path);
    mm_buffer_free(&w.text);
    return program;
}

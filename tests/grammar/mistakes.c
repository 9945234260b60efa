/* Rarer mistakes, and their near neighbours that are none. */
#include "tests/grammar/sources.h"

static void in_declarations(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"const m = 1\nclip c = m, \"arm.gltf\"",
         "2:10: error: a clip is fitted to a mesh from a file, and 'm' is none;"},
        {"clip c = m, \"arm.gltf\"",
         "1:10: error: a clip is fitted to a mesh from a file, and 'm' is none;"},
        {"include \"gone.mm\"\nclip c = m, \"a.bvh\"", "1:9: error: cannot read 'gone.mm': "},
        {"mesh m = )\nclip c = m, \"a.bvh\"", "1:10: error: this ')' has no '(' to close"},
        {"mesh m = \"\"", "1:10: error: the file's name is empty"},
        {"let s = 0\nrepeat 2\nlet s = s + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + "
         "1 + 1 + 1 + 1 + 1 + 1 + 1\nscale s\nend",
         "3:5: warning: *write: set s = ..."},
        {"let s = 0\nrepeat 2\nlet s = s + min(1,\n2)\nscale s\nend",
         "3:5: warning: *write: set s = ..."},
        {"state s[2] = 0\non tick\nlet a = s\nset a[0] = 1\nset s[1] = 1\nend", ""},
        {"param p = 5, 0, 1",
         "1:11: warning: 'p' starts outside its slider, which goes from 0 to 1; the"},
        {"param p = -1, 0, 1",
         "1:11: warning: 'p' starts outside its slider, which goes from 0 to 1; the"},
        {"track a every 1e308\n1,2,3\nend",
         "1:15: error: a track's keys cannot be 1e+308 seconds apart"},
        {"shot \"a\"\nend\nshot 1\nend", "1:6: error: 'shot' needs a number here, not a string"},
        {"state a[nope] = 0", "1:9: error: unknown name 'nope'; did you mean 'none'?"},
        {"func f(a,b) = \"a\"\nterrain g = f, 1, 1",
         "2:13: error: 'g' needs a number here, not a string"},
        {"func f(a,b) = select(a > 1e9, 1, \"a\")\nterrain g = f, 1, 1",
         "2:13: error: the height of 'g' at (-0.5, -0.5) is a string, and must be"},
        {"func f(a,b) = 1\nterrain g = f, 1, 0",
         "2:19: error: a terrain has a whole number of cells, 1 or more, not 0"},
        {"mesh m\nface\npoint 0,1e38*9,0\nend",
         "3:1: error: this point is too far away to be drawn\nnote: "},
        {"mesh m\nface\nscale 1e30\npoint 0,1e30,0\nend",
         "4:1: error: this point is too far away to be drawn\nnote: "},
        {"mesh m\nface\nscale 1e30\npoint 0,0,1e30\nend",
         "4:1: error: this point is too far away to be drawn\nnote: "},
        {"mesh m\nface\npoint 0,0,0\nface\nend",
         "2:1: error: this face has fewer than three points"},
        {"mesh m\nface\npoint 0,0,0\nsurface 1,1 as u,v\nend\nend",
         "2:1: error: this face has fewer than three points"});
}

static void in_values(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"scale eval(-1, 0)\nvar v",
         "1:12: error: no variable has this id; there are 1, and their ids count"},
        {"scale eval(0.5, 0)\nvar v",
         "1:12: error: no variable has this id; there are 1, and their ids count"},
        {"const a[] = 1\nscale a[-1]",
         "2:9: error: the index -1 is outside an array of size 1; the first"},
        {"joint 1", "1:7: error: 'joint' needs a string here, not a number; values fill a"},
        {"rotate x 1/0", ""},
        {"color 2.5, 3, 4", "1:7: warning: a colour goes from 0 to 1, and this is 2.5"},
        {"rotate x 720", "1:10: warning: *write: 720deg"},
        {"drawSphere 1,5, 2,5", "1:1: error: *write: drawSphere R"}, {"def f a, b\nend\nf 1,5", ""},
        {"func f(a) = a\nscale f(1,5,3)", "2:7: error: 'f' takes 1 operand, not 3; write: f(a)"},
        {"const c = t", "1:11: error: 't' cannot be used in a constant: that must be known when"},
        {"var v = 1\nconst c = v",
         "2:11: error: the variable 'v' cannot be used in a constant: that must be"},
        {"accelerate 0,0,0", "1:1: error: 'accelerate' belongs in an actor's 'on tick'"},
        {"actor a\non start\naccelerate 0,0,0\nend\nend",
         "3:1: error: 'accelerate' belongs in an actor's 'on tick'"},
        {"scale nope.x", "1:7: error: unknown name 'nope'; did you mean 'none'?"},
        {"include \"gone.mm\"\nactor a\nend\nscale nearest(a).nope",
         "1:9: error: cannot read 'gone.mm': "});
}

static void in_syntax(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"$0 = 1", "1:1: error: '$' means nothing here"},
        {"body = 1", "1:1: error: *write: let body = 1"},
        {"rotate y 90 °", "1:13: error: the unit for degrees is 'deg'; write: 90deg"},
        {"rotate y t°", "1:11: error: for a value in degrees write: VALUE*1deg"},
        {"rotate y 90degree", "1:10: error: the unit for degrees is 'deg'; write: 90deg"},
        {"scale 2rad", "1:7: error: a number takes no suffix but 'deg'; write: 2"},
        {"scale 2px", "1:7: error: a number takes no suffix but 'deg'; write: 2"},
        {"scale 2s", "1:7: error: a number takes no suffix but 'deg'; write: 2"},
        {"scale 0X1F", "1:7: error: a number is plain decimal digits, as in 255, 0.5 or 1e6"},
        {"scale 1_000", "1:7: error: a number is plain decimal digits, as in 255, 0.5 or 1e6"},
        {"rotate y t deg", "1:12: error: *write: VALUE*1deg"},
        {"rotate y 90 degrees", "1:13: error: 'deg' must touch its number; write: 90deg"},
        {"def f a b", "1:1: error: this 'def' has no 'end'\n1:9: error: *write: def f a, b"},
        {"def , a",
         "1:1: error: this 'def' has no 'end'\n1:5: error: unexpected ','; write: def NAME A, B"},
        {"actor a b c", "1:1: error: this 'actor' has no 'end'\n1:11: error: *write: actor a b, c"},
        {"actor ,", "1:1: error: this 'actor' has no 'end'\n1:7: error: unexpected ','; write: "
                    "actor KIND A, B"},
        {"surface 1 1",
         "1:1: error: this 'surface' has no 'end'\n1:11: error: *write: surface 1, 1"},
        {"curve 1 1", "1:1: error: this 'curve' has no 'end'\n1:9: error: *write: curve 1, 1"},
        {"param p = 1 2", "1:13: error: *write: param p = 1, 2"},
        {"param p = 1, 2 3", "1:16: error: *write: param p = 1, 2, 3"},
        {"scale self other", "1:12: error: *write: scale self, other"},
        {"scale 2 self.x", "1:9: error: *write: scale 2, self.x"},
        {"scale t.abs(1)", "1:12: error: *write: abs(...)"},
        {"scale 2 sin(t)", "1:9: error: *write: scale 2, sin(t)"},
        {"scale (1)(2)", "1:10: error: *write: (...)*(...)"},
        {"scale 2 (t)", "1:9: error: *write: scale 2, (t)"},
        {"scale t (2)", "1:7: error: *write: t*(...)"},
        {"let a = 2 t", "1:11: error: unexpected 't'; write: let NAME = VALUE"},
        {"let a = 2 sin(t)", "1:11: error: unexpected 'sin'; write: let NAME = VALUE"},
        {"scale 1 not 2", "1:9: error: *write: scale 1, not 2"},
        {"rotate - x 1", "1:10: error: an axis takes no sign; write: rotate x -(1)"},
        {"rotate -x", "1:9: error: 'x' is reserved for the axis, so it cannot name a value;"},
        {"const a[] = min(1, 2", "1:16: error: this '(' is never closed"},
        {"scale 1 -2 # c", "1:9: warning: *write: scale 1, -2"},
        {"scale 1 -2; push", "1:9: warning: *write: scale 1, -2\n1:11: warning: ';' starts a "
                             "comment, so 'push' is ignored; give it a line"},
        {"scale (1 -2)", "1:10: warning: *write: scale (1, -2)"},
        {"drawCone 1 -2 ,3", "1:12: warning: *write: drawCone 1, -2 ,3"},
        {"scale 1,5 // c", "1:7: error: *write: 1.5"},
        {"if t\nelse if 0\nelse\nelse\nend",
         "4:1: error: the 'if' of line 1 already has its 'else', which must come"},
        {"else", "1:1: error: this 'else' is in no 'if'; the 'end' comes after the last"},
        {"push\npopp", "2:1: error: unknown instruction 'popp'; did you mean 'pop'?"},
        {"track a every 1\nt t\nend", "2:3: error: operands are separated by commas; write: t, t"},
        {"track a\nend", "1:7: error: the track 'a' has no keys; give it rows of TIME, VALUE"},
        {"track a every 1\nend",
         "1:7: error: the track 'a' has no keys; give it rows of values before"},
        {"include \"std\\easing.mm\"", ""}, {"include # x", "1:1: error: *write: include \"FILE\""},
        {"include", "1:1: error: *write: include \"FILE\""},
        {"each nope as a\nend", "1:6: error: unknown kind of actor 'nope'"},
        {"actor a\nstate vx = 1\nend",
         "2:7: error: every actor already has the field 'vx'; choose another name"},
        {"actor a\nstate VX = 1\nend", ""},
        {"scale vx", "1:7: error: 'vx' is a field, so it needs its actor, as in: self.vx"},
        {"set 1 = 2", "1:5: error: unexpected '1'; write: set NAME = VALUE"}, {"var end = 1", ""},
        {"if t\nEnd", ""}, {"if t\nend // c", ""});
}

static void a_const_array_has_a_limit(void **state) {
    (void)state;
    for (size_t extra = 0; extra < 2; extra++) {
        mm_buffer source = {0};
        mm_buffer_append_text(&source, "const a[] = 0");
        append_repeated(&source, ",0", MM_MOST_ELEMENTS - 1 + extra);
        expect_messages_within(source.bytes, NULL, extra ? "1:7: error: an array has 1048575" : "");
        mm_buffer_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_declarations),
                                       cmocka_unit_test(in_values), cmocka_unit_test(in_syntax),
                                       cmocka_unit_test(a_const_array_has_a_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "grammar/tree/hints.h"

#include "vm/base/text.h"

#include <string.h>

typedef struct hint {
    const char *spellings; /* with a space between them */
    const char *advice;
} hint;

static const hint instructions[] = {
    {"box cube drawCube", "write: drawBox XLO,YLO,ZLO, XHI,YHI,ZHI"},
    {"sphere ellipse circle ball", "write: drawSphere R"},
    {"cylinder", "write: drawCylinder R, H"},
    {"cone", "write: drawCone R, H"},
    {"torus", "write include \"std/shapes.mm\", and then: drawTorus RADIUS, THICKNESS"},
    {"plane square", "write: drawPlane W, D"},
    {"capsule", "write: drawRod DX,DY,DZ, R"},
    {"line", "write: drawLine X0,Y0,Z0, X1,Y1,Z1"},
    {"beginShape glBegin triangle quad polygon polyhedron",
     "put 'face' and then each 'point X,Y,Z' between 'mesh' and 'end'"},
    {"endShape glEnd", "a 'mesh' block closes with: end"},
    {"bezier spline trail", "a tube along a path is a block: curve STEPS, RADIUS as u"},
    {"ortho glOrtho orthographic", "write: orthoCamera HEIGHT"},
    {"perspective gluPerspective", "write: camera FOV"},
    {"ambientLight", "write: ambient R,G,B"},
    {"directionalLight", "turn until -z is its direction, and write: light R,G,B"},
    {"noLights emissiveMaterial", "write: unlit"},
    {"applyMatrix multMatrix glMultMatrixf", "write: transform A,B,C,D, E,F,G,H, I,J,K,L"},
    {"while until",
     "every loop has a count: repeat MOST, with an 'if' inside that tests a 'let' which you 'set'"},
    {"break continue", "a loop always runs to its end; put the rest of the round inside an 'if'"},
    {"rect", "write: drawRect PX, PY, W, H"},
    {"model drawMesh drawModel drawTerrain", "write: texturedModel MESH"},
    {"vertex glVertex3f", "in a 'mesh' block write: point X,Y,Z"},
    {"fill stroke colour glColor3f", "write: color R,G,B, each from 0 to 1"},
    {"background clearColor", "write: sky R,G,B, R,G,B"},
    {"rotateX", "write: rotate x ANGLE"},
    {"rotateY", "write: rotate y ANGLE"},
    {"rotateZ", "write: rotate z ANGLE"},
    {"glRotatef turn", "write: rotate AXIS ANGLE"},
    {"glTranslatef move", "write: translate DX,DY,DZ"},
    {"glScalef", "write: scale SX,SY,SZ"},
    {"mirror", "write: scale x -1"},
    {"pushMatrix glPushMatrix save", "write: push"},
    {"popMatrix glPopMatrix restore", "write: pop"},
    {"resetMatrix loadIdentity glLoadIdentity", "write: identity"},
    {"echo println printf console", "write: print \"a is {}\", a"},
    {"for loop", "the loop is: repeat COUNT as i"},
    {"foreach", "write: each KIND as NAME"},
    {"elif elseif elsif", "write: else if CONDITION"},
    {"endif endrepeat enddef fi done", "every block closes with: end"},
    {"function module void proc macro",
     "declare an instruction with 'def NAME A, B', or a function with 'func NAME(A, B) = VALUE'"},
    {"return", "a def gives no value; a function is one line: func NAME(A, B) = VALUE"},
    {"import use require", "write: include \"FILE\""},
    {"int float double local", "name a value with 'let', 'const' or 'var'"},
    {"setup draw createCanvas", "none is needed: the whole file is drawn for every frame"},
    {"destroy kill remove delete", "write: despawn"},
    {"body", "a body belongs directly inside an 'actor'"},
    {0}};

static const hint functions[] = {
    {"pow power", "write: A^B"},
    {"mod fmod", "write: A % B"},
    {"lerp", "write: mix(A, B, K)"},
    {"map", "write: mix(LO, HI, K), with K from 0 to 1"},
    {"constrain", "write: clamp(V, LO, HI)"},
    {"radians rad deg", "write 90deg for a number, and A*1deg for a value"},
    {"degrees", "write: A/1deg"},
    {"ln", "write: log(V)"},
    {"int trunc", "write: floor(V)"},
    {"hypot norm mag dist", "write: length(A, B[, C])"},
    {"rand rands", "write hash(N) while drawing, or random() in a tick"},
    {"millis", "the time in seconds is: t"},
    {"if", "write: select(COND, A, B)"},
    {"len sizeof", "write: size(ARRAY)"},
    {"keyIsDown keyDown", "write: key(\"w\")"},
    {0}};

static const hint values[] = {
    {"true", "write: 1"},
    {"false", "write: 0"},
    {"null nil undefined undef", "write: none"},
    {"this", "write: self"},
    {"TWO_PI", "write: tau"},
    {"HALF_PI", "write: pi/2"},
    {"QUARTER_PI", "write: pi/4"},
    {"\xcf\x80 M_PI", "write: pi"},
    {"inf infinity", "write: 1/0"},
    {"deg degrees", "write 90deg for a number, and A*1deg for a value"},
    {"frame frameCount millis seconds now", "the time in seconds is: t"},
    {"deltaTime", "write: dt"},
    {"duration", "name the length with 'const period = 5', then write: duration period"},
    {"Math", "functions and constants stand alone, as in: sin(pi*t)"},
    {"red green blue yellow white black grey gray orange",
     "a colour is three numbers from 0 to 1, as in: color 1, 0.5, 0"},
    {0}};

static const hint signs[] = {
    {"\xe2\x80\x9c \xe2\x80\x9d \xe2\x80\x9e \xe2\x80\x98 \xe2\x80\x99 \xc2\xab \xc2\xbb",
     "curly quotes do not make a string; write straight ones: \"...\""},
    {"' `", "a string takes double quotes; write: \"...\""},
    {"{ }", "blocks have no braces: they start on the next line, and close with 'end'"},
    {"[ ]",
     "brackets only follow the name of an array; write the numbers with commas between them"},
    {":", "a line takes no colon; a block starts on the next line, and closes with 'end'"},
    {"?", "there is no '?:'; write: select(COND, A, B)"},
    {"&& &", "there is no '&&'; write: and"},
    {"|| |", "there is no '||'; write: or"},
    {"! ~", "there is no '!'; write: not"},
    {"**", "there is no '**'; for a power write: A^B"},
    {"\xc2\xb2 \xc2\xb3", "a power takes a '^'; write: A^2"},
    {"===", "there is no '==='; write: =="},
    {"!== <> \xe2\x89\xa0", "'not equal' is written: !="},
    {"=< \xe2\x89\xa4", "'at most' is written: <="},
    {"=> \xe2\x89\xa5", "'at least' is written: >="},
    {"+= -= *= /=", "no operator changes a name; write: set NAME = NAME + VALUE"},
    {"/* */", "there are no block comments; start each line of a comment with: #"},
    {"$t", "there is no '$t'; the time in seconds is: t"},
    {"$fn $fa $fs", "round shapes need no such setting; leave it out"},
    {"\xc2\xb0", "for a value in degrees write: VALUE*1deg"},
    {"\xe2\x88\x92 \xe2\x80\x93 \xe2\x80\x94", "this dash is no minus sign; write: -"},
    {"\xc3\x97 \xc2\xb7", "to multiply write: *"},
    {"\xc3\xb7", "to divide write: /"},
    {"\\", "a line needs no '\\': it goes on after a comma, or inside parentheses"},
    {0}};

static const char *find_advice(const hint *hints, const char *text, size_t size) {
    for (; hints->spellings; hints++) {
        for (const char *at = hints->spellings; *at != '\0'; at += strspn(at, " ")) {
            char spelling[32] = "";
            const size_t length = strcspn(at, " ");
            memcpy(spelling, at, length);
            if (mm_text_is_word(text, size, spelling)) {
                return hints->advice;
            }
            at += length;
        }
    }
    return NULL;
}

const char *mm_hint_for_word(const mm_word *word, mm_namespace space) {
    static const hint *const tables[MM_NAMESPACE_COUNT] = {
        [MM_INSTRUCTIONS] = instructions, [MM_FUNCTIONS] = functions, [MM_VALUES] = values};
    return tables[space] ? find_advice(tables[space], word->text, strlen(word->text)) : NULL;
}

const char *mm_hint_for_sign(const char *text, size_t size) {
    return find_advice(signs, text, size);
}

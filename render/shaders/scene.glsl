// What every shader may read. It matches mm_scene_block. Positions are measured from the eye.
layout(std140) uniform Scene {
    mat4 clip;
    vec4 screen; // width and height in pixels, then the near and far planes

    vec4 towardLight[8];
    vec4 light[8];
    vec4 fromAbove;
    vec4 fromAround;
    vec4 fromBelow;
    vec4 zenith;
    vec4 horizon;
    vec4 fog; // its colour, and 1 over its distance

    vec4 shadowRows[3];
    vec4 cascades[3]; // the centre, 1 over the width, and the width of a texel
    vec4 shadowMap;   // its side in texels, and 1 over that
};

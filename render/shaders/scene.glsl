// What every shader may read. It matches mm_scene_block. Positions are measured from the eye.
struct LocalLight {
    vec4 place; // and 1 over the square of its range
    vec4 color; // and what is added to the product below
    vec4 cone;  // its dot product with the way to the light is 0 at the cone's rim, and 1 well within
};

layout(std140) uniform Scene {
    mat4 clip;
    mat4 skyClip;
    vec4 screen; // width and height in pixels, then the near and far planes
    vec4 viewer; // the way to the eye is xyz - w * position

    vec4 towardLight[8];
    vec4 light[8];
    vec4 fromAbove;
    vec4 fromAround;
    vec4 fromBelow;
    vec4 zenith;
    vec4 horizon;
    vec4 fog; // its colour, and 1 over its distance
    ivec4 localCount;
    LocalLight localLights[64]; // the spot light that casts shadows, if any, is the first

    vec4 shadowRows[3];
    vec4 cascades[3]; // the centre, 1 over the width, and the width of a texel
    vec4 shadowMap;   // its side in texels; 1 over that; the spot light's layer; its texel, one unit ahead
    mat4 spotClip;
};

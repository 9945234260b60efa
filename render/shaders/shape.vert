layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 cornerNormal;
layout(location = 2) in vec2 cornerUv;
layout(location = 3) in vec4 cornerColor;

layout(location = 4) in vec4 row0;
layout(location = 5) in vec4 row1;
layout(location = 6) in vec4 row2;
layout(location = 7) in vec4 paint;
layout(location = 8) in vec4 finish; // metallic, roughness, glow, repeat
layout(location = 9) in vec4 projectU;
layout(location = 10) in vec4 projectV;

invariant gl_Position; // a cut-out shape is drawn twice, and must meet its own depth

out vec3 position;
out vec3 normal;
out vec2 uv;
out vec4 color;
flat out vec3 surface;

// Cofactors, unlike an inverse, still serve when a shape is scaled flat.
vec3 turnedNormal() {
    vec3 sizes = max(abs(row0.xyz), max(abs(row1.xyz), abs(row2.xyz)));
    float unit = 1.0 / max(sizes.x, max(sizes.y, sizes.z));
    vec3 x = row0.xyz * unit, y = row1.xyz * unit, z = row2.xyz * unit;
    vec3 turned = cornerNormal * mat3(cross(y, z), cross(z, x), cross(x, y));
    float side = dot(x, cross(y, z)) < -1e-9 ? -1.0 : 1.0;
    return turned * side * inversesqrt(max(dot(turned, turned), 1e-36));
}

void main() {
    vec4 local = vec4(corner, 1.0);
    vec4 placed = vec4(dot(row0, local), dot(row1, local), dot(row2, local), 1.0);
    gl_Position = clip * placed;
#if WHISKERS
    // Of about the same length on the screen at any distance.
    gl_Position += clip * vec4(0.025 * gl_Position.w * cornerUv.x * turnedNormal(), 0.0);
#elif !FLAT || CUT_OUT
    position = placed.xyz;
    normal = turnedNormal();
    color = paint * cornerColor;
    surface = finish.xyz;
#if PROJECTED
    uv = vec2(dot(projectU, placed), dot(projectV, placed));
#else
    uv = cornerUv * (SPRITE == 1 ? 1.0 : finish.w);
#endif
    uv.y = 1.0 - uv.y; // textures are kept top row first
#endif
}

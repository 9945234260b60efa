uniform float handedness; // -1 for instances that are mirrored

invariant gl_Position; // a cut-out shape is drawn twice, and must meet its own depth

out vec3 position;
out vec3 normal;
out vec2 uv;
out vec4 color;
flat out vec4 finish; // metallic, roughness, glow, and the paint's alpha
#if MAPS
out vec4 bothUvs;
out vec4 tangent;
#endif

void main() {
    vec3 point = corner, pointNormal = cornerNormal;
    pose(point, pointNormal);
    normal = handedness * unit(pointNormal * cofactors(unitRows()));
    vec4 placed = vec4(place(point), 1.0);
    gl_Position = clip * placed;
#if POINTS
    gl_PointSize = 1.0;
#endif
#if WHISKERS
    // Of about the same length on the screen at any distance.
    float halfHeight = gl_Position.w / length(vec3(clip[0].y, clip[1].y, clip[2].y));
    gl_Position += clip * vec4(0.08 * halfHeight * cornerUv.x * normal, 0.0);
#endif
    position = placed.xyz;
    color = vec4(paint.rgb, MASKED == 1 ? 1.0 : paint.a) * cornerColor;
    finish = vec4(finishOfPaint(), paint.a);
#if PROJECTED
    uv = vec2(dot(projectU, placed), dot(projectV, placed));
#else
    uv = cornerUv * repeatAndPose.x;
#endif
    uv.y = 1.0 - uv.y; // textures are kept top row first
#if MAPS
    bothUvs = vec4(cornerUv, cornerSecondUv);
    tangent = vec4(unit(cornerTangent.xyz * unitRows()), cornerTangent.w * handedness);
#endif
}

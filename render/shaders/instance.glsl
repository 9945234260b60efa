// A mesh's vertex, and an instance of it. They match mm_vertex and mm_instance.
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 cornerNormal;
layout(location = 2) in vec2 cornerUv;
layout(location = 3) in vec4 cornerColor;
layout(location = 4) in vec2 cornerSecondUv;
layout(location = 5) in vec4 cornerTangent;
layout(location = 6) in vec4 cornerBones;
layout(location = 7) in vec4 cornerWeights;

layout(location = 8) in vec4 row0;
layout(location = 9) in vec4 row1;
layout(location = 10) in vec4 row2;
layout(location = 11) in vec4 paint;
layout(location = 12) in vec4 packedFinish;
layout(location = 13) in vec2 repeatAndPose;
layout(location = 14) in vec4 projectU;
layout(location = 15) in vec4 projectV;

vec3 place(vec3 point) {
    vec4 local = vec4(point, 1.0);
    return vec3(dot(row0, local), dot(row1, local), dot(row2, local));
}

// Metallic, roughness and glow.
vec3 finishOfPaint() {
    float glow = (256.0 * packedFinish.z + packedFinish.w) / 257.0;
    return vec3(packedFinish.xy, glow / (1.0 - glow));
}

// The matrix's rows, as columns, at a size at which their products cannot overflow.
mat3 unitRows() {
    vec3 sizes = max(abs(row0.xyz), max(abs(row1.xyz), abs(row2.xyz)));
    return mat3(row0.xyz, row1.xyz, row2.xyz) * (1.0 / max(sizes.x, max(sizes.y, sizes.z)));
}

// These turn normals. Unlike an inverse, they still serve when a shape is scaled flat.
mat3 cofactors(mat3 rows) {
    return mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
}

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

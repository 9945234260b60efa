// Morphs and skins a vertex. rig_texels.h says how the two textures are laid out.
#if POSED
uniform sampler2D poses;
uniform sampler2D morphs;

vec4 texelAt(sampler2D table, int place) {
    return texelFetch(table, ivec2(place & 2047, place >> 11), 0);
}

void pose(inout vec3 point, inout vec3 pointNormal) {
    int start = int(repeatAndPose.y);
#if MORPHED
    // An outline has each vertex twice.
    ivec2 span = ivec2(texelAt(morphs, 1 + gl_VertexID % int(texelAt(morphs, 0).x)).xy);
    for (int i = span.x; i < span.y; i += 2) {
        vec4 delta = texelAt(morphs, i);
        float weight = texelAt(poses, start - 1 - int(delta.w)).x;
        point += weight * delta.xyz;
        pointNormal += weight * texelAt(morphs, i + 1).xyz;
    }
#endif
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        int first = start + 3 * int(cornerBones[i] * 65535.0 + 0.5);
        rows += cornerWeights[i] *
                mat3x4(texelAt(poses, first), texelAt(poses, first + 1), texelAt(poses, first + 2));
    }
    point = vec4(point, 1.0) * rows;
    mat3 normals = cofactors(mat3(rows));
    pointNormal = unit(pointNormal * normals) * (dot(rows[0].xyz, normals[0]) < 0.0 ? -1.0 : 1.0);
}
#else
void pose(inout vec3 point, inout vec3 pointNormal) {
}
#endif

// The maps of a model's material, other than its base colour.
#if MAPS
in vec4 bothUvs;
in vec4 tangent;

uniform sampler2D metallicRoughnessMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissiveMap;

// For each map in that order: the rows that take both sets of coordinates to its u and to its v,
// and then what is added to those.
uniform vec4 mapRows[12];

vec2 placeIn(int map) {
    return vec2(dot(mapRows[3 * map], bothUvs), dot(mapRows[3 * map + 1], bothUvs)) +
           mapRows[3 * map + 2].xy;
}

vec3 readMap(sampler2D image, int map) {
    vec2 at = placeIn(map);
    return texture(image, vec2(at.x, 1.0 - at.y)).rgb;
}

vec3 unitAcross(vec3 v, vec3 n) {
    v -= n * dot(v, n);
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// Where the file gave no tangents, they come from how u and v change across the screen.
vec3 leanNormal(vec3 n, vec3 position, float scale) {
    vec2 at = placeIn(1), uvAcross = dFdx(at), uvUp = dFdy(at);
    vec3 across = dFdx(position / screen.w), up = dFdy(position / screen.w);
    float winding = sign(uvAcross.x * uvUp.y - uvAcross.y * uvUp.x);
    vec3 alongU = unitAcross(winding * (across * uvUp.y - up * uvAcross.y), n);
    vec3 alongV = unitAcross(winding * (up * uvAcross.x - across * uvUp.x), n);
    if (abs(tangent.w) * dot(tangent.xyz, tangent.xyz) > 0.01) {
        alongU = unitAcross(tangent.xyz, n);
        alongV = sign(tangent.w) * cross(n, alongU);
    }
    vec3 lean = 2.0 * readMap(normalMap, 1) - 1.0;
    vec3 leaning = scale * (lean.x * alongU + lean.y * alongV) + lean.z * n;
    return leaning * inversesqrt(max(dot(leaning, leaning), 1e-12));
}
#endif

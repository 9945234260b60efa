// Light, shadow and fog. Every feature is chosen when compiling, since a software renderer runs both
// sides of a branch. Colours are squared to make them linear, which is near enough to sRGB and far
// cheaper.
uniform sampler2DArrayShadow shadows;

struct Surface {
    vec3 position;
    vec3 normal; // of length 1, and on the eye's side
    vec3 albedo; // linear
    float metallic;
    float roughness;
    float glow;
    float openness; // the share of the sky's light that arrives
};

float largest(vec2 v) {
    return max(abs(v.x), abs(v.y));
}

float sampleShadow(vec2 at, float layer, float depth) {
#if FINE
    // Four filtered taps, weighted to make a tent three texels wide.
    vec2 texels = at * shadowMap.x + 0.5;
    vec2 part = fract(texels);
    vec2 before = 3.0 - 2.0 * part, after = 1.0 + 2.0 * part;
    vec2 low = (floor(texels) - 1.5 + (2.0 - part) / before) * shadowMap.y;
    vec2 high = (floor(texels) + 0.5 + part / after) * shadowMap.y;
    return (before.x * before.y * texture(shadows, vec4(low, layer, depth)) +
            after.x * before.y * texture(shadows, vec4(high.x, low.y, layer, depth)) +
            before.x * after.y * texture(shadows, vec4(low.x, high.y, layer, depth)) +
            after.x * after.y * texture(shadows, vec4(high, layer, depth))) / 16.0;
#else
    return texture(shadows, vec4(at, layer, depth));
#endif
}

// How much of the first light arrives, by the finest cascade that holds this point.
float sunlight(vec3 position, vec3 n) {
#if SHADOWED
    vec2 at = vec2(dot(shadowRows[0].xyz, position), dot(shadowRows[1].xyz, position));
    bool inFirst = largest(at - cascades[0].xy) * cascades[0].z < 0.49;
    bool inSecond = largest(at - cascades[1].xy) * cascades[1].z < 0.49;
    vec4 cascade = inFirst ? cascades[0] : inSecond ? cascades[1] : cascades[2];
    float layer = inFirst ? 0.0 : inSecond ? 1.0 : 2.0;
    float rim = largest(at - cascades[2].xy) * cascades[2].z;

    // Lifted off its surface, a point does not shade itself.
    vec4 lifted = vec4(position + n * cascade.w * (FINE == 1 ? 2.2 : 1.5), 1.0);
    at = vec2(dot(shadowRows[0], lifted), dot(shadowRows[1], lifted));
    float depth = min(dot(shadowRows[2], lifted), 1.0);
    float lit = sampleShadow((at - cascade.xy) * cascade.z + 0.5, layer, depth);
    return 1.0 - (1.0 - lit) * clamp((0.485 - rim) * 20.0, 0.0, 1.0);
#else
    return 1.0;
#endif
}

// How much of the first spot light arrives.
float spotlight(vec3 position, vec3 n) {
#if SPOT_SHADOWED
    float texel = shadowMap.w * (spotClip * vec4(position, 1.0)).w;
    vec4 at = spotClip * vec4(position + n * texel * (FINE == 1 ? 2.2 : 1.5), 1.0);
    vec3 inMap = 0.5 * at.xyz / at.w + 0.5;
    return largest(at.xy) < at.w ? sampleShadow(inMap.xy, shadowMap.z, min(inMap.z, 1.0)) : 1.0;
#else
    return 1.0;
#endif
}

// GGX, with its shadowing and Fresnel terms in the cheap form of Zioma's "Optimizing PBR".
float highlight(vec3 n, vec3 toEye, vec3 toLight, float alpha) {
    vec3 halfway = toEye + toLight;
    float square = max(dot(halfway, halfway), 1e-6);
    float facing = max(dot(n, halfway), 0.0);
    float spread = facing * facing / square * (alpha * alpha - 1.0) + 1.00001;
    return alpha * alpha / (spread * spread * max(0.25 * square, 0.1) * (4.0 * alpha + 2.0));
}

// The surroundings in a mirror: a bright horizon over darker ground, brighter on the sun's side.
vec3 surroundings(vec3 ray, float roughness) {
    float above = clamp(0.5 + ray.y / (0.06 + 2.4 * roughness * roughness), 0.0, 1.0);
    vec3 sky = mix(fromAround.rgb * 1.25, fromAbove.rgb * 0.85, max(ray.y, 0.0));
    vec3 ground = fromBelow.rgb * (0.75 - 0.5 * ray.y);
    return mix(ground, sky, above) * (1.9 + 0.8 * dot(ray, towardLight[0].xyz));
}

vec3 shade(Surface surface) {
    vec3 n = surface.normal;
    vec3 diffuse = mix(fromBelow.rgb, 0.5 * (fromAbove.rgb + fromAround.rgb), 0.5 + 0.5 * n.y);
    diffuse *= surface.openness;
#if SHINY
    float metallic = surface.metallic, roughness = surface.roughness;
    vec3 toEye = normalize(viewer.xyz - viewer.w * surface.position / screen.w);
    float alpha = max(roughness * roughness, 0.01);
    vec3 glints = vec3(0.0);
#endif
    for (int i = 0; i < LIGHTS; i++) {
        vec3 arriving = light[i].rgb * max(dot(n, towardLight[i].xyz), 0.0);
        arriving *= i == 0 ? sunlight(surface.position, n) : 1.0;
        diffuse += arriving;
#if SHINY
        glints += arriving * highlight(n, toEye, towardLight[i].xyz, alpha);
#endif
    }
#if LOCAL_LIGHTS
    float unshaded = spotlight(surface.position, n);
    for (int i = 0; i < localCount.x; i++) {
        // The inverse square, eased to nothing at the range, as glTF has it.
        vec3 toLight = localLights[i].place.xyz - surface.position;
        float square = max(dot(toLight, toLight), 1e-12), nearness = inversesqrt(square);
        float spent = square * localLights[i].place.w;
        toLight *= nearness;
        float cone = clamp(dot(toLight, localLights[i].cone.xyz) + localLights[i].color.w, 0.0, 1.0);
        float share = max(1.0 - spent * spent, 0.0) * nearness * nearness * cone * cone * unshaded;
        vec3 arriving = localLights[i].color.rgb * (share * max(dot(n, toLight), 0.0));
        unshaded = 1.0;
        diffuse += arriving;
#if SHINY
        glints += arriving * highlight(n, toEye, toLight, alpha);
#endif
    }
#endif
#if SHINY
    float facing = clamp(dot(n, toEye), 0.0, 1.0);
    float glancing = (1.0 - facing) * (1.0 - facing) * (1.0 - roughness);
    vec3 headOn = mix(vec3(0.04 * clamp(4.5 - 5.0 * roughness, 0.0, 1.0)), surface.albedo, metallic);
    vec3 mirrored = mix(headOn, vec3(1.0), 0.6 * glancing * glancing) * surface.openness;
    return surface.albedo * (diffuse * (1.0 - metallic) + surface.glow) + headOn * glints +
           mirrored * surroundings(2.0 * facing * n - toEye, roughness);
#else
    return surface.albedo * (diffuse + surface.glow);
#endif
}

// Bright light bends towards white, where it would otherwise clip.
vec3 expose(vec3 linear) {
    vec3 over = max(linear - 0.75, 0.0);
    return sqrt(min(linear, 0.75) + 0.25 * over / (over + 0.25));
}

// A bell curve, which leaves a fiftieth at the fog's distance.
vec3 throughFog(vec3 shown, vec3 position) {
#if FOGGY
    vec3 far = position * fog.w;
    float clear = max(1.0 - 0.625 * dot(far, far), 0.0);
    clear *= clear;
    return mix(fog.rgb, shown, clear * clear);
#else
    return shown;
#endif
}

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color;
flat in vec4 finish; // metallic, roughness, glow, and the paint's alpha

uniform sampler2D picture; // its colours are multiplied by its alpha
uniform vec4 factors;      // the alpha cutoff, the normal map's scale, the occlusion map's strength
uniform vec4 emission;     // linear

out vec4 pixel;

vec4 texel() {
#if TWO_TAPS
    // Two taps along the way that the texture is foreshortened keep distant ground sharp.
    vec2 across = dFdx(uv), down = dFdy(uv);
    float wide = dot(across, across), tall = dot(down, down);
    vec2 along = wide > tall ? across : down;
    float stretch = clamp(max(wide, tall) / max(min(wide, tall), 1e-30), 1.0, 16.0);
    vec2 texels = along * vec2(textureSize(picture, 0));
    float level = 0.5 * log2(dot(texels, texels) / stretch);
    // Two mipmaps are blended only over the middle third between them, and elsewhere one is read.
    level = floor(level) + clamp(3.0 * fract(level) - 1.0, 0.0, 1.0);
    along *= (1.0 - inversesqrt(stretch)) / 3.0;
    return 0.5 * (textureLod(picture, uv - along, level) + textureLod(picture, uv + along, level));
#else
    return texture(picture, uv, -0.5);
#endif
}

vec4 baseColor() {
#if TEXTURED && (BLENDED || CUT_OUT || MASKED)
    vec4 seen = texel();
    return color * vec4(seen.rgb / max(seen.a, 1e-4), seen.a);
#elif TEXTURED
    return color * texel();
#elif SPRITE
    vec2 offset = 2.0 * uv - 1.0;
    float inside = max(1.0 - dot(offset, offset), 0.0);
    return vec4(color.rgb, color.a * inside * inside);
#else
    return color;
#endif
}

vec3 lit(vec3 base) {
    vec3 n = normal * inversesqrt(max(dot(normal, normal), 1e-12));
#if NORMAL_MAP
    n = leanNormal(n, position, factors.y);
#endif
    Surface surface =
        Surface(position, gl_FrontFacing ? n : -n, base * base, finish.x, finish.y, finish.z, 1.0);
#if METALLIC_ROUGHNESS_MAP
    vec3 gloss = readMap(metallicRoughnessMap, 0);
    surface.metallic *= gloss.b;
    surface.roughness *= gloss.g;
#endif
#if OCCLUSION_MAP
    surface.openness = mix(1.0, readMap(occlusionMap, 2).r, factors.z);
#endif
    vec3 linear = shade(surface);
#if EMISSIVE_MAP
    vec3 emitted = readMap(emissiveMap, 3);
    linear += emission.rgb * emitted * emitted;
#elif EMISSIVE
    linear += emission.rgb;
#endif
    return expose(linear);
}

void main() {
    vec4 base = baseColor();
    vec3 shown = UNLIT == 1 || DEPTH_ONLY == 1 ? base.rgb : lit(base.rgb);
#if MASKED
    if (base.a < factors.x) {
        discard;
    }
    base.a = finish.w;
#elif CUT_OUT
    if (base.a < (DEPTH_ONLY == 1 ? 0.5 : 0.99)) {
        discard;
    }
#endif
    shown = throughFog(shown, position);
    pixel = BLENDED == 1 ? vec4(shown * base.a, base.a) : vec4(shown, 1.0);
}

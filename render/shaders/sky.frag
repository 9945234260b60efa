in vec3 ray;
in vec2 uv;

uniform sampler2D picture;

out vec4 pixel;

void main() {
    float low = 1.0 - max(normalize(ray).y, 0.0);
    vec3 shown = mix(zenith.rgb, horizon.rgb, low * low * low);
#if TEXTURED
    vec4 over = textureLod(picture, uv, 0.0);
    over *= clamp(1.0 + 50.0 * ray.y, 0.0, 1.0);
    shown = over.rgb + shown * (1.0 - over.a);
#endif
#if FOGGY
    // So that ground which the fog hides meets the sky with no seam.
    float haze = max(1.0 - 6.0 * (1.0 - low), 0.0);
    shown = mix(shown, fog.rgb, haze * haze);
#endif
    pixel = vec4(shown, 1.0);
}

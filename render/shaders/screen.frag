in vec2 uv;

uniform vec4 tint; // multiplied by its alpha, as the picture is
uniform sampler2D picture;

out vec4 pixel;

void main() {
#if LETTERS
    pixel = tint * texture(picture, uv).r;
#elif TEXTURED
    vec2 edge = 0.5 / vec2(textureSize(picture, 0)); // the far side must not wrap in
    pixel = tint * textureGrad(picture, clamp(uv, edge, 1.0 - edge), dFdx(uv), dFdy(uv));
#else
    pixel = tint;
#endif
}

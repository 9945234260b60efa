in vec2 uv;

uniform vec4 tint; // multiplied by its alpha, as the picture is
uniform sampler2D picture;

out vec4 pixel;

void main() {
#if LETTERS
    pixel = tint * texture(picture, uv).r;
#elif TEXTURED
    pixel = tint * texture(picture, uv);
#else
    pixel = tint;
#endif
}

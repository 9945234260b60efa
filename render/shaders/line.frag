flat in vec4 color;
in vec3 position;

out vec4 pixel;

void main() {
    pixel = vec4(throughFog(color.rgb, position) * color.a, color.a);
}

// One colour, for wireframes and normals; and for shadow maps, which keep only the depth.
uniform vec4 tint;

out vec4 pixel;

void main() {
    pixel = tint;
}

// A whisker along each corner's normal, of about the same length on the screen at any distance.
layout(points) in;
layout(line_strip, max_vertices = 2) out;

in vec3 position[];
in vec3 normal[];

void main() {
    float size = 0.025 * gl_in[0].gl_Position.w;
    gl_Position = gl_in[0].gl_Position;
    EmitVertex();
    gl_Position = clip * vec4(position[0] + size * normal[0], 1.0);
    EmitVertex();
}

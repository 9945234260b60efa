// A rectangle on the screen, as a strip of four corners.
uniform vec4 place; // left, top, right and bottom, as shares of the screen

out vec2 uv;

void main() {
    uv = vec2(gl_VertexID % 2, gl_VertexID / 2);
    vec2 at = mix(place.xy, place.zw, uv);
    gl_Position = vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.0, 1.0);
}

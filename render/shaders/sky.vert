// The unit sphere, about the eye and on the far plane.
layout(location = 0) in vec3 corner;
layout(location = 2) in vec2 cornerUv;

out vec3 ray;
out vec2 uv;

void main() {
    ray = corner;
    uv = vec2(1.0 - cornerUv.x, 2.0 - 2.0 * cornerUv.y); // from inside, and top row first
    gl_Position = (skyClip * vec4(corner, 0.0)).xyww;
}

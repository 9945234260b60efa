// Each line is a strip of four corners, since core OpenGL has no wide lines.
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 paint;
layout(location = 3) in vec2 stroke; // its width, and 1 if it is on top

flat out vec4 color;
out vec3 position;

// Moves one end along the line until it is beyond the near plane, given the w of each.
vec3 cut(vec3 end, float w, vec3 other, float otherW, float near) {
    return w < near ? mix(end, other, (near - w) / (otherW - w)) : end;
}

void main() {
    float near = screen.z * 1.001;
    float fromW = (clip * vec4(from, 1.0)).w, toW = (clip * vec4(to, 1.0)).w;
    vec3 start = cut(from, fromW, to, toW, near), finish = cut(to, toW, from, fromW, near);
    vec4 a = clip * vec4(start, 1.0), b = clip * vec4(finish, 1.0);
    vec2 along = (b.xy / b.w - a.xy / a.w) * screen.xy;
    vec2 across = vec2(-along.y, along.x) * inversesqrt(max(dot(along, along), 1e-12));

    vec4 end = gl_VertexID < 2 ? a : b;
    end.xy += across * (gl_VertexID % 2 == 0 ? stroke.x : -stroke.x) / screen.xy * end.w;
    // A little nearer than it is, so that a line which lies on a surface shows.
    float nearer = viewer.w > 0.0 ? max(end.z - 0.01 * screen.z, -end.w) : end.z - 0.002;
    end.z = stroke.y > 0.5 ? -0.999999 * end.w : nearer;
    gl_Position = max(fromW, toW) > near ? end : vec4(2.0, 2.0, 2.0, 1.0);
    position = gl_VertexID < 2 ? start : finish;
    color = paint;
}

// Each line is a strip of four corners, since core OpenGL has no wide lines.
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 paint;
layout(location = 3) in vec2 stroke; // its width, and 1 if it is on top

flat out vec4 color;

vec4 cutAtNearPlane(vec4 end, vec4 other) {
    float near = screen.z * 1.001;
    return end.w < near ? mix(end, other, (near - end.w) / (other.w - end.w)) : end;
}

void main() {
    vec4 start = clip * vec4(from, 1.0), finish = clip * vec4(to, 1.0);
    vec4 a = cutAtNearPlane(start, finish), b = cutAtNearPlane(finish, start);
    vec2 along = (b.xy / b.w - a.xy / a.w) * screen.xy;
    vec2 across = vec2(-along.y, along.x) * inversesqrt(max(dot(along, along), 1e-12));

    vec4 end = gl_VertexID < 2 ? a : b;
    end.xy += across * (gl_VertexID % 2 == 0 ? stroke.x : -stroke.x) / screen.xy * end.w;
    // A little nearer than it is, so that a line which lies on a surface shows.
    end.z = stroke.y > 0.5 ? -0.999999 * end.w : max(end.z - 0.01 * screen.z, -end.w);
    gl_Position = max(start.w, finish.w) > screen.z * 1.001 ? end : vec4(2.0, 2.0, 2.0, 1.0);
    color = vec4(paint.rgb * paint.a, paint.a);
}

// A plain box of a few pixels, or any plain box in a shadow map. Only its three faces that can be
// seen are drawn, which share seven corners, and each is lit once, at its middle. The mesh is the
// box as seen from +x, +y and +z, and is mirrored to face the viewer. A face's triangles both end at
// the one corner that has its normal, since a flat colour comes from the last.
uniform float handedness; // -1 for instances that are mirrored

flat out vec4 color;

void main() {
    mat3 normals = cofactors(unitRows());
    vec3 toViewer = viewer.xyz - viewer.w * place(vec3(0.0));
    vec3 facing = 2.0 * step(0.0, normals * toViewer) - 1.0;
    vec3 mirror = handedness * facing;
    gl_Position = clip * vec4(place(corner * mirror), 1.0);
#if DEPTH_ONLY
    color = vec4(0.0);
#else
    vec3 middle = place(0.5 * cornerNormal * mirror);
    vec3 finish = finishOfPaint();
    vec3 lit = shade(Surface(middle, unit((cornerNormal * facing) * normals), paint.rgb * paint.rgb,
                             finish.x, finish.y, finish.z, 1.0));
    color = vec4(throughFog(expose(lit), middle), 1.0);
#endif
}

/* Cameras and lights as glTF's. */
#include "formats/export/gltf_parts.h"
#include "vm/maths/maths.h"

#include <math.h>

#define BRIGHTEST_LIGHT 1e6
#define LARGEST_LENGTH 1e30
#define INNER_CONE 0.7 /* the share of a spot light's angle that the renderer lights fully */

static float length_of(double value) {
    return (float)fmax(1 / LARGEST_LENGTH, fmin(value, LARGEST_LENGTH));
}

void mm_gltf_put_camera(mm_gltf *gltf, cJSON *object, const mm_baked_node *node, double distance,
                        double nearest) {
    const double height = node->setting[MM_SETTING_HEIGHT];
    const char *type = height > 0 ? "orthographic" : "perspective";
    cJSON *camera = cJSON_CreateObject();
    mm_gltf_put_text(gltf, camera, "type", type);
    cJSON *projection = mm_gltf_put(gltf, camera, type, cJSON_CreateObject());
    /* Well short of whatever comes closest, but not so near that depths run together. */
    const double near_plane = fmax(distance * 1e-5, fmin(distance * 1e-3, nearest / 20));
    if (height > 0) {
        const double to_scene = isfinite(nearest) ? nearest : 0;
        mm_gltf_put_float(gltf, projection, "xmag", length_of(height / 2 * MM_EXPORT_ASPECT));
        mm_gltf_put_float(gltf, projection, "ymag", length_of(height / 2));
        mm_gltf_put_float(gltf, projection, "zfar",
                          length_of(100 * (to_scene + distance + height)));
    } else {
        const double fov = fmax(1e-6, fmin(node->setting[MM_SETTING_FOV], MM_PI - 1e-6));
        mm_gltf_put_float(gltf, projection, "yfov", (float)fov);
    }
    mm_gltf_put_float(gltf, projection, "znear", (float)near_plane);
    mm_gltf_put_whole(gltf, object, "camera", mm_gltf_add(gltf, MM_GLTF_CAMERAS, camera));
}

void mm_gltf_put_light(mm_gltf *gltf, cJSON *object, const mm_baked_node *node) {
    float color[3];
    float strength = 1;
    for (int i = 0; i < 3; i++) {
        color[i] = mm_linear_from_srgb(fmax(0, fmin(node->setting[i], BRIGHTEST_LIGHT)));
        strength = fmaxf(strength, color[i]);
    }
    for (int i = 0; i < 3; i++) {
        color[i] /= strength;
    }
    const double range = node->setting[MM_SETTING_RANGE];
    const double angle = node->setting[MM_SETTING_ANGLE];
    cJSON *light = cJSON_CreateObject();
    mm_gltf_put_text(gltf, light, "type", angle > 0 ? "spot" : range > 0 ? "point" : "directional");
    mm_gltf_put_floats(gltf, light, "color", color, 3);
    /* At pi lux, a white surface that faces the light is white. So it is at distance 1 from pi
     * candela. */
    mm_gltf_put_float(gltf, light, "intensity", (float)MM_PI * strength);
    if (range > 0) {
        mm_gltf_put_float(gltf, light, "range", length_of(range));
    }
    if (angle > 0) {
        const double outer = fmax(1e-6, fmin(angle / 2, MM_PI / 2 - 1e-6));
        cJSON *spot = mm_gltf_put(gltf, light, "spot", cJSON_CreateObject());
        mm_gltf_put_float(gltf, spot, "innerConeAngle", (float)(INNER_CONE * outer));
        mm_gltf_put_float(gltf, spot, "outerConeAngle", (float)outer);
    }
    mm_gltf_put_whole(gltf, mm_gltf_extend(gltf, object, MM_GLTF_PUNCTUAL_LIGHTS), "light",
                      mm_gltf_add(gltf, MM_GLTF_LIGHTS, light));
}

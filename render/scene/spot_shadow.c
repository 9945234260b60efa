#include "render/scene/spot_shadow.h"

#include <cglm/cglm.h>

static const double WIDEST_MAP = 2.6; /* in radians; the rest of a wider cone has no shadows */
static const double NEAR = 1e-3;      /* over the far plane */

mm_spot_shadow mm_spot_shadow_fit(const mm_spot_light *light, const mm_extent *extent) {
    const double half_angle = fmin(light->angle, WIDEST_MAP) / 2;
    /* A range may be far longer than the scene, and would waste the map's precision. */
    const double far = fmin(light->range, mm_vector_length(light->position) + extent->furthest);
    mm_spot_shadow shadow = {.casters = mm_casters_facing(light->toward, true),
                             .square.half = far * sin(half_angle),
                             .spread = 2 * tan(half_angle)};
    shadow.casters.is_spot = true;
    mat4 view = GLM_MAT4_IDENTITY_INIT;
    for (int row = 0; row < 3; row++) {
        const mm_vector axis = shadow.casters.axes[row];
        for (int column = 0; column < 3; column++) {
            view[column][row] = (float)mm_vector_part(axis, column);
        }
        view[3][row] = (float)-mm_vector_dot(axis, light->position);
    }
    shadow.square.centre[0] = -view[3][0];
    shadow.square.centre[1] = -view[3][1];
    mat4 projection;
    glm_perspective((float)(2 * half_angle), 1, (float)(NEAR * far), (float)far, projection);
    mat4 product;
    glm_mat4_mul(projection, view, product);
    memcpy(shadow.clip, product, sizeof shadow.clip);
    return shadow;
}

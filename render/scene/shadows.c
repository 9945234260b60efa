#include "render/scene/shadows.h"

static const double MARGIN = 1.15; /* lighting.glsl fades shadows out towards the last rim */

static const double FINEST_TEXEL = 1; /* in pixels */

/* Shadows do not show among shapes whose radii are all under this many pixels, and which leave most
 * of the light unblocked. Such is a distant crowd with no ground under it. */
static const double SPECK_RADIUS = 3;
static const double SPARSE = 0.5;

static bool are_sparse_specks(const mm_extent *extent, const mm_eye *eye, mm_vector toward) {
    const mm_vector size = extent->size;
    const double lit_area = fabs(toward.x) * size.y * size.z + fabs(toward.y) * size.x * size.z +
                            fabs(toward.z) * size.x * size.y;
    return isinf(extent->smallest_around_eye) && extent->area < SPARSE * lit_area &&
           extent->largest < SPECK_RADIUS * mm_eye_pixel_at(eye, extent->nearest);
}

/* Sizes change in steps, and places by whole texels, so that edges hold still as things move. */
static mm_cascade steady(const mm_shadows *shadows, const mm_eye *eye, mm_cascade cascade) {
    cascade.half = exp2(ceil(3 * log2(cascade.half)) / 3);
    const double texel = 2 * cascade.half / shadows->budget.side;
    for (int axis = 0; axis < 2; axis++) {
        const double at_eye = mm_vector_dot(eye->position, shadows->casters.axes[axis]);
        cascade.centre[axis] = round((cascade.centre[axis] + at_eye) / texel) * texel - at_eye;
    }
    return cascade;
}

/* The square for the view as far as `reach`, or for all the casters if that is smaller. */
static mm_cascade cascade_for(const mm_shadows *shadows, const mm_eye *eye, double reach) {
    const double widest = fmax(shadows->casters.high[0] - shadows->casters.low[0],
                               shadows->casters.high[1] - shadows->casters.low[1]);
    const double spread = fmax(0.65, fmin(0.75 * fmax(eye->half_width, eye->half_height), 1));
    mm_cascade cascade = {.half = fmin(spread * reach, MARGIN * widest / 2)};
    for (int axis = 0; axis < 2; axis++) {
        const double wanted = 0.55 * reach * mm_vector_dot(eye->ahead, shadows->casters.axes[axis]);
        const double middle = (shadows->casters.low[axis] + shadows->casters.high[axis]) / 2;
        const double play = fmax(0, MARGIN * (shadows->casters.high[axis] - middle) - cascade.half);
        cascade.centre[axis] = fmax(middle - play, fmin(wanted, middle + play));
    }
    return cascade;
}

/* Nothing shrinks with distance, so one map serves: for the casters in view and a screen's width
 * around them. */
static mm_cascade cascade_for_parallel_view(const mm_casters *casters, const mm_eye *eye) {
    const double around =
        isfinite(casters->nearest) ? eye->half_width + eye->half_height : INFINITY;
    mm_cascade cascade = {0};
    for (int axis = 0; axis < 2; axis++) {
        const double low = fmax(casters->low[axis], casters->seen_low[axis] - around);
        const double high = fmin(casters->high[axis], casters->seen_high[axis] + around);
        cascade.centre[axis] = (low + high) / 2;
        cascade.half = fmax(cascade.half, MARGIN * (high - low) / 2);
    }
    return cascade;
}

static void add_cascades(mm_shadows *shadows, const mm_eye *eye, double nearest, double reach) {
    const mm_cascade last = cascade_for(shadows, eye, reach);
    if (!(last.half > 0)) {
        return;
    }
    for (unsigned left = shadows->budget.cascades - 1; left > 0; left--) {
        const double inner_reach = reach / pow(shadows->budget.step, left);
        const mm_cascade inner = cascade_for(shadows, eye, inner_reach);
        if (inner_reach > nearest && inner.half < last.half / 1.5) {
            shadows->cascades[shadows->count++] = steady(shadows, eye, inner);
        }
    }
    shadows->cascades[shadows->count++] = steady(shadows, eye, last);
}

mm_shadows mm_shadows_fit(const mm_draw_list *draw_list, const mm_eye *eye,
                          const mm_lighting *lighting, mm_shadow_budget budget) {
    const float *light = lighting->toward_light[0];
    const mm_vector toward = {light[0], light[1], light[2]};
    mm_shadows shadows = {.budget = budget};
    const float *color = lighting->light[0];
    if (budget.cascades == 0 || color[0] + color[1] + color[2] == 0 ||
        are_sparse_specks(&draw_list->extent, eye, toward)) {
        return shadows;
    }
    shadows.casters = mm_casters_facing(toward, budget.terrain);
    mm_casters_survey(&shadows.casters, draw_list);
    const mm_casters casters = shadows.casters;
    if (casters.count == 0) {
        return shadows;
    }
    if (eye->is_parallel) {
        shadows.cascades[0] = steady(&shadows, eye, cascade_for_parallel_view(&casters, eye));
        shadows.count = isfinite(shadows.cascades[0].centre[0]) ? 1 : 0;
        return shadows;
    }
    const double nearest = isfinite(casters.nearest) ? casters.nearest : 0;
    double reach =
        fmin(fmax(budget.reach * casters.typical_radius, 4 * nearest), draw_list->extent.furthest);
    if (lighting->fog[3] > 0) {
        reach = fmin(reach, 1 / lighting->fog[3]);
    }
    add_cascades(&shadows, eye, nearest, reach);
    /* A map for one figure need have no more texels than the picture has pixels there. */
    const mm_cascade *only = &shadows.cascades[0];
    if (shadows.count == 1 &&
        4 * only->half / budget.side <= FINEST_TEXEL * mm_eye_pixel_at(eye, nearest)) {
        shadows.budget.side /= 2;
        shadows.count = 0;
        add_cascades(&shadows, eye, nearest, reach);
    }
    return shadows;
}

bool mm_shadows_are_shallow(const mm_shadows *shadows) {
    const double texel = 2 * shadows->cascades[0].half / shadows->budget.side;
    return 4 * (shadows->casters.high[2] - shadows->casters.low[2]) / UINT16_MAX < texel;
}

void mm_shadows_rows(const mm_shadows *shadows, float rows[3][4]) {
    const double spare = 0.05 * shadows->cascades[0].half; /* a caster may be flat to the light */
    const double top = shadows->casters.high[2] + spare;
    const double depth = top - (shadows->casters.low[2] - spare);
    for (int i = 0; i < 3; i++) {
        rows[0][i] = (float)mm_vector_part(shadows->casters.axes[0], i);
        rows[1][i] = (float)mm_vector_part(shadows->casters.axes[1], i);
        rows[2][i] = (float)(-mm_vector_part(shadows->casters.axes[2], i) / depth);
    }
    rows[0][3] = 0;
    rows[1][3] = 0;
    rows[2][3] = (float)(top / depth);
}

void mm_shadows_clip(const mm_shadows *shadows, unsigned cascade, float clip[16]) {
    const mm_cascade *square = &shadows->cascades[cascade];
    mm_affine matrix;
    mm_shadows_rows(shadows, matrix.row);
    matrix.row[0][3] = (float)-square->centre[0];
    matrix.row[1][3] = (float)-square->centre[1];
    matrix.row[2][3] -= 0.5F;
    for (int i = 0; i < 4; i++) {
        matrix.row[0][i] /= (float)square->half;
        matrix.row[1][i] /= (float)square->half;
        matrix.row[2][i] *= 2;
    }
    mm_affine_to_columns(&matrix, clip);
}

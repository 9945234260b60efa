#include "render/scene/shadows.h"

#include <math.h>

static const double FLAT = 0.1;    /* a floor's height over its width, at most */
static const double MARGIN = 1.15; /* shape.frag fades shadows out towards the last rim */

/* What the casters are like. */
typedef struct survey {
    size_t count;
    double size_logs; /* the sum of the logarithms of their radii */
    double nearest;   /* of those in view */
    double furthest;  /* of any item in view */
} survey;

/* A floor has nothing below to shade, and would only stretch the maps. */
static bool is_floor(const mm_shadows *shadows, const mm_view_box *box) {
    const double width = mm_lesser(box->half[0], box->half[2]);
    return box->half[1] < FLAT * width &&
           box->centre[1] + box->half[1] <= shadows->floor + 1e-4 * width;
}

static bool casts(const mm_shadows *shadows, const mm_draw_list *draw_list, const mm_item *item) {
    const mm_batch_key_info *batch_key = &draw_list->batch_keys.list.items[item->batch_key];
    return (batch_key->key.traits & MM_TRAIT_SOLID) && batch_key->key.mesh.kind != MM_UNIT_SPRITE &&
           (shadows->budget.terrain || !batch_key->is_terrain) && item->box.radius > 0 &&
           !is_floor(shadows, &item->box);
}

static void set_axes(mm_shadows *shadows, const float toward_light[3]) {
    const mm_vector toward = {toward_light[0], toward_light[1], toward_light[2]};
    const mm_vector upward = fabs(toward.y) < 0.99 ? (mm_vector){0, 1, 0} : (mm_vector){0, 0, -1};
    shadows->axes[0] = mm_vector_cross(upward, toward);
    mm_vector_normalise(&shadows->axes[0]);
    shadows->axes[1] = mm_vector_cross(toward, shadows->axes[0]);
    shadows->axes[2] = toward;
}

static void add_caster(mm_shadows *shadows, survey *found, const mm_item *item) {
    for (int axis = 0; axis < 3; axis++) {
        const double centre = mm_view_box_along(&item->box, shadows->axes[axis]);
        const double reach = mm_view_box_reach(&item->box, shadows->axes[axis]);
        shadows->low[axis] = mm_lesser(shadows->low[axis], centre - reach);
        shadows->high[axis] = mm_greater(shadows->high[axis], centre + reach);
    }
    found->count++;
    found->size_logs += logf(item->box.radius);
    if (item->seen) {
        found->nearest = mm_lesser(found->nearest, item->box.distance);
    }
}

static survey bound_casters(mm_shadows *shadows, const mm_draw_list *draw_list) {
    survey found = {.nearest = INFINITY};
    for (size_t i = 0; i < draw_list->items.count; i++) {
        const mm_item *item = &draw_list->items.items[i];
        shadows->floor = mm_lesser(shadows->floor, item->box.centre[1] + item->box.half[1]);
        if (item->seen) {
            found.furthest = mm_greater(found.furthest, item->box.distance + 2 * item->box.radius);
        }
    }
    for (size_t i = 0; i < draw_list->items.count; i++) {
        if (casts(shadows, draw_list, &draw_list->items.items[i])) {
            add_caster(shadows, &found, &draw_list->items.items[i]);
        }
    }
    return found;
}

/* Sizes change in steps, and places by whole texels, so that edges hold still as things move. */
static mm_cascade steady(const mm_shadows *shadows, const mm_eye *eye, mm_cascade cascade) {
    cascade.half = exp2(ceil(3 * log2(cascade.half)) / 3);
    const double texel = 2 * cascade.half / shadows->budget.side;
    for (int axis = 0; axis < 2; axis++) {
        const double at_eye = mm_vector_dot(eye->position, shadows->axes[axis]);
        cascade.centre[axis] = round((cascade.centre[axis] + at_eye) / texel) * texel - at_eye;
    }
    return cascade;
}

/* The square for the view as far as `reach`, or for all the casters if that is smaller. */
static mm_cascade cascade_for(const mm_shadows *shadows, const mm_eye *eye, double reach) {
    const double widest =
        mm_greater(shadows->high[0] - shadows->low[0], shadows->high[1] - shadows->low[1]);
    const double spread =
        mm_greater(0.65, mm_lesser(0.75 * mm_greater(eye->half_width, eye->half_height), 1));
    mm_cascade cascade = {.half = mm_lesser(spread * reach, MARGIN * widest / 2)};
    for (int axis = 0; axis < 2; axis++) {
        const double wanted = 0.55 * reach * mm_vector_dot(eye->ahead, shadows->axes[axis]);
        const double middle = (shadows->low[axis] + shadows->high[axis]) / 2;
        const double play = mm_greater(0, MARGIN * (shadows->high[axis] - middle) - cascade.half);
        cascade.centre[axis] = mm_greater(middle - play, mm_lesser(wanted, middle + play));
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
    mm_shadows shadows = {.budget = budget,
                          .low = {INFINITY, INFINITY, INFINITY},
                          .high = {-INFINITY, -INFINITY, -INFINITY},
                          .floor = INFINITY};
    if (budget.cascades == 0) {
        return shadows;
    }
    set_axes(&shadows, lighting->toward_light[0]);
    const survey found = bound_casters(&shadows, draw_list);
    if (found.count == 0) {
        return shadows;
    }
    const double nearest = isfinite(found.nearest) ? found.nearest : 0;
    const double typical = exp(found.size_logs / (double)found.count);
    double reach = mm_lesser(mm_greater(budget.reach * typical, 4 * nearest), found.furthest);
    if (lighting->fog[3] > 0) {
        reach = mm_lesser(reach, 1 / lighting->fog[3]);
    }
    add_cascades(&shadows, eye, nearest, reach);
    return shadows;
}

bool mm_shadows_take(const mm_shadows *shadows, unsigned cascade, const mm_draw_list *draw_list,
                     const mm_item *item) {
    const mm_cascade *square = &shadows->cascades[cascade];
    for (int axis = 0; axis < 2; axis++) {
        const double centre = mm_view_box_along(&item->box, shadows->axes[axis]);
        if (fabs(centre - square->centre[axis]) >
            square->half + mm_view_box_reach(&item->box, shadows->axes[axis])) {
            return false;
        }
    }
    return casts(shadows, draw_list, item);
}

void mm_shadows_rows(const mm_shadows *shadows, float rows[3][4]) {
    const double spare = 0.05 * shadows->cascades[0].half; /* a caster may be flat to the light */
    const double top = shadows->high[2] + spare;
    const double depth = top - (shadows->low[2] - spare);
    for (int i = 0; i < 3; i++) {
        rows[0][i] = (float)mm_vector_part(shadows->axes[0], i);
        rows[1][i] = (float)mm_vector_part(shadows->axes[1], i);
        rows[2][i] = (float)(-mm_vector_part(shadows->axes[2], i) / depth);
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

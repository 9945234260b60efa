#include "formats/import/models/retarget_sole.h"

#include "vm/base/compiler.h"
#include "vm/maths/maths.h"

#include <math.h>

enum {
    HALVINGS = 16
};

/* More would wrench the foot of a figure that kneels or lies down. */
static const double most_tipped = MM_PI / 3;

static void add_box(const mm_bone_binding *binding, const mm_affine *bone, mm_vector *low,
                    mm_vector *high) {
    const mm_affine matrix = mm_affine_multiply(bone, &binding->inverse_bind);
    for (int i = 0; i < 8; i++) {
        const mm_vector corner =
            mm_affine_point(&matrix, (mm_vector){i & 1 ? binding->high[0] : binding->low[0],
                                                 i & 2 ? binding->high[1] : binding->low[1],
                                                 i & 4 ? binding->high[2] : binding->low[2]});
        *low = (mm_vector){fmin(low->x, corner.x), fmin(low->y, corner.y), fmin(low->z, corner.z)};
        *high =
            (mm_vector){fmax(high->x, corner.x), fmax(high->y, corner.y), fmax(high->z, corner.z)};
    }
}

mm_sole mm_find_sole(const mm_rig *rig, const mm_affine *rest, uint32_t foot, bool is_rigid) {
    const mm_bone *bones = rig->bones.items;
    const uint32_t end = is_rigid ? bones[foot].end : bones[foot].first + 1;
    mm_vector low = {INFINITY, INFINITY, INFINITY};
    mm_vector high = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < rig->bindings.count; i++) {
        const mm_bone_binding *binding = &rig->bindings.items[i];
        const uint32_t place = bones[binding->bone].first;
        if (place >= bones[foot].first && place < end && binding->low[0] <= binding->high[0]) {
            add_box(binding, &rest[binding->bone], &low, &high);
        }
    }
    mm_sole sole = {.exists = low.y <= high.y, .floor = low.y};
    for (int i = 0; sole.exists && i < 4; i++) {
        const mm_vector corner = {i & 1 ? high.x : low.x, low.y, i & 2 ? high.z : low.z};
        sole.corners[i] = mm_vector_subtract(corner, mm_affine_origin(&rest[foot]));
    }
    return sole;
}

static bool is_clear(const mm_sole *sole, mm_quaternion turn, double ankle_height) {
    bool clear = true;
    for (size_t i = 0; i < MM_COUNT_OF(sole->corners); i++) {
        const double height = ankle_height + mm_quaternion_apply(turn, sole->corners[i]).y;
        clear = clear && height >= sole->floor;
    }
    return clear;
}

mm_quaternion mm_level_foot(const mm_sole *sole, mm_quaternion turn, double ankle_height) {
    const mm_vector up = {0, 1, 0};
    const mm_vector own_up = mm_quaternion_apply(turn, up);
    mm_vector axis = mm_vector_cross(own_up, up);
    double too_little = 0;
    double enough = fmin(mm_atan2(mm_vector_length(axis), own_up.y), most_tipped);
    if (!sole->exists || is_clear(sole, turn, ankle_height) || !mm_vector_normalise(&axis)) {
        return turn;
    }
    for (int i = 0; i < HALVINGS; i++) {
        const double angle = (too_little + enough) / 2;
        const mm_quaternion tipped = mm_quaternion_multiply(mm_quaternion_about(axis, angle), turn);
        if (is_clear(sole, tipped, ankle_height)) {
            enough = angle;
        } else {
            too_little = angle;
        }
    }
    return mm_quaternion_multiply(mm_quaternion_about(axis, enough), turn);
}

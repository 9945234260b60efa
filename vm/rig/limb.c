/* Bringing a bone to a goal, in two steps. The joints between the limb's ends bend more or less,
 * each in the plane that it is bent in already, until the limb is as long as the goal is far. Then
 * the whole limb swings about its top. Both steps vary smoothly with the goal. */
#include "vm/maths/maths.h"
#include "vm/rig/pose.h"

#include <math.h>

enum {
    HALVINGS = 32
};

/* Joint 0 is the top, and segment I runs from joint I to the next. All is in the model's space. */
typedef struct limb {
    size_t count;
    uint32_t bones[MM_LONGEST_LIMB];
    mm_affine parents[MM_LONGEST_LIMB]; /* the matrix that each joint's bone turns in */
    mm_vector top;
    mm_vector segments[MM_LONGEST_LIMB];
    mm_vector axes[MM_LONGEST_LIMB]; /* about which each joint but the top is bent */
    double bends[MM_LONGEST_LIMB];   /* 0 where it is straight */
    double turns[MM_LONGEST_LIMB];   /* what is to be added to that */
} limb;

static double angle_between(mm_vector a, mm_vector b) {
    return mm_atan2(mm_vector_length(mm_vector_cross(a, b)), mm_vector_dot(a, b));
}

/* The axis that turns `from` towards `to`. If they are in line, one of the matrix's serves. */
static mm_vector axis_between(mm_vector from, mm_vector to, const mm_affine *matrix) {
    mm_vector axis = mm_vector_cross(from, to);
    const double least = 1e-6 * mm_vector_length(from) * mm_vector_length(to);
    if (mm_vector_length(axis) > least && mm_vector_normalise(&axis)) {
        return axis;
    }
    mm_vector_normalise(&from);
    const mm_vector x = mm_affine_unit_axis(matrix, 0);
    axis = fabs(mm_vector_dot(x, from)) < 0.8 ? x : mm_affine_unit_axis(matrix, 2);
    axis = mm_vector_subtract(axis, mm_vector_scale(from, mm_vector_dot(axis, from)));
    return mm_vector_normalise(&axis) ? axis : x;
}

static size_t measure_limb(const mm_pose *pose, uint32_t tip, limb *own) {
    size_t work = 0;
    uint32_t bone = tip;
    for (size_t i = own->count; i-- > 0;) {
        bone = own->bones[i] = pose->rig->bones.items[bone].parent;
    }
    mm_affine matrix = mm_pose_matrix(pose, pose->rig->bones.items[bone].parent, &work);
    for (size_t i = 0; i < own->count; i++) {
        const mm_transform local = mm_pose_transform(pose, own->bones[i]);
        const mm_affine moved = mm_transform_matrix(&local);
        const uint32_t next = i + 1 < own->count ? own->bones[i + 1] : tip;
        own->parents[i] = matrix;
        matrix = mm_affine_multiply(&matrix, &moved);
        own->segments[i] = mm_affine_direction(&matrix, mm_pose_transform(pose, next).translation);
        if (i == 0) {
            own->top = mm_affine_origin(&matrix);
        } else {
            own->axes[i] = axis_between(own->segments[i - 1], own->segments[i], &matrix);
            own->bends[i] = angle_between(own->segments[i - 1], own->segments[i]);
        }
    }
    return work;
}

/* From the top to the tip, after the turns. */
static mm_vector span(const limb *own) {
    mm_vector sum = own->segments[own->count - 1];
    for (size_t i = own->count - 1; i > 0; i--) {
        sum = mm_quaternion_apply(mm_quaternion_about(own->axes[i], own->turns[i]), sum);
        sum = mm_vector_add(own->segments[i - 1], sum);
    }
    return sum;
}

/* The law of cosines. */
static void bend_one_joint(limb *own, double distance) {
    const double upper = mm_vector_length(own->segments[0]);
    const double lower = mm_vector_length(own->segments[1]);
    const double cosine =
        (distance * distance - upper * upper - lower * lower) / (2 * upper * lower);
    own->turns[1] = upper * lower > 0 ? mm_acos(fmax(-1, fmin(cosine, 1))) - own->bends[1] : 0;
}

/* At a curl of -1 the limb is straight, at 0 as it was, and at 1 bent into a ring. */
static void curl(limb *own, double amount) {
    for (size_t i = 1; i < own->count; i++) {
        const double room = fmax(2 * MM_PI / (double)own->count - own->bends[i], 0);
        own->turns[i] = amount * (amount < 0 ? own->bends[i] : room);
    }
}

static void bend_all_joints(limb *own, double distance) {
    double low = mm_vector_length(span(own)) > distance ? 0 : -1;
    double high = low + 1;
    for (size_t i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        curl(own, middle);
        *(mm_vector_length(span(own)) > distance ? &low : &high) = middle;
    }
}

static void turn_bone(const mm_pose *pose, const limb *own, size_t joint, float weight,
                      float *rotations) {
    /* An axis goes into a matrix's space by its transpose, and a mirror reverses the turn. */
    const mm_affine *parent = &own->parents[joint];
    mm_vector axis = {mm_vector_dot(mm_affine_column(parent, 0), own->axes[joint]),
                      mm_vector_dot(mm_affine_column(parent, 1), own->axes[joint]),
                      mm_vector_dot(mm_affine_column(parent, 2), own->axes[joint])};
    if (!mm_vector_normalise(&axis)) {
        return;
    }
    const double angle = mm_affine_determinant(parent) < 0 ? -own->turns[joint] : own->turns[joint];
    const mm_quaternion turned = mm_quaternion_multiply(
        mm_quaternion_about(axis, angle), mm_pose_transform(pose, own->bones[joint]).rotation);
    const float goal[] = {(float)turned.axis.x, (float)turned.axis.y, (float)turned.axis.z,
                          (float)turned.w};
    mm_blend_rotation(rotations + 4 * (size_t)own->bones[joint], goal, weight);
}

size_t mm_reach_bone(const mm_pose *pose, uint32_t tip, size_t count, mm_vector goal, float weight,
                     float *rotations) {
    if (count == 0) {
        return 0;
    }
    limb own;
    own.count = count;
    memset(own.turns, 0, sizeof own.turns);
    const size_t work = measure_limb(pose, tip, &own);
    const mm_vector wanted = mm_vector_subtract(goal, own.top);
    if (count == 2) {
        bend_one_joint(&own, mm_vector_length(wanted));
    } else if (count > 2) {
        bend_all_joints(&own, mm_vector_length(wanted));
    }
    const mm_vector bent = span(&own);
    own.axes[0] = axis_between(bent, wanted, &own.parents[0]);
    own.turns[0] = angle_between(bent, wanted);
    for (size_t joint = 0; joint < count; joint++) {
        turn_bone(pose, &own, joint, weight, rotations);
    }
    return work + count * (count > 2 ? HALVINGS : 4);
}

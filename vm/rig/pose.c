#include "vm/rig/pose.h"

mm_affine mm_transform_matrix(const mm_transform *transform) {
    const mm_basis basis = mm_quaternion_basis(transform->rotation);
    mm_affine matrix;
    for (int axis = 0; axis < 3; axis++) {
        mm_affine_set_column(
            &matrix, axis,
            mm_vector_scale(basis.axes[axis], mm_vector_part(transform->scale, axis)));
    }
    mm_affine_set_column(&matrix, 3, transform->translation);
    return matrix;
}

mm_transform mm_transform_of(const mm_affine *matrix) {
    const mm_quaternion rotation = mm_affine_rotation(matrix);
    const mm_basis basis = mm_quaternion_basis(rotation);
    return (mm_transform){mm_affine_origin(matrix),
                          rotation,
                          {mm_vector_dot(mm_affine_column(matrix, 0), basis.axes[0]),
                           mm_vector_dot(mm_affine_column(matrix, 1), basis.axes[1]),
                           mm_vector_dot(mm_affine_column(matrix, 2), basis.axes[2])}};
}

mm_transform mm_pose_transform(const mm_pose *pose, uint32_t bone) {
    const float *t = pose->channels[MM_CHANNEL_TRANSLATION] + 3 * (size_t)bone;
    const float *r = pose->channels[MM_CHANNEL_ROTATION] + 4 * (size_t)bone;
    const float *s = pose->channels[MM_CHANNEL_SCALE] + 3 * (size_t)bone;
    return (mm_transform){{t[0], t[1], t[2]}, {{r[0], r[1], r[2]}, r[3]}, {s[0], s[1], s[2]}};
}

void mm_pose_set_transform(const mm_pose_edit *edit, uint32_t bone, const mm_transform *transform) {
    const mm_vector vectors[] = {transform->translation, transform->rotation.axis,
                                 transform->scale};
    for (mm_pose_channel channel = MM_CHANNEL_TRANSLATION; channel <= MM_CHANNEL_SCALE; channel++) {
        if (edit->channels[channel]) {
            const float numbers[] = {(float)vectors[channel].x, (float)vectors[channel].y,
                                     (float)vectors[channel].z, (float)transform->rotation.w};
            const size_t width = mm_channel_width(channel);
            memcpy(edit->channels[channel] + width * bone, numbers, width * sizeof *numbers);
        }
    }
}

/* As mm_transform_matrix(), in floats. */
static inline mm_affine local_matrix(const mm_pose *pose, size_t bone) {
    const float *t = pose->channels[MM_CHANNEL_TRANSLATION] + 3 * bone;
    const float *r = pose->channels[MM_CHANNEL_ROTATION] + 4 * bone;
    const float *s = pose->channels[MM_CHANNEL_SCALE] + 3 * bone;
    const float x = 2 * r[0];
    const float y = 2 * r[1];
    const float z = 2 * r[2];
    const float xx = x * r[0], yy = y * r[1], zz = z * r[2];
    const float xy = x * r[1], yz = y * r[2], zx = z * r[0];
    const float wx = x * r[3], wy = y * r[3], wz = z * r[3];
    return (mm_affine){{{(1 - yy - zz) * s[0], (xy - wz) * s[1], (zx + wy) * s[2], t[0]},
                        {(xy + wz) * s[0], (1 - zz - xx) * s[1], (yz - wx) * s[2], t[1]},
                        {(zx - wy) * s[0], (yz + wx) * s[1], (1 - xx - yy) * s[2], t[2]}}};
}

mm_affine mm_pose_matrix(const mm_pose *pose, uint32_t bone, size_t *depth) {
    mm_affine matrix = mm_affine_identity();
    for (; bone != MM_NO_INDEX; bone = pose->rig->bones.items[bone].parent, ++*depth) {
        const mm_affine local = local_matrix(pose, bone);
        mm_affine_product(&matrix, &local, &matrix);
    }
    return matrix;
}

void mm_pose_matrices(const mm_pose *pose, mm_affine *matrices) {
    const mm_rig *rig = pose->rig;
    for (size_t bone = 0; bone < rig->bones.count; bone++) {
        matrices[bone] = local_matrix(pose, bone);
    }
    for (size_t i = 0; i < rig->bones.count; i++) {
        const uint32_t bone = rig->order[i];
        const uint32_t parent = rig->bones.items[bone].parent;
        if (parent != MM_NO_INDEX) {
            mm_affine_product(&matrices[bone], &matrices[parent], &matrices[bone]);
        }
    }
}

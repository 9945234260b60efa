/* A BVH capture as a model's scene: a node for each joint, and one clip. */
#include "formats/import/bvh_capture.h"
#include "formats/import/models/model.h"
#include "vm/maths/maths.h"

static void read_key(const mm_bvh_capture *capture, const mm_bvh_joint *joint, size_t frame,
                     float position[3], float rotation[4]) {
    const double *row = mm_bvh_row(capture, frame);
    mm_quaternion turn = {.w = 1};
    for (size_t i = joint->first_channel; i < joint->first_channel + joint->channel_count; i++) {
        const int axis = capture->channels.items[i].axis;
        if (capture->channels.items[i].motion == MM_BVH_ROTATION) {
            const mm_vector about = {axis == 0, axis == 1, axis == 2};
            turn = mm_quaternion_multiply(turn, mm_quaternion_about(about, mm_radians(row[i])));
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        const size_t channel = joint->position[axis];
        position[axis] = (float)(channel != MM_BVH_NONE ? row[channel] : joint->offset[axis]);
        rotation[axis] = (float)mm_vector_part(turn.axis, axis);
    }
    rotation[3] = (float)turn.w;
}

static bool add_joint(mm_model *model, const mm_bvh_capture *capture, uint32_t index,
                      mm_attribute times) {
    const mm_bvh_joint *joint = &capture->joints.items[index];
    mm_model_node *node = &model->scene.nodes[index];
    *node = mm_model_plain_node();
    node->parent = joint->parent != MM_BVH_NONE ? (uint32_t)joint->parent : MM_NO_INDEX;
    node->transform.translation = (mm_vector){joint->offset[0], joint->offset[1], joint->offset[2]};
    if (joint->is_end) {
        return true;
    }
    node->name = mm_model_copy_text(model, (mm_span){joint->name, joint->name_size});
    float *positions = node->name ? mm_model_room(model, times.count, 7 * sizeof(float)) : NULL;
    if (!positions) {
        return false;
    }
    float *rotations = positions + 3 * (size_t)times.count;
    for (size_t frame = 0; frame < times.count; frame++) {
        read_key(capture, joint, frame, positions + 3 * frame, rotations + 4 * frame);
    }
    mm_model_clip *clip = model->scene.clips;
    clip->channels[clip->channel_count++] = (mm_clip_channel){
        index, MM_CHANNEL_TRANSLATION, MM_INTERPOLATE_LINEAR, times, {positions, times.count, 3}};
    clip->channels[clip->channel_count++] = (mm_clip_channel){
        index, MM_CHANNEL_ROTATION, MM_INTERPOLATE_LINEAR, times, {rotations, times.count, 4}};
    return true;
}

static bool add_capture(mm_model *model, const mm_bvh_capture *capture) {
    mm_model_scene *scene = &model->scene;
    const size_t count = capture->joints.count;
    float *times = mm_model_room(model, capture->frame_count, sizeof *times);
    if (!times || !(scene->nodes = mm_model_room(model, count, sizeof *scene->nodes)) ||
        !(scene->clips = mm_model_room(model, 1, sizeof *scene->clips)) ||
        !(scene->clips->channels = mm_model_room(model, count, 2 * sizeof(mm_clip_channel)))) {
        return false;
    }
    scene->node_count = count;
    scene->clip_count = 1;
    scene->clips->name = "";
    for (size_t frame = 0; frame < capture->frame_count; frame++) {
        times[frame] = (float)((double)frame * capture->frame_time);
    }
    bool added = true;
    for (uint32_t i = 0; added && i < count; i++) {
        added =
            add_joint(model, capture, i, (mm_attribute){times, (uint32_t)capture->frame_count, 1});
    }
    return added;
}

bool mm_read_capture(mm_model *model) {
    mm_bvh_capture capture = {0};
    mm_report faults = {0};
    bool read = mm_asset_decode_text(&model->asset, "a BVH file", &model->bytes);
    if (read && !mm_bvh_read(mm_buffer_text(&model->bytes), model->bytes.size, model->asset.path,
                             &capture, &faults)) {
        mm_span text = mm_span_of(&faults.text);
        const mm_span first = mm_span_take_line(&text);
        read = faults.text.failed ? mm_asset_no_memory(&model->asset)
                                  : mm_asset_fail(&model->asset, "%.*s", (int)first.size, first.at);
    }
    read = read && add_capture(model, &capture);
    mm_buffer_free(&faults.text);
    free(capture.joints.items);
    free(capture.channels.items);
    free(capture.values.items);
    return read;
}

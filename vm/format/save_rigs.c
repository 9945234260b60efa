#include "vm/format/writer.h"

static void put_affine(mm_byte_writer *to, const mm_affine *matrix) {
    for (size_t row = 0; row < 3; row++) {
        mm_put_floats(to, matrix->row[row], 4);
    }
}

static void put_bones(mm_byte_writer *to, const mm_rig *rig) {
    mm_put_u32(to, rig->bones.count);
    for (size_t i = 0; i < rig->bones.count; i++) {
        mm_put_text(to, rig->bones.items[i].name);
        mm_put_u32(to, rig->bones.items[i].parent);
        mm_put_whole(to, rig->bones.items[i].is_joint, 1);
    }
}

static void put_morphs(mm_byte_writer *to, const mm_rig *rig) {
    mm_put_u32(to, rig->morphs.count);
    for (size_t i = 0; i < rig->morphs.count; i++) {
        const mm_morph *morph = &rig->morphs.items[i];
        mm_put_text(to, morph->name);
        mm_put_u32(to, morph->bone);
        mm_put_u32(to, morph->delta_count);
        for (size_t n = 0; n < morph->delta_count; n++) {
            mm_put_u32(to, morph->deltas[n].vertex);
            mm_put_floats(to, morph->deltas[n].position, 3);
            mm_put_floats(to, morph->deltas[n].normal, 3);
        }
    }
}

static void put_skin(mm_byte_writer *to, const mm_rig *rig) {
    mm_put_u32(to, rig->bindings.count);
    for (size_t i = 0; i < rig->bindings.count; i++) {
        mm_put_u32(to, rig->bindings.items[i].bone);
        put_affine(to, &rig->bindings.items[i].inverse_bind);
    }
    mm_put_u32(to, rig->vertices.count);
    for (size_t i = 0; i < rig->vertices.count; i++) {
        const mm_rig_vertex *vertex = &rig->vertices.items[i];
        mm_put_floats(to, vertex->position, 3);
        mm_put_floats(to, vertex->normal, 3);
        for (size_t n = 0; n < MM_BONES_PER_VERTEX; n++) {
            mm_put_whole(to, vertex->bindings[n], 2);
        }
        mm_put_floats(to, vertex->weights, MM_BONES_PER_VERTEX);
    }
}

static void put_clip(mm_byte_writer *to, const mm_rig_clip *clip) {
    mm_put_text(to, clip->name);
    mm_put_u32(to, clip->track_count);
    for (size_t i = 0; i < clip->track_count; i++) {
        const mm_clip_track *track = &clip->tracks[i];
        mm_put_whole(to, track->channel, 1);
        mm_put_whole(to, track->interpolation, 1);
        mm_put_u32_list(to, track->targets, track->target_count);
        mm_put_u32(to, track->key_count);
        mm_put_floats(to, track->times, track->key_count);
        mm_put_floats(to, track->values, (size_t)mm_track_value_count(track));
    }
}

void mm_put_rig(mm_byte_writer *to, const mm_mesh *mesh) {
    const mm_rig *rig = mesh->rig;
    mm_put_whole(to, rig != NULL, 1);
    if (!rig) {
        return;
    }
    put_bones(to, rig);
    put_morphs(to, rig);
    for (mm_pose_channel channel = MM_CHANNEL_TRANSLATION; channel < MM_CHANNEL_COUNT; channel++) {
        mm_put_floats(to, rig->rest.channels[channel], mm_pose_size(rig, channel));
    }
    put_skin(to, rig);
    mm_put_u32(to, rig->clips.count);
    for (size_t i = 0; i < rig->clips.count; i++) {
        put_clip(to, &rig->clips.items[i]);
    }
}

#include "vm/format/reader.h"

/* Room in the rig's arena, if the file holds that many items and the limit allows them. */
static void *room_for(mm_byte_reader *reader, mm_rig *rig, uint64_t count, size_t item_size) {
    if (!mm_byte_reader_holds(reader, count, item_size) ||
        !mm_byte_reader_spend(reader, count * item_size)) {
        return NULL;
    }
    void *room = mm_arena_zeroed(&rig->arena, (size_t)count, item_size);
    mm_byte_reader_allocated(reader, room);
    return room;
}

static const float *read_floats(mm_byte_reader *reader, mm_rig *rig, uint64_t count) {
    float *values = room_for(reader, rig, count, sizeof *values);
    mm_read_floats(reader, values, values ? (size_t)count : 0);
    return values;
}

static void read_bones(mm_byte_reader *reader, mm_rig *rig) {
    mm_read_asset_array(reader, &rig->bones, 9);
    for (size_t i = 0; i < rig->bones.count; i++) {
        rig->bones.items[i].name = mm_read_text(reader);
        rig->bones.items[i].parent = mm_read_u32(reader);
        rig->bones.items[i].is_joint = mm_read_whole(reader, 1) != 0;
    }
}

static void read_morph(mm_byte_reader *reader, mm_rig *rig, mm_morph *morph) {
    morph->name = mm_read_text(reader);
    morph->bone = mm_read_u32(reader);
    morph->delta_count = mm_read_u32(reader);
    mm_morph_delta *deltas = room_for(reader, rig, morph->delta_count, sizeof *deltas);
    for (size_t i = 0; deltas && i < morph->delta_count; i++) {
        deltas[i].vertex = mm_read_u32(reader);
        mm_read_floats(reader, deltas[i].position, 3);
        mm_read_floats(reader, deltas[i].normal, 3);
    }
    morph->deltas = deltas;
}

static void read_skin(mm_byte_reader *reader, mm_rig *rig) {
    mm_read_asset_array(reader, &rig->bindings, 52);
    for (size_t i = 0; i < rig->bindings.count; i++) {
        rig->bindings.items[i].bone = mm_read_u32(reader);
        for (size_t row = 0; row < 3; row++) {
            mm_read_floats(reader, rig->bindings.items[i].inverse_bind.row[row], 4);
        }
    }
    mm_read_asset_array(reader, &rig->vertices, 48);
    for (size_t i = 0; i < rig->vertices.count; i++) {
        mm_rig_vertex *vertex = &rig->vertices.items[i];
        mm_read_floats(reader, vertex->position, 3);
        mm_read_floats(reader, vertex->normal, 3);
        for (size_t n = 0; n < MM_BONES_PER_VERTEX; n++) {
            vertex->bindings[n] = (uint16_t)mm_read_whole(reader, 2);
        }
        mm_read_floats(reader, vertex->weights, MM_BONES_PER_VERTEX);
    }
}

static void read_track(mm_byte_reader *reader, mm_rig *rig, mm_clip_track *track) {
    track->channel = (mm_pose_channel)mm_read_whole(reader, 1);
    track->interpolation = (mm_interpolation)mm_read_whole(reader, 1);
    track->target_count = mm_read_u32(reader);
    uint32_t *targets = room_for(reader, rig, track->target_count, sizeof *targets);
    for (size_t i = 0; targets && i < track->target_count; i++) {
        targets[i] = mm_read_u32(reader);
    }
    track->targets = targets;
    track->key_count = mm_read_u32(reader);
    track->times = read_floats(reader, rig, track->key_count);
    /* This first, so that the count of values cannot overflow. */
    if (mm_byte_reader_holds(reader, (uint64_t)track->key_count * track->target_count, 4)) {
        track->values = read_floats(reader, rig, mm_track_value_count(track));
    }
}

static void read_clip(mm_byte_reader *reader, mm_rig *rig, mm_rig_clip *clip) {
    clip->name = mm_read_text(reader);
    const size_t count = mm_read_count(reader, 22);
    mm_clip_track *tracks = mm_byte_reader_spend(reader, (uint64_t)count * sizeof *tracks)
                                ? mm_arena_zeroed(&rig->arena, count, sizeof *tracks)
                                : NULL;
    for (size_t i = 0; mm_byte_reader_allocated(reader, tracks) && tracks && i < count; i++) {
        read_track(reader, rig, &tracks[i]);
    }
    clip->tracks = tracks;
    clip->track_count = count;
}

static void read_rig(mm_byte_reader *reader, mm_rig *rig) {
    read_bones(reader, rig);
    mm_read_asset_array(reader, &rig->morphs, 12);
    for (size_t i = 0; i < rig->morphs.count; i++) {
        read_morph(reader, rig, &rig->morphs.items[i]);
    }
    for (mm_pose_channel channel = MM_CHANNEL_TRANSLATION; channel < MM_CHANNEL_COUNT; channel++) {
        rig->rest.channels[channel] = read_floats(reader, rig, mm_pose_size(rig, channel));
    }
    read_skin(reader, rig);
    mm_read_asset_array(reader, &rig->clips, 8);
    for (size_t i = 0; i < rig->clips.count; i++) {
        read_clip(reader, rig, &rig->clips.items[i]);
    }
}

void mm_read_rigs(mm_byte_reader *reader) {
    for (size_t i = 0; i < reader->program->meshes.count; i++) {
        mm_mesh *mesh = &reader->program->meshes.items[i];
        if (mm_read_whole(reader, 1) != 0 && mm_byte_reader_spend(reader, MM_RIG_OVERHEAD)) {
            mesh->rig = mm_rig_new();
            if (mm_byte_reader_allocated(reader, mesh->rig) && mesh->rig) {
                read_rig(reader, mesh->rig);
            }
        }
    }
}

#include "vm/verifier/rigs.h"

#include <math.h>

static bool has_sound_bones(const mm_rig *rig) {
    bool sound = true;
    for (size_t i = 0; i < rig->bones.count; i++) {
        const uint32_t parent = rig->bones.items[i].parent;
        sound = sound && (parent == MM_NO_INDEX || parent < rig->bones.count);
    }
    for (mm_pose_channel channel = MM_CHANNEL_TRANSLATION; channel < MM_CHANNEL_COUNT; channel++) {
        sound = sound && mm_are_finite(rig->rest.channels[channel], mm_pose_size(rig, channel));
    }
    return sound;
}

static bool is_sound_morph(const mm_rig *rig, const mm_morph *morph) {
    for (size_t i = 0; i < morph->delta_count; i++) {
        const mm_morph_delta *delta = &morph->deltas[i];
        if (delta->vertex >= rig->vertices.count || (i > 0 && delta->vertex <= delta[-1].vertex) ||
            !mm_are_finite(delta->position, 3) || !mm_are_finite(delta->normal, 3)) {
            return false;
        }
    }
    return morph->bone < rig->bones.count;
}

static bool is_sound_vertex(const mm_rig *rig, const mm_rig_vertex *vertex) {
    float total = 0;
    for (size_t i = 0; i < MM_BONES_PER_VERTEX; i++) {
        if (vertex->bindings[i] >= rig->bindings.count || !(vertex->weights[i] >= 0)) {
            return false;
        }
        total += vertex->weights[i];
    }
    return fabsf(total - 1) < 1e-5F && mm_are_finite(vertex->position, 3) &&
           mm_are_finite(vertex->normal, 3);
}

static bool has_sound_skin(const mm_mesh *mesh) {
    const mm_rig *rig = mesh->rig;
    bool sound = rig->bindings.count <= MM_MOST_BINDINGS &&
                 (rig->vertices.count == 0 || rig->vertices.count == mesh->vertices.count);
    for (size_t i = 0; sound && i < rig->bindings.count; i++) {
        const mm_bone_binding *binding = &rig->bindings.items[i];
        sound = binding->bone < rig->bones.count && mm_affine_is_finite(&binding->inverse_bind);
    }
    for (size_t i = 0; sound && i < rig->vertices.count; i++) {
        sound = is_sound_vertex(rig, &rig->vertices.items[i]);
    }
    for (size_t i = 0; sound && i < rig->morphs.count; i++) {
        sound = is_sound_morph(rig, &rig->morphs.items[i]);
    }
    return sound;
}

static bool is_sound_track(const mm_rig *rig, const mm_clip_track *track) {
    bool sound = track->channel < MM_CHANNEL_COUNT &&
                 track->interpolation <= MM_INTERPOLATE_CUBIC && track->key_count > 0 &&
                 track->target_count > 0 && mm_are_finite(track->times, track->key_count) &&
                 mm_are_finite(track->values, (size_t)mm_track_value_count(track));
    for (size_t i = 0; sound && i < track->key_count; i++) {
        sound = track->times[i] >= (i > 0 ? track->times[i - 1] : 0);
    }
    for (size_t i = 0; sound && i < track->target_count; i++) {
        sound = track->targets[i] < mm_rig_target_count(rig, track->channel);
    }
    return sound;
}

static bool has_sound_clips(const mm_rig *rig) {
    for (size_t i = 0; i < rig->clips.count; i++) {
        for (size_t n = 0; n < rig->clips.items[i].track_count; n++) {
            if (!is_sound_track(rig, &rig->clips.items[i].tracks[n])) {
                return false;
            }
        }
    }
    return true;
}

bool mm_verify_rig(const mm_verifier *verifier, size_t index) {
    const mm_mesh *mesh = &verifier->program->meshes.items[index];
    if (mesh->terrain.cells > 0 || !has_sound_bones(mesh->rig) || !has_sound_skin(mesh) ||
        !has_sound_clips(mesh->rig)) {
        return mm_refuse(verifier, "mesh %zu has an unsound bone, skin, morph target or clip",
                         index);
    }
    const mm_rig_state state = mm_rig_prepare(mesh->rig);
    return state == MM_RIG_READY ||
           (state == MM_RIG_HAS_CYCLE
                ? mm_refuse(verifier, "the bones of mesh %zu form a cycle", index)
                : mm_report_no_memory(verifier->report));
}

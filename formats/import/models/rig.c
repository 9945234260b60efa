#include "formats/import/models/rig.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static bool spend(const mm_asset *asset, uint64_t count, size_t item_size) {
    mm_asset_budget *budget = asset->importer->budget;
    return (count <= mm_asset_budget_left(budget) / item_size &&
            mm_asset_budget_take(budget, count * item_size)) ||
           mm_asset_pass_limit(asset, MM_LIMIT_ASSETS);
}

void *mm_rig_room(const mm_asset *asset, mm_rig *rig, uint64_t count, size_t item_size) {
    if (!spend(asset, count, item_size)) {
        return NULL;
    }
    void *room = count <= SIZE_MAX ? mm_arena_zeroed(&rig->arena, (size_t)count, item_size) : NULL;
    if (!room) {
        mm_asset_no_memory(asset);
    }
    return room;
}

const char *mm_rig_name(const mm_asset *asset, mm_rig *rig, const char *name, const char *noun,
                        size_t number) {
    char made[48];
    if (*name == '\0') {
        snprintf(made, sizeof made, "%s %zu", noun, number);
        name = made;
    }
    char *copy = mm_rig_room(asset, rig, strlen(name) + 1, 1);
    return copy ? memcpy(copy, name, strlen(name) + 1) : NULL;
}

static bool is_identity(const mm_affine *matrix) {
    for (size_t i = 0; i < 12; i++) {
        if (matrix->row[i / 4][i % 4] != (i / 4 == i % 4 ? 1.0F : 0.0F)) {
            return false;
        }
    }
    return true;
}

static bool add_bones(mm_model *model, mm_rig *rig) {
    const mm_model_scene *scene = &model->scene;
    const mm_asset *asset = &model->asset;
    mm_pose_edit rest = {{NULL}};
    for (mm_pose_channel channel = MM_CHANNEL_TRANSLATION; channel <= MM_CHANNEL_SCALE; channel++) {
        rig->rest.channels[channel] = rest.channels[channel] =
            mm_rig_room(asset, rig, scene->node_count, mm_channel_width(channel) * sizeof(float));
        if (!rest.channels[channel]) {
            return false;
        }
    }
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const mm_model_node *node = &scene->nodes[i];
        const mm_bone bone = {.name = mm_rig_name(asset, rig, node->name, "node", i),
                              .parent = node->parent};
        if (!bone.name || !spend(asset, 1, sizeof bone) ||
            !(mm_array_push(&rig->bones, bone) || mm_asset_no_memory(asset))) {
            return false;
        }
        if (!mm_affine_is_finite(&node->matrix)) {
            return mm_asset_fail(asset, "the matrix of node %u is not finite", (unsigned)i);
        }
        const mm_transform transform =
            is_identity(&node->matrix) ? node->transform : mm_transform_of(&node->matrix);
        mm_pose_set_transform(&rest, i, &transform);
    }
    for (size_t i = 0; i < scene->skin_count; i++) {
        for (size_t n = 0; n < scene->skins[i].count; n++) {
            rig->bones.items[scene->skins[i].joints[n]].is_joint = true;
        }
    }
    return true;
}

/* A node's primitives share their targets, and each node has its own weights for them. */
static bool add_morphs(mm_model *model, mm_rig *rig, uint32_t *first_morphs) {
    const mm_model_scene *scene = &model->scene;
    const mm_asset *asset = &model->asset;
    for (uint32_t i = 0; i < scene->node_count; i++) {
        first_morphs[i] = (uint32_t)rig->morphs.count;
        for (size_t n = 0; scene->nodes[i].is_shown && n < scene->nodes[i].primitive_count; n++) {
            const mm_model_primitive *primitive = &scene->nodes[i].primitives[n];
            for (size_t target = rig->morphs.count - first_morphs[i];
                 target < primitive->target_count; target++) {
                const mm_morph morph = {
                    .name =
                        mm_rig_name(asset, rig, primitive->targets[target].name, "target", target),
                    .bone = i};
                if (!morph.name || !spend(asset, 1, sizeof morph) ||
                    !(mm_array_push(&rig->morphs, morph) || mm_asset_no_memory(asset))) {
                    return false;
                }
            }
        }
    }
    first_morphs[scene->node_count] = (uint32_t)rig->morphs.count;
    float *weights = mm_rig_room(asset, rig, rig->morphs.count, sizeof *weights);
    for (size_t i = 0; weights && i < rig->morphs.count; i++) {
        const uint32_t bone = rig->morphs.items[i].bone;
        const size_t target = i - first_morphs[bone];
        const mm_model_node *node = &scene->nodes[bone];
        const double weight = target < node->morph_weight_count ? node->morph_weights[target] : 0;
        weights[i] = fabs(weight) <= FLT_MAX ? (float)weight : 0;
    }
    rig->rest.channels[MM_CHANNEL_WEIGHT] = weights;
    return weights != NULL;
}

mm_rig *mm_model_make_rig(mm_model *model, const mm_mesh *mesh) {
    mm_rig *rig = mm_rig_new();
    uint32_t *first_morphs = NULL;
    const bool made =
        (rig || mm_asset_no_memory(&model->asset)) && rig &&
        (first_morphs = mm_model_room(model, model->scene.node_count + 1, sizeof *first_morphs)) !=
            NULL &&
        add_bones(model, rig) && add_morphs(model, rig, first_morphs) &&
        mm_rig_add_clips(model, rig, first_morphs) &&
        (mesh->sources.count == 0 || mm_rig_add_skin(model, rig, first_morphs, mesh)) &&
        (mm_rig_prepare(rig) == MM_RIG_READY || mm_asset_no_memory(&model->asset));
    if (!made) {
        mm_rig_free(rig);
        return NULL;
    }
    return rig;
}

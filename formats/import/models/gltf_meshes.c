/* A glTF's meshes, as the model's primitives. */
#include "formats/import/models/gltf.h"

#include <stdio.h>

/* A list of attributes, and how many vertices each must have. */
typedef struct attribute_list {
    mm_gltf_reader *gltf;
    mm_gltf_attributes named;
    uint32_t count;
} attribute_list;

static bool read_named(const attribute_list *list, const char *name, uint32_t narrowest,
                       uint32_t widest, mm_attribute *attribute) {
    const uint32_t accessor = mm_gltf_find_attribute(list->named, name);
    return mm_gltf_read_floats(list->gltf, accessor, narrowest, widest, attribute) &&
           (!attribute->values || attribute->count >= list->count ||
            mm_asset_fail(&list->gltf->model->asset,
                          "the file is damaged: accessor %u has %s for only %u of %u vertices",
                          (unsigned)accessor, name, (unsigned)attribute->count,
                          (unsigned)list->count));
}

/* Such as TEXCOORD_0, TEXCOORD_1 and so on. */
static bool read_sets(const attribute_list *list, const char *stem, uint32_t width,
                      mm_attribute *sets, unsigned most) {
    char name[32];
    for (unsigned set = 0; set < most; set++) {
        snprintf(name, sizeof name, "%s_%u", stem, set);
        if (!read_named(list, name, width, 4, &sets[set])) {
            return false;
        }
    }
    snprintf(name, sizeof name, "%s_%u", stem, most);
    return mm_gltf_find_attribute(list->named, name) == MM_GLTF_NONE ||
           mm_model_omit(list->gltf->model, "its attribute %s", name);
}

static bool read_attributes(mm_gltf_reader *gltf, mm_gltf_attributes named,
                            mm_model_primitive *primitive) {
    attribute_list list = {gltf, named, 0};
    if (!read_named(&list, "POSITION", 3, 3, &primitive->positions)) {
        return false;
    }
    list.count = primitive->positions.count;
    return read_named(&list, "NORMAL", 3, 3, &primitive->normals) &&
           read_named(&list, "TANGENT", 4, 4, &primitive->tangents) &&
           read_sets(&list, "COLOR", 3, &primitive->colors, 1) &&
           read_sets(&list, "TEXCOORD", 2, primitive->uvs, MM_MOST_UV_SETS) &&
           read_sets(&list, "JOINTS", 4, primitive->joints, MM_MOST_JOINT_SETS) &&
           read_sets(&list, "WEIGHTS", 4, primitive->weights, MM_MOST_JOINT_SETS);
}

static bool read_targets(mm_gltf_reader *gltf, const mm_gltf_primitive *from, mm_gltf_texts names,
                         mm_model_primitive *primitive) {
    primitive->targets = mm_model_room(gltf->model, from->targets.count, sizeof(mm_morph_target));
    primitive->target_count = from->targets.count;
    for (size_t i = 0; primitive->targets && i < from->targets.count; i++) {
        const attribute_list list = {gltf, from->targets.items[i], primitive->positions.count};
        mm_morph_target *target = &primitive->targets[i];
        target->name =
            mm_model_copy_text(gltf->model, mm_span_of_text(i < names.count ? names.items[i] : ""));
        if (!target->name || !read_named(&list, "POSITION", 3, 3, &target->positions) ||
            !read_named(&list, "NORMAL", 3, 3, &target->normals) ||
            !read_named(&list, "TANGENT", 3, 4, &target->tangents)) {
            return false;
        }
    }
    return primitive->targets != NULL;
}

static bool read_primitive(mm_gltf_reader *gltf, const mm_gltf_primitive *from,
                           mm_gltf_texts target_names, mm_model_primitive *primitive) {
    if (mm_gltf_find_attribute(from->attributes, "POSITION") == MM_GLTF_NONE) {
        return mm_model_omit(gltf->model, "a primitive that has no positions");
    }
    if (from->mode < MM_POINT_LIST || from->mode > MM_TRIANGLE_FAN) {
        return mm_asset_fail(&gltf->model->asset,
                             "the file is damaged: there is no primitive mode %d", from->mode);
    }
    primitive->topology = (mm_topology)from->mode;
    if (from->material != MM_GLTF_NONE) {
        if (!mm_gltf_has(gltf, "material", from->material, gltf->document->materials.count)) {
            return false;
        }
        primitive->material = from->material + 1;
    }
    const bool has_indices =
        from->draco_view != MM_GLTF_NONE
            ? mm_gltf_read_draco(gltf, from, primitive)
            : from->indices == MM_GLTF_NONE || mm_gltf_read_indices(gltf, from->indices, primitive);
    return has_indices && read_attributes(gltf, from->attributes, primitive) &&
           read_targets(gltf, from, target_names, primitive);
}

const mm_model_primitive *mm_gltf_read_mesh(mm_gltf_reader *gltf, const mm_gltf_mesh *mesh) {
    mm_model_primitive *primitives =
        mm_model_room(gltf->model, mesh->primitives.count, sizeof *primitives);
    for (size_t i = 0; primitives && i < mesh->primitives.count; i++) {
        if (!read_primitive(gltf, &mesh->primitives.items[i], mesh->target_names, &primitives[i])) {
            return NULL;
        }
    }
    return primitives;
}

/* A `clip` declaration: motion from another file, fitted to a mesh. */
#include "formats/import/models/retarget.h"
#include "formats/import/models/rig.h"

#include "vm/base/number.h"

#include <math.h>

enum {
    MOST_LISTED = 20
};

static bool fail_for_clip(const mm_asset *asset, const mm_rig *rig, const char *wanted) {
    mm_buffer names = {0};
    for (size_t i = 0; i < rig->clips.count && i < MOST_LISTED; i++) {
        const char *name = rig->clips.items[i].name;
        mm_buffer_printf(&names, "%s\"%.*s\"", i > 0 ? ", " : "",
                         mm_span_shown_size(mm_span_of_text(name)), name);
    }
    mm_buffer_append_text(&names, rig->clips.count > MOST_LISTED ? " and more" : "");
    if (rig->clips.count == 0) {
        mm_asset_fail(asset, "it has no clips");
    } else {
        mm_asset_fail(asset, "it has no clip \"%s\"; it has %s", wanted, mm_buffer_text(&names));
    }
    mm_buffer_free(&names);
    return false;
}

/* By its name or number; or with neither, the first. */
static const mm_rig_clip *choose_clip(const mm_asset *asset, const mm_rig *rig, const char *name) {
    const char *wanted = name ? name : "0";
    const size_t size = strlen(wanted);
    double number = name ? mm_names_find(&rig->numbers[MM_RIG_CLIP], name, size) : 0;
    if (number == MM_NO_INDEX && mm_number_parse(wanted, size, &number) < size) {
        number = -1;
    }
    if (number >= 0 && number < (double)rig->clips.count && number == floor(number)) {
        return &rig->clips.items[(size_t)number];
    }
    fail_for_clip(asset, rig, wanted);
    return NULL;
}

static bool fit(mm_model *model, const mm_rig *from, const mm_clip_request *request, mm_rig *to) {
    const mm_asset *asset = &model->asset;
    mm_retargeting job = {.from = from,
                          .clip = choose_clip(asset, from, request->clip),
                          .is_capture = mm_span_ends_with(mm_span_of_text(asset->path), ".bvh"),
                          .to = to};
    mm_rig_clip fitted = {0};
    if (!job.clip ||
        !(job.matches = mm_match_bones(model, from, to, request->pairs, request->pair_count)) ||
        !(fitted.name = mm_rig_name(asset, to, request->name, "clip", to->clips.count)) ||
        !mm_retarget(model, &job, &fitted)) {
        return false;
    }
    if (job.clip->channels & 1U << MM_CHANNEL_WEIGHT) {
        mm_asset_warn(asset, "the clip of '%s' also moves morph targets, which are not fitted",
                      asset->path);
    }
    return (mm_array_push(&to->clips, fitted) && mm_rig_prepare(to) == MM_RIG_READY) ||
           mm_asset_no_memory(asset);
}

/* The rig is not kept in the program, so it takes nothing from the budget. `model` needs
 * mm_model_free() either way. */
static mm_rig *read_motion(const mm_importer *importer, const char *path, mm_location where,
                           mm_model *model) {
    *model = (mm_model){.wants_only_motion = true};
    const uint64_t used = importer->budget->used;
    mm_rig *rig =
        mm_model_read(model, (mm_asset){.importer = importer, .path = path, .where = where})
            ? mm_model_make_rig(model, &(mm_mesh){0})
            : NULL;
    importer->budget->used = used;
    return rig;
}

mm_rig *mm_import_rig(const mm_importer *importer, const char *path, mm_location where) {
    mm_model model;
    mm_rig *rig = read_motion(importer, path, where, &model);
    mm_model_free(&model);
    return rig;
}

bool mm_import_clip(const mm_importer *importer, const char *path, mm_location where,
                    const mm_clip_request *request, mm_rig *rig) {
    mm_importer strict = *importer;
    strict.poses_meshes = true;
    mm_model model;
    mm_rig *from = read_motion(&strict, path, where, &model);
    const bool done = from && fit(&model, from, request, rig);
    mm_rig_free(from);
    mm_model_free(&model);
    return done;
}

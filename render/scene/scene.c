#include "render/scene/scene.h"

mm_scene *mm_scene_new(const mm_program *program) {
    mm_scene *scene = calloc(1, sizeof *scene);
    mm_shape *shape = mm_shape_new(program);
    if (!scene || !shape) {
        free(scene);
        mm_shape_free(shape);
        return NULL;
    }
    scene->program = program;
    scene->shape = shape;
    return scene;
}

void mm_scene_free(mm_scene *scene) {
    if (!scene) {
        return;
    }
    for (size_t i = 0; i < MM_MOST_SHADOW_MAPS; i++) {
        free(scene->casters[i].items);
    }
    free(scene->strokes.list.items);
    mm_draw_list_free(&scene->draw_list);
    mm_shape_free(scene->shape);
    free(scene);
}

/* Gives a batch its place in the one buffer that all passes read, unless it has one. */
static size_t give_offset(mm_scene *scene, mm_instance_batch *batch) {
    if (batch->offset == SIZE_MAX) {
        batch->offset = scene->instance_bytes;
        scene->instance_bytes += batch->count * batch->stride;
    }
    return batch->offset;
}

static void give_offsets_to_seen(mm_scene *scene, mm_batch_list *batches) {
    for (size_t i = 0; i < batches->count; i++) {
        if (!(batches->items[i].variant & MM_VARIANT_UNSEEN)) {
            give_offset(scene, &batches->items[i]);
        }
    }
}

static bool choose_casters(mm_scene *scene, unsigned map) {
    mm_draw_list *list = &scene->draw_list;
    mm_batch_list *chosen = &scene->casters[map];
    const bool is_cascade = map < scene->shadows.count;
    const bool is_spot = map == scene->shadows.count && scene->has_spot_shadow;
    const mm_casters *casters = is_cascade ? &scene->shadows.casters : &scene->spot_shadow.casters;
    const mm_cascade *square =
        is_cascade ? &scene->shadows.cascades[map] : &scene->spot_shadow.square;
    chosen->count = 0;
    for (size_t i = 0; (is_cascade || is_spot) && i < list->solids.count; i++) {
        mm_instance_batch *batch = &list->solids.items[i];
        const size_t before = chosen->count;
        if (!mm_casters_choose(casters, list, batch, square, chosen)) {
            return false;
        }
        if (chosen->count > before) {
            mm_instance_batch *added = &chosen->items[before];
            added->offset = give_offset(scene, added->first ? added : batch);
        }
    }
    return true;
}

bool mm_scene_prepare(mm_scene *scene, const mm_frame *frame, const mm_render_options *options,
                      const mm_quality_level *quality) {
    mm_draw_list *list = &scene->draw_list;
    scene->quality = *quality;
    scene->width = (int)ceil(options->width * quality->resolution);
    scene->height = (int)ceil(options->height * quality->resolution);
    scene->eye = mm_eye_of(options, scene->height);
    if (!mm_draw_list_set(list, scene->shape, frame, options, &scene->eye, quality->detail) ||
        !mm_strokes_set(&scene->strokes, frame, options, &scene->eye)) {
        return false;
    }
    scene->clip = mm_clip_fit(&list->extent, &scene->eye, &scene->strokes);
    mm_spot_light spot;
    scene->light_count = mm_lighting_of(frame, scene->eye.position, &scene->lighting, &spot);
    scene->has_spot_shadow =
        spot.range > 0 && quality->shadows.cascades > 0 && list->shapes_seen > 0;
    if (scene->has_spot_shadow) {
        scene->spot_shadow = mm_spot_shadow_fit(&spot, &list->extent);
    }
    scene->shadows = mm_shadows_fit(list, &scene->eye, &scene->lighting, quality->shadows);

    scene->instance_bytes = 0;
    give_offsets_to_seen(scene, &list->solids);
    give_offsets_to_seen(scene, &list->see_through.batches);
    bool ok = true;
    for (unsigned map = 0; ok && map < MM_MOST_SHADOW_MAPS; map++) {
        ok = choose_casters(scene, map);
    }
    return ok;
}

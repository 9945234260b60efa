/* A frame made ready for OpenGL: everything that is worked out before the first call to it. Nothing
 * in this folder calls OpenGL, so this needs no context. */
#ifndef MM_RENDER_SCENE_SCENE_H
#define MM_RENDER_SCENE_SCENE_H

#include "render/scene/clip.h"
#include "render/scene/quality.h"
#include "render/scene/spot_shadow.h"

/* It keeps its memory from one frame to the next. */
typedef struct mm_scene {
    const mm_program *program;
    mm_shape *shape;

    mm_quality_level quality;
    int width; /* in pixels, at that quality's resolution */
    int height;
    mm_eye eye;
    mm_clip clip;
    mm_lighting lighting;
    unsigned light_count;
    mm_shadows shadows;
    bool has_spot_shadow;
    mm_spot_shadow spot_shadow;
    mm_strokes strokes;

    mm_draw_list draw_list;
    mm_batch_list casters[MM_MOST_SHADOW_MAPS]; /* for each cascade, and then for the spot light */
    size_t instance_bytes;                      /* of all the batches that have an offset */
} mm_scene;

/* For the frames of `program`, which must outlive its use, or of a machine if that is NULL. NULL
 * when memory runs out. */
mm_scene *mm_scene_new(const mm_program *program);
void mm_scene_free(mm_scene *scene);

/* False when memory runs out. */
bool mm_scene_prepare(mm_scene *scene, const mm_frame *frame, const mm_render_options *options,
                      const mm_quality_level *quality);

#endif

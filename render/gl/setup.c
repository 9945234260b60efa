/* What comes before a picture's first pixel: OpenGL's state, the block that all shaders read, and
 * the shadow maps. */
#include "render/gl/passes.h"

/* A host may have drawn since the last picture. */
static void reset_state(const mm_gl *gl) {
    static const GLenum OFF[] = {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST,
                                 GL_DITHER};
    for (size_t i = 0; i < MM_COUNT_OF(OFF); i++) {
        gl->Disable(OFF[i]);
    }
    gl->BlendEquation(GL_FUNC_ADD);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_LESS);
    gl->DepthMask(true);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

/* Sends the block, for a viewer at the eye, or if `is_parallel`, far off in the direction `toward`.
 */
static void send_block(const mm_picture *picture, mm_scene_block *block, bool is_parallel,
                       mm_vector toward) {
    for (int axis = 0; axis < 3; axis++) {
        block->viewer[axis] = is_parallel ? (float)mm_vector_part(toward, axis) : 0;
    }
    block->viewer[3] = is_parallel ? 0 : 1;
    picture->gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, picture->renderer->scene_buffer);
    picture->gl->BufferData(GL_UNIFORM_BUFFER, sizeof *block, block, GL_STREAM_DRAW);
}

static void bind_shadow_maps(const mm_gl *gl, GLuint texture) {
    gl->ActiveTexture(GL_TEXTURE0 + MM_UNIT_OF_SHADOWS);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture);
}

/* The shader always reads three cascades, so the last is repeated. */
static void describe_cascades(mm_scene_block *block, const mm_shadows *shadows) {
    const double side = shadows->budget.side;
    mm_shadows_rows(shadows, block->shadow_rows);
    for (unsigned i = 0; i < MM_MOST_CASCADES; i++) {
        const mm_cascade *cascade = &shadows->cascades[i < shadows->count ? i : shadows->count - 1];
        block->cascades[i][0] = (float)cascade->centre[0];
        block->cascades[i][1] = (float)cascade->centre[1];
        block->cascades[i][2] = (float)(0.5 / cascade->half);
        block->cascades[i][3] = (float)(2 * cascade->half / side);
    }
}

static bool draw_shadow_map(const mm_picture *picture, mm_scene_block *block, unsigned map,
                            unsigned count) {
    const mm_gl *gl = picture->gl;
    const mm_scene *scene = picture->scene;
    const int side = scene->shadows.budget.side;
    const mm_shadow_form form = {side, (int)count,
                                 !scene->has_spot_shadow && mm_shadows_are_shallow(&scene->shadows),
                                 picture->renderer->is_llvmpipe};
    if (!mm_shadow_target_fit(gl, &picture->renderer->shadow_maps, form, (int)map)) {
        return mm_report_no_room(picture);
    }
    gl->Viewport(0, 0, side, side);
    if (map < scene->shadows.count) {
        mm_shadows_clip(&scene->shadows, map, block->clip);
    } else {
        memcpy(block->clip, scene->spot_shadow.clip, sizeof block->clip);
    }
    send_block(picture, block, true, scene->shadows.casters.axes[2]);
    return mm_draw_batches(picture, &scene->casters[map], MM_PASS_CASTERS);
}

static bool draw_shadows(mm_picture *picture, mm_scene_block *block) {
    const mm_scene *scene = picture->scene;
    const unsigned count = scene->shadows.count + scene->has_spot_shadow;
    bind_shadow_maps(picture->gl, 0);
    if (count == 0) {
        return true;
    }
    for (unsigned map = 0; map < count; map++) {
        if (!draw_shadow_map(picture, block, map, count)) {
            return false;
        }
    }
    bind_shadow_maps(picture->gl, picture->renderer->shadow_maps.texture);
    const float side = (float)scene->shadows.budget.side;
    block->shadow_map[0] = side;
    block->shadow_map[1] = 1 / side;
    if (scene->shadows.count > 0) {
        describe_cascades(block, &scene->shadows);
        picture->features |= MM_FEATURE(SHADOWED);
    }
    if (scene->has_spot_shadow) {
        block->shadow_map[2] = (float)scene->shadows.count;
        block->shadow_map[3] = (float)scene->spot_shadow.spread / side;
        memcpy(block->spot_clip, scene->spot_shadow.clip, sizeof block->spot_clip);
        picture->features |= MM_FEATURE(SPOT_SHADOWED);
    }
    return true;
}

bool mm_start_picture(mm_picture *picture) {
    const mm_scene *scene = picture->scene;
    mm_scene_block block = {.screen = {(float)picture->options->width,
                                       (float)picture->options->height, (float)scene->clip.near,
                                       (float)scene->clip.far},
                            .lighting = scene->lighting};
    picture->features = MM_FEATURE_LIGHTS(scene->light_count) |
                        (scene->lighting.local_count[0] > 0 ? MM_FEATURE(LOCAL_LIGHTS) : 0) |
                        (scene->lighting.fog[3] > 0 ? MM_FEATURE(FOGGY) : 0) |
                        (scene->quality.fine ? MM_FEATURE(FINE) : 0);
    if (!mm_gl_meshes_start_frame(picture->gl, &picture->renderer->meshes,
                                  scene->draw_list.moving_count)) {
        return mm_report_no_memory(picture->report);
    }
    reset_state(picture->gl);
    mm_upload_instances(picture);
    if (!draw_shadows(picture, &block)) {
        return false;
    }
    memcpy(block.clip, scene->clip.matrix, sizeof block.clip);
    memcpy(block.sky_clip, scene->clip.sky, sizeof block.sky_clip);
    send_block(picture, &block, scene->eye.is_parallel, mm_vector_scale(scene->eye.ahead, -1));
    return true;
}

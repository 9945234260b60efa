/* The sky's dome. It is blended under the finished scene, and so needs no anti-aliasing. */
#include "render/gl/passes.h"

/* Below the horizon the sky is all one colour, once its texture has faded: see sky.frag. */
static bool sees_only_below(const mm_eye *eye) {
    const double highest =
        eye->ahead.y + eye->half_width * fabs(eye->right.y) + eye->half_height * fabs(eye->up.y);
    const double longest =
        sqrt(1 + eye->half_width * eye->half_width + eye->half_height * eye->half_height);
    return !eye->is_parallel && highest < -0.021 * longest;
}

bool mm_needs_sky(const mm_picture *picture) {
    float zenith[3];
    float horizon[3];
    if (picture->options->clear_background || !mm_frame_sky(picture->frame, zenith, horizon)) {
        return false;
    }
    if (sees_only_below(&picture->scene->eye) && mm_frame_fog(picture->frame, NULL) == 0) {
        return false;
    }
    bool varies =
        mm_frame_sky_texture(picture->frame) >= 0 || mm_frame_fog(picture->frame, NULL) > 0;
    for (int i = 0; i < 3; i++) {
        varies = varies || zenith[i] != horizon[i];
    }
    return varies;
}

bool mm_draw_sky(const mm_picture *picture) {
    static const mm_batch_key_info DOME = {.key.mesh.kind = MM_UNIT_SPHERE, .moving = MM_NO_INDEX};
    static const mm_sampler SAMPLER = {.wrap = {MM_WRAP_REPEAT, MM_WRAP_CLAMP}, .no_mipmaps = true};
    const mm_gl *gl = picture->gl;
    const ptrdiff_t texture = mm_frame_sky_texture(picture->frame);
    mm_gl_indices dome;
    if (!mm_gl_bind_mesh(gl, &picture->renderer->meshes, &DOME,
                         texture >= 0 ? MM_DETAIL_FULL : MM_DETAIL_LEAST, &dome)) {
        return mm_report_no_memory(picture->report);
    }
    const unsigned features =
        (picture->features & MM_FEATURE(FOGGY)) | (texture >= 0 ? MM_FEATURE(TEXTURED) : 0);
    if (!mm_picture_use(picture, MM_SHADER_SKY, features) ||
        (texture >= 0 &&
         !mm_picture_bind_texture(picture, MM_UNIT_OF_PICTURE, (uint32_t)texture, SAMPLER))) {
        return false;
    }
    gl->DepthFunc(GL_LEQUAL);
    gl->BlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)dome.count, GL_UNSIGNED_INT, NULL, 1);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->DepthFunc(GL_LESS);
    picture->renderer->statistics.draw_calls++;
    return true;
}

/* The sky's dome. It is blended under the finished scene, and so needs no anti-aliasing. */
#include "render/gl/passes.h"

/* How many of the scene's rows, from its bottom, look below the horizon. There the sky is all one
 * colour, once its texture has faded: see sky.frag. */
static int rows_below_horizon(const mm_scene *scene) {
    const mm_eye *eye = &scene->eye;
    const double longest =
        sqrt(1 + eye->half_width * eye->half_width + eye->half_height * eye->half_height);
    /* How far under that level the higher end of the middle row is, and how much the top rises. */
    const double under = -0.021 * longest - eye->ahead.y - eye->half_width * fabs(eye->right.y);
    const double rise = eye->half_height * eye->up.y;
    if (eye->is_parallel || under + rise <= 0) {
        return 0;
    }
    return under >= rise ? scene->height : (int)((1 + under / rise) / 2 * scene->height);
}

bool mm_needs_sky(const mm_picture *picture) {
    float zenith[3];
    float horizon[3];
    if (picture->options->clear_background || !mm_frame_sky(picture->frame, zenith, horizon)) {
        return false;
    }
    if (rows_below_horizon(picture->scene) == picture->scene->height &&
        mm_frame_fog(picture->frame, NULL) == 0) {
        return false;
    }
    bool varies =
        mm_frame_sky_texture(picture->frame) >= 0 || mm_frame_fog(picture->frame, NULL) > 0;
    for (int i = 0; i < 3; i++) {
        varies = varies || zenith[i] != horizon[i];
    }
    return varies;
}

static bool draw_dome(const mm_picture *picture) {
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
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)dome.count, GL_UNSIGNED_INT, NULL, 1);
    picture->renderer->statistics.draw_calls++;
    return true;
}

static bool draw_below_horizon(const mm_picture *picture) {
    const mm_lighting *lighting = &picture->scene->lighting;
    const float *color = lighting->fog[3] > 0 ? lighting->fog : lighting->horizon;
    const mm_shader_program *program = mm_picture_use(picture, MM_SHADER_SCREEN, 0);
    if (program) {
        picture->gl->BindVertexArray(picture->renderer->empty_array);
        picture->gl->Uniform4f(program->place, 0, 0, 1, 1);
        picture->gl->Uniform4f(program->tint, color[0], color[1], color[2], 1);
        picture->gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        picture->renderer->statistics.draw_calls++;
    }
    return program != NULL;
}

bool mm_draw_sky(const mm_picture *picture, mm_band band) {
    const mm_gl *gl = picture->gl;
    const int width = picture->scene->width;
    const int rows = rows_below_horizon(picture->scene) - band.bottom;
    const int below = rows < 0 ? 0 : rows < band.height ? rows : band.height;
    gl->DepthFunc(GL_LEQUAL);
    gl->BlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(0, below, width, band.height - below);
    bool ok = below == band.height || draw_dome(picture);
    gl->Scissor(0, 0, width, below);
    ok = ok && (below == 0 || draw_below_horizon(picture));
    gl->Disable(GL_SCISSOR_TEST);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->DepthFunc(GL_LESS);
    return ok;
}

/* From a batch's key to a shader, its textures and its uniforms. */
#include "render/gl/passes.h"
#include "vm/maths/srgb.h"

static const float WIRE_COLOR[4] = {0.02F, 0.02F, 0.03F, 0.6F};
static const float NORMAL_COLOR[4] = {0.2F, 0.85F, 1, 1};
static const float BRIGHTEST_EMISSION = 1e6F;

bool mm_picture_bind_texture(const mm_picture *picture, GLuint unit, uint32_t texture,
                             mm_sampler sampler) {
    const mm_gl *gl = picture->gl;
    mm_gl_textures *textures = &picture->renderer->textures;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    mm_gl_bind_sampler(gl, textures, unit, sampler);
    return mm_gl_bind_texture(gl, textures, picture->scene->program, texture, picture->report);
}

/* A texture that is laid once must not bleed in from its opposite edge, except where a round shape
 * joins those edges. A model's coordinates may be anything, so it repeats unless its file says not.
 */
static mm_sampler base_sampler(const mm_batch_key_info *info) {
    if (info->key.maps >> MM_MAP_BASE_COLOR & 1) {
        return info->key.material->maps[MM_MAP_BASE_COLOR].sampler;
    }
    if (info->model || info->key.mesh.kind == MM_UNIT_COIN || (info->key.traits & MM_TRAIT_TILED)) {
        return (mm_sampler){0};
    }
    return (mm_sampler){.wrap = {info->is_round ? MM_WRAP_REPEAT : MM_WRAP_CLAMP, MM_WRAP_CLAMP}};
}

static unsigned feature_if(bool condition, unsigned feature) {
    return condition ? feature : 0;
}

/* What decides the colour and alpha of a surface, before it is lit. */
static unsigned base_features(const mm_batch_key_info *info, mm_pass pass) {
    const uint32_t traits = info->key.traits;
    const bool textured = info->key.texture != MM_NO_INDEX;
    return feature_if(textured, MM_FEATURE(TEXTURED)) |
           feature_if(textured && (traits & MM_TRAIT_PROJECTED), MM_FEATURE(PROJECTED)) |
           feature_if(info->alpha_cutoff > 0, MM_FEATURE(MASKED)) |
           feature_if(info->primitive == MM_POINTS, MM_FEATURE(POINTS)) |
           feature_if(traits & MM_TRAIT_SEE_THROUGH,
                      pass == MM_PASS_SEE_THROUGH ? MM_FEATURE(BLENDED) : MM_FEATURE(CUT_OUT));
}

static unsigned light_features(const mm_picture *picture, const mm_batch_key_info *info) {
    const mm_material *material = info->key.material;
    const mm_sampler sampler = base_sampler(info);
    const bool is_sprite = info->key.mesh.kind == MM_UNIT_SPRITE;
    const bool smooth =
        info->key.texture != MM_NO_INDEX && !sampler.nearest_larger && !sampler.nearest_smaller;
    const unsigned taps =
        feature_if(smooth && picture->scene->quality.fine && !is_sprite, MM_FEATURE(TWO_TAPS));
    if (info->key.traits & MM_TRAIT_UNLIT) {
        return (picture->features & MM_FEATURE(FOGGY)) | MM_FEATURE(UNLIT) | taps |
               feature_if(is_sprite, MM_FEATURE(SPRITE));
    }
    const unsigned maps = info->key.maps >> MM_MAP_METALLIC_ROUGHNESS;
    const float *emissive = material->emissive;
    return picture->features | taps | maps << MM_FEATURE_BIT_METALLIC_ROUGHNESS_MAP |
           feature_if(maps != 0, MM_FEATURE(MAPS)) |
           feature_if(emissive[0] + emissive[1] + emissive[2] > 0, MM_FEATURE(EMISSIVE)) |
           feature_if(info->key.traits & MM_TRAIT_SHINY, MM_FEATURE(SHINY));
}

static bool bind_maps(const mm_picture *picture, const mm_shader_program *program,
                      const mm_batch_key_info *info) {
    float rows[MM_MAP_COUNT - 1][3][4] = {0}; /* as in maps.glsl */
    for (GLuint kind = MM_MAP_METALLIC_ROUGHNESS; kind < MM_MAP_COUNT; kind++) {
        const mm_map *map = &info->key.material->maps[kind];
        if ((info->key.maps >> kind & 1) &&
            !mm_picture_bind_texture(picture, kind, map->texture, map->sampler)) {
            return false;
        }
        for (int axis = 0; axis < 2; axis++) {
            memcpy(&rows[kind - 1][axis][map->second_uv ? 2 : 0], map->transform[axis],
                   2 * sizeof(float));
            rows[kind - 1][2][axis] = map->transform[axis][2];
        }
    }
    picture->gl->Uniform4fv(program->map_rows, sizeof rows / sizeof(float[4]), (const float *)rows);
    return true;
}

/* The shaders' linear light is the square of sRGB, not quite the true thing. */
static float emitted(const mm_material *material, int channel) {
    const double shown = mm_srgb_encode(material->emissive[channel]);
    return (float)fmin(shown * shown * material->emissive_strength, BRIGHTEST_EMISSION);
}

static bool bind_material(const mm_picture *picture, const mm_shader_program *program,
                          const mm_batch_key_info *info) {
    const mm_material *material = info->key.material;
    if (program->features & (MM_FEATURE(MASKED) | MM_FEATURE(MAPS) | MM_FEATURE(EMISSIVE))) {
        picture->gl->Uniform4f(program->factors, info->alpha_cutoff, material->normal_scale,
                               material->occlusion_strength, 0);
        picture->gl->Uniform4f(program->emission, emitted(material, 0), emitted(material, 1),
                               emitted(material, 2), 0);
    }
    return (!(program->features & MM_FEATURE(MAPS)) || bind_maps(picture, program, info)) &&
           (!(program->features & MM_FEATURE(TEXTURED)) ||
            mm_picture_bind_texture(picture, MM_UNIT_OF_PICTURE, info->key.texture,
                                    base_sampler(info)));
}

static const mm_shader_program *use_program(const mm_picture *picture,
                                            const mm_instance_batch *batch, mm_pass pass) {
    const bool posed = batch->info->key.traits & MM_TRAIT_POSED;
    const unsigned pose =
        feature_if(posed, MM_FEATURE(POSED)) |
        feature_if(posed && mm_mesh_morph_count(batch->info->model) > 0, MM_FEATURE(MORPHED));
    if (pass == MM_PASS_WIRES || pass == MM_PASS_NORMALS) {
        return mm_picture_use(picture, MM_SHADER_TINTED_SHAPE,
                              pose | feature_if(pass == MM_PASS_NORMALS, MM_FEATURE(WHISKERS)));
    }
    const unsigned base = base_features(batch->info, pass);
    const unsigned light =
        pass == MM_PASS_CASTERS ? MM_FEATURE(DEPTH_ONLY) : light_features(picture, batch->info);
    if (batch->variant & MM_VARIANT_DISTANT) {
        return mm_picture_use(picture, MM_SHADER_BOX, light);
    }
    if (pass == MM_PASS_CASTERS && !(base & (MM_FEATURE(CUT_OUT) | MM_FEATURE(MASKED)))) {
        return mm_picture_use(picture, MM_SHADER_TINTED_SHAPE, pose);
    }
    return mm_picture_use(picture, MM_SHADER_SHAPE, pose | base | light);
}

bool mm_use_material(const mm_picture *picture, const mm_instance_batch *batch, mm_pass pass) {
    const mm_shader_program *program = use_program(picture, batch, pass);
    if (!program) {
        return false;
    }
    picture->gl->Uniform1f(program->handedness, batch->variant & MM_VARIANT_MIRRORED ? -1 : 1);
    picture->gl->Uniform4fv(program->tint, 1, pass == MM_PASS_NORMALS ? NORMAL_COLOR : WIRE_COLOR);
    return bind_material(picture, program, batch->info);
}

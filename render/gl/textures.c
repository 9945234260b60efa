#include "render/gl/textures.h"

#include "vm/base/report.h"

/* Filtering straight alpha would let the colour of clear texels bleed into their neighbours. */
static uint8_t *premultiplied(const uint8_t *straight, size_t size) {
    uint8_t *pixels = malloc(size);
    for (size_t i = 0; pixels && i < size; i += 4) {
        const uint8_t *from = straight + i;
        for (size_t c = 0; c < 3; c++) {
            pixels[i + c] = (uint8_t)((from[c] * from[3] + UINT8_MAX / 2) / UINT8_MAX);
        }
        pixels[i + 3] = from[3];
    }
    return pixels;
}

static bool upload_texture(const mm_gl *gl, GLuint *name, const mm_program *program,
                           uint32_t texture, mm_report *report) {
    int width = 0;
    int height = 0;
    const uint8_t *straight = mm_program_texture(program, texture, &width, &height);
    GLint most = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (width > most || height > most) {
        return mm_report_error(report, NULL,
                               "the texture '%s' is %dx%d, and this OpenGL takes %d a side at most",
                               mm_program_texture_name(program, texture), width, height, most);
    }
    uint8_t *pixels = premultiplied(straight, 4 * (size_t)width * (size_t)height);
    if (!pixels) {
        return mm_report_no_memory(report);
    }
    gl->GenTextures(1, name);
    gl->BindTexture(GL_TEXTURE_2D, *name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    free(pixels);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    return true;
}

bool mm_gl_bind_texture(const mm_gl *gl, mm_gl_textures *textures, const mm_program *program,
                        uint32_t texture, mm_report *report) {
    if (!textures->names) {
        textures->names = calloc(mm_program_texture_count(program), sizeof *textures->names);
        if (!textures->names) {
            return mm_report_no_memory(report);
        }
        textures->count = mm_program_texture_count(program);
    }
    GLuint *name = &textures->names[texture];
    if (!*name) {
        if (!upload_texture(gl, name, program, texture, report)) {
            return false;
        }
        textures->uploads++;
    }
    gl->BindTexture(GL_TEXTURE_2D, *name);
    return true;
}

void mm_gl_bind_sampler(const mm_gl *gl, mm_gl_textures *textures, GLuint unit,
                        mm_sampler sampler) {
    static const GLint WRAPS[] = {[MM_WRAP_REPEAT] = GL_REPEAT,
                                  [MM_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [MM_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint FILTERS[2][2] = {{GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
                                        {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST}};
    GLuint *name = &textures->samplers[sampler.wrap[0]][sampler.wrap[1]][sampler.nearest_larger]
                                      [sampler.nearest_smaller][sampler.no_mipmaps];
    if (!*name) {
        gl->GenSamplers(1, name);
        gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_S, WRAPS[sampler.wrap[0]]);
        gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_T, WRAPS[sampler.wrap[1]]);
        gl->SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER,
                              sampler.nearest_larger ? GL_NEAREST : GL_LINEAR);
        gl->SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER,
                              FILTERS[sampler.nearest_smaller][sampler.no_mipmaps]);
    }
    gl->BindSampler(unit, *name);
}

void mm_gl_upload_texels(const mm_gl *gl, GLuint *name, const mm_texels *texels) {
    if (!*name) {
        gl->GenTextures(1, name);
    }
    gl->BindTexture(GL_TEXTURE_2D, *name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, MM_TEXELS_PER_ROW,
                   (GLsizei)mm_texel_rows(texels->count), 0, GL_RGBA, GL_FLOAT, texels->items);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void mm_gl_textures_clear(const mm_gl *gl, mm_gl_textures *textures) {
    gl->DeleteTextures((GLsizei)textures->count, textures->names);
    gl->DeleteSamplers(sizeof textures->samplers / sizeof(GLuint),
                       (const GLuint *)textures->samplers);
    free(textures->names);
    *textures = (mm_gl_textures){.uploads = textures->uploads};
}

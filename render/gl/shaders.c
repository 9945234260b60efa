#include "render/gl/shaders.h"

#include "vm/base/embedded.h"

enum {
    STAGE_COUNT = 2,
    MOST_FILES = 3,
    LONGEST_LOG = 1024
};

extern const mm_embedded mm_shader_files[];

static const GLenum STAGES[STAGE_COUNT] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};

/* Each stage's text is scene.glsl and then these. */
static const char *const FILES[][STAGE_COUNT][MOST_FILES] = {
    [MM_SHADER_SHAPE] = {{"instance.glsl", "skin.glsl", "shape.vert"},
                         {"lighting.glsl", "maps.glsl", "shape.frag"}},
    [MM_SHADER_TINTED_SHAPE] = {{"instance.glsl", "skin.glsl", "shape.vert"}, {"tint.frag"}},
    [MM_SHADER_BOX] = {{"instance.glsl", "lighting.glsl", "box.vert"}, {"flat.frag"}},
    [MM_SHADER_SKY] = {{"sky.vert"}, {"sky.frag"}},
    [MM_SHADER_LINE] = {{"line.vert"}, {"lighting.glsl", "line.frag"}},
    [MM_SHADER_SCREEN] = {{"screen.vert"}, {"screen.frag"}},
};

#define NAME(name) #name,
static const char *const FEATURE_NAMES[] = {MM_FEATURES(NAME)};

/* By their texture units. */
static const char *const SAMPLERS[] = {"picture",     "metallicRoughnessMap",
                                       "normalMap",   "occlusionMap",
                                       "emissiveMap", "shadows",
                                       "poses",       "morphs"};

static void write_source(mm_buffer *out, const char *const files[MOST_FILES], unsigned features) {
    mm_buffer_append_text(out, mm_gl_shader_preamble);
    for (size_t i = 0; i < MM_FEATURE_COUNT; i++) {
        mm_buffer_printf(out, "#define %s %u\n", FEATURE_NAMES[i], features >> i & 1);
    }
    mm_buffer_printf(out, "#define LIGHTS %u\n", features >> MM_FEATURE_COUNT);
    mm_buffer_append_text(out, mm_embedded_find(mm_shader_files, "scene.glsl")->bytes);
    for (size_t i = 0; i < MOST_FILES && files[i]; i++) {
        mm_buffer_printf(out, "#line 1 %zu\n%s", i,
                         mm_embedded_find(mm_shader_files, files[i])->bytes);
    }
}

static bool attach(const mm_gl *gl, const mm_shader_program *program, size_t stage,
                   mm_report *report) {
    mm_buffer source = {0};
    write_source(&source, FILES[program->shader][stage], program->features);
    if (source.failed) {
        mm_buffer_free(&source);
        return mm_report_no_memory(report);
    }
    const GLuint shader = gl->CreateShader(STAGES[stage]);
    gl->ShaderSource(shader, 1, (const char *[]){source.bytes}, NULL);
    mm_buffer_free(&source);
    gl->CompileShader(shader);
    GLint compiled = 0;
    char log[LONGEST_LOG] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program->name, shader);
    gl->DeleteShader(shader);
    return compiled || mm_report_error(report, NULL, "OpenGL refused a shader: %s", log);
}

static bool link(const mm_gl *gl, GLuint program, mm_report *report) {
    gl->LinkProgram(program);
    GLint linked = 0;
    char log[LONGEST_LOG] = "";
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || mm_report_error(report, NULL, "OpenGL could not link a shader: %s", log);
}

static bool build(const mm_gl *gl, mm_shader_program *program, mm_report *report) {
    if (!attach(gl, program, 0, report) || !attach(gl, program, 1, report) ||
        !link(gl, program->name, report)) {
        return false;
    }
    gl->UseProgram(program->name); /* the block Scene keeps the default binding, 0 */
    for (GLint unit = 0; unit < (GLint)MM_COUNT_OF(SAMPLERS); unit++) {
        gl->Uniform1i(gl->GetUniformLocation(program->name, SAMPLERS[unit]), unit);
    }
    program->handedness = gl->GetUniformLocation(program->name, "handedness");
    program->factors = gl->GetUniformLocation(program->name, "factors");
    program->emission = gl->GetUniformLocation(program->name, "emission");
    program->map_rows = gl->GetUniformLocation(program->name, "mapRows");
    program->tint = gl->GetUniformLocation(program->name, "tint");
    program->place = gl->GetUniformLocation(program->name, "place");
    return true;
}

const mm_shader_program *mm_shaders_use(const mm_gl *gl, mm_shaders *shaders, mm_shader shader,
                                        unsigned features, mm_report *report) {
    for (size_t i = 0; i < shaders->count; i++) {
        const mm_shader_program *known = &shaders->items[i];
        if (known->shader == shader && known->features == features) {
            gl->UseProgram(known->name);
            return known;
        }
    }
    mm_shader_program program = {
        .shader = shader, .features = features, .name = gl->CreateProgram()};
    if (build(gl, &program, report) &&
        (mm_array_push(shaders, program) || mm_report_no_memory(report))) {
        return &shaders->items[shaders->count - 1];
    }
    gl->DeleteProgram(program.name);
    return NULL;
}

void mm_shaders_free(const mm_gl *gl, mm_shaders *shaders) {
    for (size_t i = 0; i < shaders->count; i++) {
        gl->DeleteProgram(shaders->items[i].name);
    }
    free(shaders->items);
    *shaders = (mm_shaders){0};
}

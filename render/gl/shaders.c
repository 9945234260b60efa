#include "render/gl/shaders.h"

#include "vm/base/embedded.h"

enum {
    STAGE_COUNT = 2,
    LONGEST_LOG = 1024
};

extern const mm_embedded mm_shader_files[];

static const GLenum STAGES[STAGE_COUNT] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};

static const char *const FILES[][STAGE_COUNT] = {
    [MM_SHADER_SHAPE] = {"shape.vert", "shape.frag"},
    [MM_SHADER_TINTED_SHAPE] = {"shape.vert", "tint.frag"},
    [MM_SHADER_SKY] = {"sky.vert", "sky.frag"},
    [MM_SHADER_LINE] = {"line.vert", "line.frag"},
    [MM_SHADER_SCREEN] = {"screen.vert", "screen.frag"},
};

/* In the order of mm_feature. */
static const char *const FEATURE_NAMES[] = {"TEXTURED", "PROJECTED", "SHINY",    "SPRITE",
                                            "BLENDED",  "CUT_OUT",   "SHADOWED", "FOGGY",
                                            "FINE",     "FLAT",      "WHISKERS", "LETTERS"};

static void write_preamble(mm_buffer *out, unsigned features) {
    mm_buffer_append_text(out, mm_gl_shader_preamble);
    for (size_t i = 0; i < MM_COUNT_OF(FEATURE_NAMES); i++) {
        mm_buffer_printf(out, "#define %s %u\n", FEATURE_NAMES[i], features >> i & 1);
    }
    mm_buffer_printf(out, "#define LIGHTS %u\n", features / MM_FEATURE_LIGHT);
    mm_buffer_append_text(out, mm_embedded_find(mm_shader_files, "scene.glsl")->bytes);
    mm_buffer_append_text(out, "#line 1\n");
}

static bool attach(const mm_gl *gl, GLuint program, GLenum stage, const char *preamble,
                   const char *file, mm_report *report) {
    const char *const sources[] = {preamble, mm_embedded_find(mm_shader_files, file)->bytes};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 2, sources, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    char log[LONGEST_LOG] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled || mm_report_error(report, NULL, "OpenGL refused the shader %s: %s", file, log);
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
    mm_buffer preamble = {0};
    write_preamble(&preamble, program->features);
    bool ok = !preamble.failed || mm_report_no_memory(report);
    const char *const *files = FILES[program->shader];
    for (size_t i = 0; ok && i < STAGE_COUNT; i++) {
        ok = attach(gl, program->name, STAGES[i], preamble.bytes, files[i], report);
    }
    mm_buffer_free(&preamble);
    if (!ok || !link(gl, program->name, report)) {
        return false;
    }
    /* The block Scene and the sampler `picture` keep the default binding, 0. */
    gl->UseProgram(program->name);
    gl->Uniform1i(gl->GetUniformLocation(program->name, "shadows"), MM_UNIT_OF_SHADOWS);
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

#include "render/gl/gl.h"

#ifdef __EMSCRIPTEN__

const char mm_gl_shader_preamble[] = "#version 300 es\n"
                                     "precision highp float;\n"
                                     "precision highp int;\n"
                                     "precision highp sampler2D;\n"
                                     "precision highp sampler2DArrayShadow;\n";

bool mm_gl_load(mm_gl *gl, mm_gl_loader *load) {
    (void)load;
#define LINK(name, type) gl->name = gl##name;
    MM_GL_FUNCTIONS(LINK)
    return true;
}

mm_font mm_gl_built_in_font(void) {
    return (mm_font){0};
}

#else

const char mm_gl_shader_preamble[] = "#version 330 core\n";

bool mm_gl_load(mm_gl *gl, mm_gl_loader *load) {
    size_t missing = 0;
#define LOAD(name, type)                                                                           \
    gl->name = (type)load("gl" #name);                                                             \
    missing += !gl->name;
    MM_GL_FUNCTIONS(LOAD)
    if (missing > 0) {
        return false;
    }
    GLint major = 0;
    GLint minor = 0;
    gl->GetIntegerv(GL_MAJOR_VERSION, &major);
    gl->GetIntegerv(GL_MINOR_VERSION, &minor);
    return major > 3 || (major == 3 && minor >= 3);
}

mm_font mm_gl_built_in_font(void) {
    return (mm_font){mm_fonts[MM_FONT_SANS].bytes};
}

#endif

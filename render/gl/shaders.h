/* The shader programs. Each mix of features is compiled the first time that it is used. */
#ifndef MM_RENDER_GL_SHADERS_H
#define MM_RENDER_GL_SHADERS_H

#include "render/gl/gl.h"
#include "vm/base/array.h"
#include "vm/base/report.h"

typedef enum mm_shader {
    MM_SHADER_SHAPE,
    MM_SHADER_TINTED_SHAPE,
    MM_SHADER_SKY,
    MM_SHADER_LINE,
    MM_SHADER_SCREEN
} mm_shader;

/* The shaders see each as a macro of 0 or 1. */
typedef enum mm_feature {
    MM_FEATURE_TEXTURED = 1 << 0,
    MM_FEATURE_PROJECTED = 1 << 1,
    MM_FEATURE_SHINY = 1 << 2,
    MM_FEATURE_SPRITE = 1 << 3,
    MM_FEATURE_BLENDED = 1 << 4,
    MM_FEATURE_CUT_OUT = 1 << 5, /* only what is opaque is drawn */
    MM_FEATURE_SHADOWED = 1 << 6,
    MM_FEATURE_FOGGY = 1 << 7,
    MM_FEATURE_FINE = 1 << 8,      /* more taps of textures and shadows */
    MM_FEATURE_FLAT = 1 << 9,      /* nothing is lit */
    MM_FEATURE_WHISKERS = 1 << 10, /* see outline.h */
    MM_FEATURE_LETTERS = 1 << 11,
    MM_FEATURE_LIGHT = 1 << 12 /* times the count of lights */
} mm_feature;

/* The texture units. */
enum {
    MM_UNIT_OF_PICTURE,
    MM_UNIT_OF_SHADOWS
};

typedef struct mm_shader_program {
    mm_shader shader;
    unsigned features;
    GLuint name;
    GLint tint; /* the places of its uniforms, or -1 */
    GLint place;
} mm_shader_program;

/* A zeroed list is empty. */
typedef MM_ARRAY(mm_shader_program) mm_shaders;

/* Makes a program current. The result lasts until the next call. NULL, with the cause in `report`,
 * if the driver refuses it or memory runs out. */
const mm_shader_program *mm_shaders_use(const mm_gl *gl, mm_shaders *shaders, mm_shader shader,
                                        unsigned features, mm_report *report);
void mm_shaders_free(const mm_gl *gl, mm_shaders *shaders);

#endif

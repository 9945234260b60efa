/* The shader programs. Each mix of features is compiled the first time that it is used. */
#ifndef MM_RENDER_GL_SHADERS_H
#define MM_RENDER_GL_SHADERS_H

#include "render/gl/gl.h"
#include "vm/base/array.h"
#include "vm/base/report.h"

#include <motionmachine/surface.h>

typedef enum mm_shader {
    MM_SHADER_SHAPE,
    MM_SHADER_TINTED_SHAPE,
    MM_SHADER_BOX,
    MM_SHADER_SKY,
    MM_SHADER_LINE,
    MM_SHADER_SCREEN
} mm_shader;

/* The shaders see each as a macro of 0 or 1, under this name. */
#define MM_FEATURES(X)                                                                             \
    X(METALLIC_ROUGHNESS_MAP) /* these four are in the order of mm_map_kind */                     \
    X(NORMAL_MAP)                                                                                  \
    X(OCCLUSION_MAP)                                                                               \
    X(EMISSIVE_MAP)                                                                                \
    X(MAPS) /* any of them */                                                                      \
    X(EMISSIVE)                                                                                    \
    X(TEXTURED)                                                                                    \
    X(TWO_TAPS)                                                                                    \
    X(PROJECTED)                                                                                   \
    X(SHINY)                                                                                       \
    X(UNLIT)                                                                                       \
    X(SPRITE)                                                                                      \
    X(POSED)                                                                                       \
    X(MORPHED)                                                                                     \
    X(POINTS)                                                                                      \
    X(BLENDED)                                                                                     \
    X(CUT_OUT) /* of what is partly see-through, only the opaque is drawn */                       \
    X(MASKED)  /* it has an alpha cutoff */                                                        \
    X(DEPTH_ONLY)                                                                                  \
    X(SHADOWED)                                                                                    \
    X(LOCAL_LIGHTS)                                                                                \
    X(SPOT_SHADOWED)                                                                               \
    X(FINE) /* more taps of shadows */                                                             \
    X(FOGGY)                                                                                       \
    X(WHISKERS) /* see outline.h */                                                                \
    X(LETTERS)

enum {
#define MM_FEATURE_BIT(name) MM_FEATURE_BIT_##name,
    MM_FEATURES(MM_FEATURE_BIT)
#undef MM_FEATURE_BIT
    MM_FEATURE_COUNT
};

/* A set of features is these bits, and above them the count of lights. */
#define MM_FEATURE(name) (1U << MM_FEATURE_BIT_##name)
#define MM_FEATURE_LIGHTS(count) ((count) << MM_FEATURE_COUNT)

/* The texture units. Each map has that of its mm_map_kind. */
enum {
    MM_UNIT_OF_PICTURE = MM_MAP_BASE_COLOR,
    MM_UNIT_OF_SHADOWS = MM_MAP_COUNT,
    MM_UNIT_OF_POSES,
    MM_UNIT_OF_MORPHS
};

typedef struct mm_shader_program {
    mm_shader shader;
    unsigned features;
    GLuint name;
    GLint tint; /* the places of its uniforms, or -1 */
    GLint place;
    GLint handedness;
    GLint factors;
    GLint emission;
    GLint map_rows;
} mm_shader_program;

/* A zeroed list is empty. */
typedef MM_ARRAY(mm_shader_program) mm_shaders;

/* Makes a program current. The result lasts until the next call. NULL, with the cause in `report`,
 * if the driver refuses it or memory runs out. */
const mm_shader_program *mm_shaders_use(const mm_gl *gl, mm_shaders *shaders, mm_shader shader,
                                        unsigned features, mm_report *report);
void mm_shaders_free(const mm_gl *gl, mm_shaders *shaders);

#endif

/* The part of OpenGL that the renderer uses: only what OpenGL 3.3 and WebGL2 share. The two differ
 * in gl.c and nowhere else. */
#ifndef MM_RENDER_GL_GL_H
#define MM_RENDER_GL_GL_H

#include "render/gl/renderer.h"

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

/* A function that WebGL2 lacks fails the browser's build if it is listed here. */
#define MM_GL_FUNCTIONS(X)                                                                         \
    X(ActiveTexture, PFNGLACTIVETEXTUREPROC)                                                       \
    X(AttachShader, PFNGLATTACHSHADERPROC)                                                         \
    X(BindBuffer, PFNGLBINDBUFFERPROC)                                                             \
    X(BindBufferBase, PFNGLBINDBUFFERBASEPROC)                                                     \
    X(BindFramebuffer, PFNGLBINDFRAMEBUFFERPROC)                                                   \
    X(BindRenderbuffer, PFNGLBINDRENDERBUFFERPROC)                                                 \
    X(BindSampler, PFNGLBINDSAMPLERPROC)                                                           \
    X(BindTexture, PFNGLBINDTEXTUREPROC)                                                           \
    X(BindVertexArray, PFNGLBINDVERTEXARRAYPROC)                                                   \
    X(BlendEquation, PFNGLBLENDEQUATIONPROC)                                                       \
    X(BlendFunc, PFNGLBLENDFUNCPROC)                                                               \
    X(BlitFramebuffer, PFNGLBLITFRAMEBUFFERPROC)                                                   \
    X(BufferData, PFNGLBUFFERDATAPROC)                                                             \
    X(BufferSubData, PFNGLBUFFERSUBDATAPROC)                                                       \
    X(CheckFramebufferStatus, PFNGLCHECKFRAMEBUFFERSTATUSPROC)                                     \
    X(Clear, PFNGLCLEARPROC)                                                                       \
    X(ClearColor, PFNGLCLEARCOLORPROC)                                                             \
    X(CompileShader, PFNGLCOMPILESHADERPROC)                                                       \
    X(CreateProgram, PFNGLCREATEPROGRAMPROC)                                                       \
    X(CreateShader, PFNGLCREATESHADERPROC)                                                         \
    X(CullFace, PFNGLCULLFACEPROC)                                                                 \
    X(DeleteBuffers, PFNGLDELETEBUFFERSPROC)                                                       \
    X(DeleteFramebuffers, PFNGLDELETEFRAMEBUFFERSPROC)                                             \
    X(DeleteProgram, PFNGLDELETEPROGRAMPROC)                                                       \
    X(DeleteRenderbuffers, PFNGLDELETERENDERBUFFERSPROC)                                           \
    X(DeleteSamplers, PFNGLDELETESAMPLERSPROC)                                                     \
    X(DeleteShader, PFNGLDELETESHADERPROC)                                                         \
    X(DeleteTextures, PFNGLDELETETEXTURESPROC)                                                     \
    X(DeleteVertexArrays, PFNGLDELETEVERTEXARRAYSPROC)                                             \
    X(DepthFunc, PFNGLDEPTHFUNCPROC)                                                               \
    X(DepthMask, PFNGLDEPTHMASKPROC)                                                               \
    X(Disable, PFNGLDISABLEPROC)                                                                   \
    X(DrawArrays, PFNGLDRAWARRAYSPROC)                                                             \
    X(DrawArraysInstanced, PFNGLDRAWARRAYSINSTANCEDPROC)                                           \
    X(DrawBuffers, PFNGLDRAWBUFFERSPROC)                                                           \
    X(DrawElementsInstanced, PFNGLDRAWELEMENTSINSTANCEDPROC)                                       \
    X(Enable, PFNGLENABLEPROC)                                                                     \
    X(EnableVertexAttribArray, PFNGLENABLEVERTEXATTRIBARRAYPROC)                                   \
    X(Finish, PFNGLFINISHPROC)                                                                     \
    X(Flush, PFNGLFLUSHPROC)                                                                       \
    X(FramebufferRenderbuffer, PFNGLFRAMEBUFFERRENDERBUFFERPROC)                                   \
    X(FramebufferTextureLayer, PFNGLFRAMEBUFFERTEXTURELAYERPROC)                                   \
    X(FrontFace, PFNGLFRONTFACEPROC)                                                               \
    X(GenBuffers, PFNGLGENBUFFERSPROC)                                                             \
    X(GenFramebuffers, PFNGLGENFRAMEBUFFERSPROC)                                                   \
    X(GenRenderbuffers, PFNGLGENRENDERBUFFERSPROC)                                                 \
    X(GenSamplers, PFNGLGENSAMPLERSPROC)                                                           \
    X(GenTextures, PFNGLGENTEXTURESPROC)                                                           \
    X(GenVertexArrays, PFNGLGENVERTEXARRAYSPROC)                                                   \
    X(GenerateMipmap, PFNGLGENERATEMIPMAPPROC)                                                     \
    X(GetError, PFNGLGETERRORPROC)                                                                 \
    X(GetIntegerv, PFNGLGETINTEGERVPROC)                                                           \
    X(GetProgramInfoLog, PFNGLGETPROGRAMINFOLOGPROC)                                               \
    X(GetProgramiv, PFNGLGETPROGRAMIVPROC)                                                         \
    X(GetShaderInfoLog, PFNGLGETSHADERINFOLOGPROC)                                                 \
    X(GetShaderiv, PFNGLGETSHADERIVPROC)                                                           \
    X(GetString, PFNGLGETSTRINGPROC)                                                               \
    X(GetUniformLocation, PFNGLGETUNIFORMLOCATIONPROC)                                             \
    X(LinkProgram, PFNGLLINKPROGRAMPROC)                                                           \
    X(PixelStorei, PFNGLPIXELSTOREIPROC)                                                           \
    X(PolygonOffset, PFNGLPOLYGONOFFSETPROC)                                                       \
    X(ReadBuffer, PFNGLREADBUFFERPROC)                                                             \
    X(ReadPixels, PFNGLREADPIXELSPROC)                                                             \
    X(RenderbufferStorageMultisample, PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC)                     \
    X(SamplerParameteri, PFNGLSAMPLERPARAMETERIPROC)                                               \
    X(Scissor, PFNGLSCISSORPROC)                                                                   \
    X(ShaderSource, PFNGLSHADERSOURCEPROC)                                                         \
    X(TexImage2D, PFNGLTEXIMAGE2DPROC)                                                             \
    X(TexImage3D, PFNGLTEXIMAGE3DPROC)                                                             \
    X(TexParameteri, PFNGLTEXPARAMETERIPROC)                                                       \
    X(Uniform1f, PFNGLUNIFORM1FPROC)                                                               \
    X(Uniform1i, PFNGLUNIFORM1IPROC)                                                               \
    X(Uniform4f, PFNGLUNIFORM4FPROC)                                                               \
    X(Uniform4fv, PFNGLUNIFORM4FVPROC)                                                             \
    X(UseProgram, PFNGLUSEPROGRAMPROC)                                                             \
    X(VertexAttribDivisor, PFNGLVERTEXATTRIBDIVISORPROC)                                           \
    X(VertexAttribPointer, PFNGLVERTEXATTRIBPOINTERPROC)                                           \
    X(Viewport, PFNGLVIEWPORTPROC)

typedef struct mm_gl {
#define MM_GL_MEMBER(name, type) type name;
    MM_GL_FUNCTIONS(MM_GL_MEMBER)
#undef MM_GL_MEMBER
} mm_gl;

/* The first lines of every shader. */
extern const char mm_gl_shader_preamble[];

/* Fills the table for the current context. False if that is too old. */
bool mm_gl_load(mm_gl *gl, mm_gl_loader *load);

/* The font that the build compiles in. The browser's build has none. */
mm_font mm_gl_built_in_font(void);

/* OpenGL takes an offset into a buffer as a pointer. */
static inline const void *mm_gl_offset(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

/* Points an attribute of the bound vertex array at numbers in the bound buffer. */
static inline void mm_gl_point_at(const mm_gl *gl, GLuint attribute, GLint count, GLenum type,
                                  size_t stride, size_t offset) {
    gl->EnableVertexAttribArray(attribute);
    gl->VertexAttribPointer(attribute, count, type, type != GL_FLOAT, (GLsizei)stride,
                            mm_gl_offset(offset));
}

static inline void mm_gl_switch(const mm_gl *gl, GLenum capability, bool on) {
    (on ? gl->Enable : gl->Disable)(capability);
}

#endif

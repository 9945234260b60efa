/* Draws frames with OpenGL 3.3 or WebGL2. Every call needs the context that the renderer was made
 * in to be current. A picture depends on its frame and options alone, never on what was drawn
 * before. */
#ifndef MM_RENDER_GL_RENDERER_H
#define MM_RENDER_GL_RENDERER_H

#include "render/scene/font.h"
#include "render/scene/options.h"
#include "render/scene/text_shaper.h"

typedef struct mm_renderer mm_renderer;

/* As glfwGetProcAddress and eglGetProcAddress are. */
typedef void (*mm_gl_function)(void);
typedef mm_gl_function mm_gl_loader(const char *name);

typedef struct mm_render_statistics {
    size_t draw_calls; /* in the last picture, its shadows included */
    size_t triangles;
    size_t shapes;          /* those that were in view */
    size_t texture_uploads; /* of programs' textures and meshes, since the renderer was made */
    size_t mesh_uploads;
    bool lacked_font; /* the last picture left out text, since no font was set */
} mm_render_statistics;

/* The caller owns the result. NULL, with the cause in `report`, if OpenGL 3.3 is lacking. In a
 * browser `load` is not used. */
mm_renderer *mm_renderer_new(mm_gl_loader *load, mm_report *report);
void mm_renderer_free(mm_renderer *renderer);

/* The font of all text, which must outlive the renderer. On the desktop it starts as DejaVu Sans;
 * in a browser there is none until this is called. */
void mm_renderer_set_font(mm_renderer *renderer, mm_font font);

/* What sets lines that the font cannot, in place of the system's. The first character of a program
 * that no font has gets a warning in the picture's report. */
void mm_renderer_set_shaper(mm_renderer *renderer, mm_text_shaper shaper);

/* Drops the textures and meshes of the program that was drawn last. Call it before drawing a
 * program that replaces a freed one, since the two may have one address. */
void mm_renderer_forget_program(mm_renderer *renderer);

/* False, with the cause in `report`, if a side is below 1 or past OpenGL's limit. */
bool mm_renderer_check_size(const mm_renderer *renderer, int width, int height, mm_report *report);

/* Draws a picture, and leaves its framebuffer bound. False, with the cause in `report`, if the size
 * is below 1 or past OpenGL's limit, or memory runs out; and with nothing reported if the progress
 * cancels it. */
bool mm_renderer_draw(mm_renderer *renderer, const mm_frame *frame,
                      const mm_render_options *options, mm_report *report);

/* Copies out the last picture, with whatever has been drawn over it: four bytes a pixel, top row
 * first. For a window, call it before the buffers are swapped. */
void mm_renderer_read(mm_renderer *renderer, uint8_t *pixels);

/* Takes the next `rows` rows of a picture, as mm_renderer_read() lays them out. False stops it. */
typedef bool mm_row_writer(const uint8_t *pixels, int rows, void *user);

/* Draws a picture that is not for a window, and hands it out from the top down. One of more than
 * 4096x4096 pixels comes in bands, so that the memory needed does not grow with it, and is at full
 * resolution whatever the quality. It fails as mm_renderer_draw() does, or if `write` does. */
bool mm_renderer_draw_rows(mm_renderer *renderer, const mm_frame *frame,
                           const mm_render_options *options, mm_row_writer *write, void *user,
                           mm_report *report);

mm_render_statistics mm_renderer_statistics(const mm_renderer *renderer);

/* The driver's name for the device, such as "llvmpipe (LLVM 15.0.6, 256 bits)". */
const char *mm_renderer_device(const mm_renderer *renderer);

#endif

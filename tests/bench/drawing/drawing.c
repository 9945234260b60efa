/* bench_drawing FILE FRAMES draw|prepare [NAME=VALUE]: the device's name, and then the processor's
 * milliseconds for each frame from t = 2, at 1280x720 and the best quality, with no text.
 *
 * `draw` runs from the VM's finished frame to its pixels in memory. `prepare` is the same with
 * OpenGL's drawing calls doing nothing, which leaves culling, batching and uploading. With RELEASED
 * defined, this file compiles against release 1.0. */
#include "render/context/context.h"
#include "vm/base/report.h"

#ifdef RELEASED
#include "render/framing.h"
#else
#include "vm/view/framing.h"
#endif

#include <motionmachine/assemble.h>
#include <stdio.h>
#include <time.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720
};

static mm_gl_loader *load_real;

static void skip_clear(unsigned mask) {
    (void)mask;
}

static void skip_elements(unsigned mode, int count, unsigned type, const void *first,
                          int instances) {
    (void)mode, (void)count, (void)type, (void)first, (void)instances;
}

static void skip_blit(int a, int b, int c, int d, int e, int f, int g, int h, unsigned mask,
                      unsigned filter) {
    (void)a, (void)b, (void)c, (void)d, (void)e, (void)f, (void)g, (void)h, (void)mask,
        (void)filter;
}

/* Some work is done only to help llvmpipe, and is no part of preparing for a GPU. */
static const char *get_string(unsigned name) {
    enum {
        RENDERER = 0x1F01
    };
    return name == RENDERER ? "none" : ((const char *(*)(unsigned))load_real("glGetString"))(name);
}

static mm_gl_function load_without_drawing(const char *name) {
    if (strcmp(name, "glGetString") == 0) {
        return (mm_gl_function)get_string;
    }
    return strcmp(name, "glClear") == 0                   ? (mm_gl_function)skip_clear
           : strcmp(name, "glDrawElementsInstanced") == 0 ? (mm_gl_function)skip_elements
           : strcmp(name, "glBlitFramebuffer") == 0       ? (mm_gl_function)skip_blit
                                                          : load_real(name);
}

/* The first frame compiles the shaders, and is not counted. */
static bool time_frames(mm_renderer *renderer, mm_world *world, const mm_orbit *orbit, int frames,
                        bool draws, mm_report *report) {
    static uint8_t pixels[4 * WIDTH * HEIGHT];
    puts(mm_renderer_device(renderer));
    for (int i = -1; i < frames; i++) {
        const mm_frame *frame = mm_world_draw(world, 2 + fmax(i, 0) / 30, report);
        if (!frame) {
            return false;
        }
        const mm_render_options options = {WIDTH, HEIGHT, mm_view_of_frame(frame, orbit),
                                           .hide_screen = true};
        const clock_t start = clock();
        if (!mm_renderer_draw(renderer, frame, &options, report)) {
            return false;
        }
        if (draws) {
            mm_renderer_read(renderer, pixels);
        }
        if (i >= 0) {
            printf("%.2f\n", 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
        }
    }
    return true;
}

static bool run(const mm_program *program, mm_world *world, int frames, bool draws,
                mm_report *report) {
    mm_context context;
    if (!mm_context_open(&context, report)) {
        return false;
    }
    const mm_framing framing = mm_framing_of_world(world, program);
    const mm_orbit orbit = mm_framing_orbit(&framing, (double)WIDTH / HEIGHT);
    load_real = context.load;
    mm_renderer *renderer = mm_renderer_new(draws ? load_real : load_without_drawing, report);
    const bool ok = renderer && time_frames(renderer, world, &orbit, frames, draws, report);
    mm_renderer_free(renderer);
    mm_context_close(&context);
    return ok;
}

static bool set_variable(const mm_program *program, mm_world *world, char *setting) {
    char *equals = strchr(setting, '=');
    if (!equals) {
        return false;
    }
    *equals = '\0';
    return mm_world_set_variable(world, mm_program_find_variable(program, setting),
                                 strtod(equals + 1, NULL));
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: bench_drawing FILE FRAMES draw|prepare [NAME=VALUE]\n", stderr);
        return 2;
    }
    mm_report *report = mm_report_new();
    mm_program *program = mm_assemble_file(argv[1], NULL, report);
    mm_world *world = program ? mm_world_new(program, 0, NULL) : NULL;
    const bool ok =
        world && (argc < 5 || set_variable(program, world, argv[4])) &&
        run(program, world, (int)strtol(argv[2], NULL, 10), strcmp(argv[3], "draw") == 0, report);
    fputs(report ? mm_report_text(report) : "", stderr);
    mm_world_free(world);
    mm_program_free(program);
    mm_report_free(report);
    return ok ? 0 : 1;
}

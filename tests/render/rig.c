#include "tests/render/rig.h"

#include "render/context/context.h"
#include "vm/view/framing.h"

#include <string.h>

static mm_context context;
static mm_renderer *renderer;

int rig_open(void **state) {
    (void)state;
    mm_report report = {0};
    renderer = mm_context_open(&context, &report) ? mm_renderer_new(context.load, &report) : NULL;
    print_error("%s", mm_report_text(&report));
    mm_buffer_free(&report.text);
    return renderer ? 0 : -1;
}

int rig_close(void **state) {
    (void)state;
    mm_renderer_free(renderer);
    mm_context_close(&context);
    return 0;
}

mm_renderer *rig_renderer(void) {
    return renderer;
}

static const char *get_string(unsigned name) {
    enum {
        RENDERER = 0x1F01
    };
    return name == RENDERER ? "a GPU"
                            : ((const char *(*)(unsigned))context.load("glGetString"))(name);
}

static mm_gl_function load_as_gpu(const char *name) {
    return strcmp(name, "glGetString") == 0 ? (mm_gl_function)get_string : context.load(name);
}

void rig_pose_as_gpu(bool is_gpu) {
    mm_renderer_free(renderer);
    renderer = mm_renderer_new(is_gpu ? load_as_gpu : context.load, NULL);
    assert_non_null(renderer);
}

const picture *shoot_frame(const mm_frame *frame, mm_render_options options) {
    static picture shots[4];
    static size_t taken;
    picture *shot = &shots[taken++ % MM_COUNT_OF(shots)];
    options.width = SIDE;
    options.height = SIDE;
    if (options.view.projection.fov == 0) {
        const mm_orbit orbit = mm_framing_orbit(&(mm_framing){0}, 1);
        options.view = mm_view_of_frame(frame, &orbit);
    }
    mm_report report = {0};
    if (!mm_renderer_draw(renderer, frame, &options, &report)) {
        fail_msg("%s", mm_report_text(&report));
    }
    mm_renderer_read(renderer, (uint8_t *)shot);
    return shot;
}

const picture *shoot_with(const char *source, mm_render_options options) {
    test_scene scene = scene_open(source);
    const picture *shot = shoot_frame(scene_draw(&scene, 0), options);
    mm_renderer_forget_program(renderer);
    scene_close(&scene);
    return shot;
}

const picture *shoot(const char *source) {
    return shoot_with(source, (mm_render_options){0});
}

const picture *shoot_clear(const char *source) {
    return shoot_with(source, (mm_render_options){.clear_background = true});
}

pixel pixel_at(const picture *shot, double x, double y) {
    return shot->at[(int)((4 - y) * SIDE / 8)][(int)((4 + x) * SIDE / 8)];
}

double covered_area(const picture *shot) {
    double pixels = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            pixels += shot->at[y][x].alpha / 255.0;
        }
    }
    return 64 * pixels / (SIDE * SIDE);
}

static int difference_at(const picture *a, const picture *b, size_t byte) {
    return abs(((const uint8_t *)a)[byte] - ((const uint8_t *)b)[byte]);
}

double mean_difference(const picture *a, const picture *b) {
    double sum = 0;
    for (size_t i = 0; i < sizeof *a; i++) {
        sum += difference_at(a, b, i);
    }
    return sum / sizeof *a;
}

int worst_difference(const picture *a, const picture *b) {
    int worst = 0;
    for (size_t i = 0; i < sizeof *a; i++) {
        worst = difference_at(a, b, i) > worst ? difference_at(a, b, i) : worst;
    }
    return worst;
}

/* Source text to pixels, in one context that a whole test program shares. */
#ifndef MM_TESTS_RENDER_RIG_H
#define MM_TESTS_RENDER_RIG_H

#include "render/gl/renderer.h"
#include "tests/support/scene.h"

enum {
    SIDE = 128
};

/* With this first, the eye is at z = 4, and the plane z = 0 shows from -4 to 4: 16 pixels a unit.
 */
#define FRONT "push\n translate z 4\n camera 90deg\n pop\n"

/* The same from y = 4, looking down, with -z up the picture. */
#define ABOVE "push\n translate y 4\n rotate x -90deg\n camera 90deg\n pop\n"

/* A white square from -1 to 1 in x and y. */
#define SQUARE "drawBox -1,-1,0, 1,1,0\n"

typedef struct pixel {
    uint8_t red, green, blue, alpha;
} pixel;

typedef struct picture {
    pixel at[SIDE][SIDE]; /* by row from the top, then by column */
} picture;

/* cmocka's group fixtures. */
int rig_open(void **state);
int rig_close(void **state);

mm_renderer *rig_renderer(void);

/* Replaces the renderer. As a GPU's, it takes none of the ways that are kept for llvmpipe. */
void rig_pose_as_gpu(bool is_gpu);

/* The size is set here, and the view too if its `fov` is 0. The result lasts for the next three
 * calls. */
const picture *shoot_frame(const mm_frame *frame, mm_render_options options);
const picture *shoot_with(const char *source, mm_render_options options);
const picture *shoot(const char *source);
const picture *shoot_clear(const char *source);

/* The pixel that shows (x, y, 0) from FRONT, or (x, 0, -y) from ABOVE. */
pixel pixel_at(const picture *shot, double x, double y);

/* The area that a picture on a clear background covers, in square units of that plane. */
double covered_area(const picture *shot);

/* The mean and the greatest difference of a channel. */
double mean_difference(const picture *a, const picture *b);
int worst_difference(const picture *a, const picture *b);

#define assert_color(actual, r, g, b, tolerance)                                                   \
    do {                                                                                           \
        const pixel seen = (actual);                                                               \
        assert_near(seen.red, (r), (tolerance));                                                   \
        assert_near(seen.green, (g), (tolerance));                                                 \
        assert_near(seen.blue, (b), (tolerance));                                                  \
    } while (0)

#endif

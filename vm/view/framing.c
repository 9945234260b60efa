#include "vm/view/framing.h"

#include "vm/frame/runs.h"
#include "vm/geometry/drawn.h"
#include "vm/maths/maths.h"
#include "vm/world/inspect.h"

#include <math.h>

enum {
    MOST_SAMPLES = 32,
    DRAWS_TO_SAMPLE = 300000, /* over all samples */
    GROUND_SIZES = 256        /* a float's powers of two */
};

static const double LONGEST_GAME_SAMPLE = 3;
static const double EMPTY_DISTANCE = 6.5; /* shows a cube of side 2 */
static const double GOLDEN_RATIO = 1.6180339887;
static const double FLAT = 0.1;    /* the ground's height over its width, at most */
static const double LARGE = 1.5;   /* ground this many times the size of the rest is left out */
static const double MARGIN = 1.14; /* the picture's size over that of what is in it */
static const mm_orbit ANGLES = {
    .yaw = 30 * MM_PI / 180, .pitch = 20 * MM_PI / 180, .projection = {.fov = 35 * MM_PI / 180}};

/* Along the view's own axes, an eye at e sees a point p within its right plane, which spreads by a
 * slope s, if p.x + s * p.z <= e.x + s * e.z. A framing keeps the most that the left side comes to,
 * for each plane and for these multiples of the view's vertical slope. */
static const double SLOPES[MM_FRAMING_SLOPES] = {0, 0.5, 1, 1.5, 2, 4};

/* Ground is kept apart, by size, until the size of what stands on it is known. */
typedef struct observed {
    mm_vector outward[4][MM_FRAMING_SLOPES];
    mm_framing standing;
    mm_framing ground[GROUND_SIZES];
} observed;

static double vertical_slope(void) {
    return mm_projection_height(ANGLES.projection, 1) / 2 / MARGIN;
}

static void aim_planes(observed *seen) {
    const mm_affine axes = mm_orbit_view(&ANGLES).matrix;
    for (int plane = 0; plane < 4; plane++) {
        const mm_vector side =
            mm_vector_scale(mm_affine_column(&axes, plane / 2), plane % 2 ? -1 : 1);
        for (int i = 0; i < MM_FRAMING_SLOPES; i++) {
            seen->outward[plane][i] = mm_vector_add(
                side, mm_vector_scale(mm_affine_column(&axes, 2), SLOPES[i] * vertical_slope()));
        }
    }
}

static void include(mm_framing *framing, const mm_framing *more) {
    if (!framing->found) {
        *framing = *more;
        return;
    }
    const mm_vector low = framing->low;
    const mm_vector high = framing->high;
    framing->low =
        (mm_vector){fmin(low.x, more->low.x), fmin(low.y, more->low.y), fmin(low.z, more->low.z)};
    framing->high = (mm_vector){fmax(high.x, more->high.x), fmax(high.y, more->high.y),
                                fmax(high.z, more->high.z)};
    for (int plane = 0; plane < 4; plane++) {
        for (int i = 0; i < MM_FRAMING_SLOPES; i++) {
            const double other = more->planes[plane][i];
            framing->planes[plane][i] =
                other > framing->planes[plane][i] ? other : framing->planes[plane][i];
        }
    }
}

/* How far a shape reaches from its centre along `direction`, given its three half axes. */
static double reach_of(mm_opcode op, const mm_vector halves[3], mm_vector direction) {
    const double x = fabs(mm_vector_dot(halves[0], direction));
    const double y = fabs(mm_vector_dot(halves[1], direction));
    const double z = fabs(mm_vector_dot(halves[2], direction));
    if (op == MM_OP_DRAW_SPHERE) {
        return sqrt(x * x + y * y + z * z);
    }
    const bool is_round = op == MM_OP_DRAW_CYLINDER || op == MM_OP_DRAW_CONE;
    return y + (is_round ? sqrt(x * x + z * z) : x + z);
}

static void push_planes(const observed *seen, const mm_draw *draw, const mm_bounds *local,
                        mm_framing *framing) {
    const mm_vector half = mm_vector_scale(mm_vector_subtract(local->high, local->low), 0.5);
    const mm_vector centre = mm_affine_point(draw->matrix, mm_vector_add(local->low, half));
    mm_vector halves[3];
    for (int axis = 0; axis < 3; axis++) {
        halves[axis] =
            mm_vector_scale(mm_affine_column(draw->matrix, axis), mm_vector_part(half, axis));
    }
    for (int plane = 0; plane < 4; plane++) {
        for (int i = 0; i < MM_FRAMING_SLOPES; i++) {
            const mm_vector outward = seen->outward[plane][i];
            framing->planes[plane][i] =
                mm_vector_dot(centre, outward) + reach_of(draw->op, halves, outward);
        }
    }
}

/* Terrain, or a level slab. A level stick that lies askew has such a box too, but little area. */
static bool is_ground(const mm_program *program, const mm_draw *draw, const mm_bounds *local,
                      mm_vector size) {
    if (draw->op == MM_OP_TEXTURED_MODEL) {
        const uint32_t mesh = mm_operand_index(draw->operands->at[0]);
        if (mesh != MM_NO_INDEX && program->meshes.items[mesh].terrain.cells > 0) {
            return true;
        }
    }
    if (draw->op == MM_OP_DRAW_ROD || size.y >= FLAT * fmin(size.x, size.z)) {
        return false;
    }
    const mm_vector sides = mm_vector_subtract(local->high, local->low);
    int long_sides = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double scale = mm_vector_length(mm_affine_column(draw->matrix, axis));
        long_sides += FLAT * scale * mm_vector_part(sides, axis) > size.y;
    }
    return long_sides >= 2;
}

static void observe_draw(observed *seen, const mm_program *program, const mm_draw *draw) {
    const mm_bounds local = mm_draw_bounds(program, draw);
    const mm_bounds bounds = mm_bounds_transform(&local, draw->matrix);
    const mm_vector size = mm_vector_subtract(bounds.high, bounds.low);
    const double extent = size.x + size.y + size.z;
    if (!(extent > 0) || !isfinite((float)extent) || draw->paint->color[3] <= 0) {
        return;
    }
    mm_framing *group = &seen->standing;
    if (is_ground(program, draw, &local, size)) {
        const int power = ilogb(fmax(size.x, size.z)) + GROUND_SIZES / 2;
        group = &seen->ground[power > 0 ? power : 0];
    }
    mm_framing alone = {.found = true, .low = bounds.low, .high = bounds.high};
    push_planes(seen, draw, &local, &alone);
    include(group, &alone);
}

/* The end of a line, or a label, counts as a sphere of no size. */
static void observe_point(observed *seen, const float at[3]) {
    const mm_affine identity = mm_affine_identity();
    const mm_vector point = {at[0], at[1], at[2]};
    mm_framing alone = {.found = true, .low = point, .high = point};
    push_planes(seen, &(mm_draw){.op = MM_OP_DRAW_SPHERE, .matrix = &identity},
                &(mm_bounds){point, point}, &alone);
    include(&seen->standing, &alone);
}

static void observe_frame(observed *seen, const mm_frame *frame) {
    for (size_t i = 0; i < frame->lines.count; i++) {
        observe_point(seen, frame->lines.items[i]->line.from);
        observe_point(seen, frame->lines.items[i]->line.to);
    }
    for (size_t i = 0; i < frame->labels.count; i++) {
        observe_point(seen, frame->labels.items[i]->label.position);
    }
    for (size_t run = 0; run < frame->run_count; run++) {
        for (size_t i = 0; i < frame->runs[run].count; i++) {
            const mm_draw draw = mm_run_draw(&frame->runs[run], i);
            observe_draw(seen, frame->program, &draw);
        }
    }
}

/* Takes in ground from the smallest up, until one is far larger than all before it. */
static mm_framing conclude(const observed *seen) {
    mm_framing framing = seen->standing;
    for (int power = 0; power < GROUND_SIZES; power++) {
        const mm_framing *ground = &seen->ground[power];
        const mm_vector size = mm_vector_subtract(framing.high, framing.low);
        const double largest = LARGE * fmax(size.x, fmax(size.y, size.z));
        const double width = ldexp(1, power - GROUND_SIZES / 2); /* of one slab, at least */
        if (ground->found && (!framing.found || width <= largest)) {
            include(&framing, ground);
        }
    }
    return framing;
}

/* Evenly spaced times would see only one pose of a motion whose period divides the step. */
static double sample_time(size_t sample, size_t count, double duration) {
    const double early = sample + 1 < count ? fmod(GOLDEN_RATIO * (double)sample, 1) : 0;
    const double step = (double)sample - early;
    return duration * step / (double)(count - 1);
}

mm_framing mm_framing_of_source(mm_frame_source *source, void *user, double duration) {
    observed seen = {0};
    aim_planes(&seen);
    size_t count = MOST_SAMPLES;
    for (size_t sample = 0; sample < count; sample++) {
        const mm_frame *frame = source(sample_time(sample, count, duration), user);
        if (!frame) {
            break;
        }
        observe_frame(&seen, frame);
        if (sample == 0 && frame->draw_count > DRAWS_TO_SAMPLE / MOST_SAMPLES) {
            count = 2 + DRAWS_TO_SAMPLE / frame->draw_count / 3;
        }
    }
    return conclude(&seen);
}

typedef struct world_source {
    mm_world *world;
    bool has_camera;
} world_source;

static const mm_frame *frame_of_world(double time, void *user) {
    world_source *source = user;
    const mm_frame *frame = source->has_camera ? NULL : mm_world_draw(source->world, time, NULL);
    source->has_camera = time == 0 && frame && frame->camera;
    return frame;
}

mm_framing mm_framing_of_film(mm_world *world, const mm_program *program, double duration) {
    world_source source = {world, false};
    duration = fmax(duration, mm_program_duration(program));
    if (mm_program_is_game(program)) {
        duration = fmin(duration, LONGEST_GAME_SAMPLE);
    }
    return mm_framing_of_source(frame_of_world, &source, duration);
}

mm_framing mm_framing_of_world(mm_world *world, const mm_program *program) {
    return mm_framing_of_film(world, program, 0);
}

typedef struct eye_place {
    double across;
    double back;
} eye_place;

/* The nearest that the eye can be for a pair of opposite planes, in a view `width` times as wide as
 * it is high. The measures are convex in the slope, so blending two errs on the safe side. */
static eye_place fit_between(const double *one, const double *other, double width) {
    width = fmin(width, SLOPES[MM_FRAMING_SLOPES - 1]);
    int i = 1;
    while (SLOPES[i] < width) {
        i++;
    }
    const double blend = (width - SLOPES[i - 1]) / (SLOPES[i] - SLOPES[i - 1]);
    const double first = one[i - 1] + blend * (one[i] - one[i - 1]);
    const double second = other[i - 1] + blend * (other[i] - other[i - 1]);
    return (eye_place){(first - second) / 2, (first + second) / (2 * width * vertical_slope())};
}

mm_orbit mm_framing_orbit(const mm_framing *framing, double aspect) {
    mm_orbit orbit = ANGLES;
    orbit.distance = EMPTY_DISTANCE;
    if (!framing->found) {
        return orbit;
    }
    const mm_affine axes = mm_orbit_view(&ANGLES).matrix;
    const eye_place wide = fit_between(framing->planes[0], framing->planes[1], aspect);
    const eye_place tall = fit_between(framing->planes[2], framing->planes[3], 1);
    const mm_vector centre = mm_vector_scale(mm_vector_add(framing->low, framing->high), 0.5);
    const double depth = mm_vector_dot(centre, mm_affine_column(&axes, 2));
    orbit.target = mm_affine_direction(&axes, (mm_vector){wide.across, tall.across, depth});
    const double distance = fmax(wide.back, tall.back) - depth;
    const bool is_a_point = mm_vector_length(mm_vector_subtract(framing->high, framing->low)) == 0;
    orbit.distance = is_a_point ? EMPTY_DISTANCE : distance;
    return orbit;
}

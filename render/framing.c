#include "render/framing.h"

#include "render/runs.h"
#include "vm/geometry/shapes.h"
#include "vm/maths/maths.h"
#include "vm/world/inspect.h"

#include <math.h>

enum {
    MOST_SAMPLES = 32,
    DRAWS_TO_SAMPLE = 600000, /* over all samples */
    GROUND_SIZES = 256        /* a float's powers of two */
};

static const double LONGEST_GAME_SAMPLE = 3;
static const double GOLDEN_RATIO = 1.6180339887;
static const double FLAT = 0.1;    /* the ground's height over its width, at most */
static const double LARGE = 1.5;   /* ground this many times the size of the rest is left out */
static const double MARGIN = 1.12; /* the picture's size over that of the box in it */
static const double YAW = 30 * MM_PI / 180;
static const double PITCH = 16 * MM_PI / 180;
static const double PITCH_OVER_FLAT = 32 * MM_PI / 180;
static const double FOV = 35 * MM_PI / 180;

/* Ground is kept apart, by size, until the size of what stands on it is known. */
typedef struct sightings {
    mm_framing standing;
    mm_framing ground[GROUND_SIZES];
} sightings;

static void include(mm_framing *framing, mm_vector low, mm_vector high) {
    if (framing->found) {
        low = (mm_vector){fmin(low.x, framing->low.x), fmin(low.y, framing->low.y),
                          fmin(low.z, framing->low.z)};
        high = (mm_vector){fmax(high.x, framing->high.x), fmax(high.y, framing->high.y),
                           fmax(high.z, framing->high.z)};
    }
    *framing = (mm_framing){low, high, true};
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

static void sight_draw(sightings *seen, const mm_program *program, const mm_draw *draw) {
    const mm_bounds local = mm_shape_bounds(program, draw->op, draw->operands);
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
    include(group, bounds.low, bounds.high);
}

static void sight_frame(sightings *seen, const mm_frame *frame) {
    for (size_t run = 0; run < frame->run_count; run++) {
        for (size_t i = 0; i < frame->runs[run].count; i++) {
            const mm_draw draw = mm_run_draw(&frame->runs[run], i);
            sight_draw(seen, frame->program, &draw);
        }
    }
}

/* Takes in ground from the smallest up, until one is far larger than all before it. */
static mm_framing conclude(const sightings *seen) {
    mm_framing framing = seen->standing;
    for (int power = 0; power < GROUND_SIZES; power++) {
        const mm_framing *ground = &seen->ground[power];
        const mm_vector size = mm_vector_subtract(framing.high, framing.low);
        const double largest = LARGE * fmax(size.x, fmax(size.y, size.z));
        const double width = ldexp(1, power - GROUND_SIZES / 2); /* of one slab, at least */
        if (ground->found && (!framing.found || width <= largest)) {
            include(&framing, ground->low, ground->high);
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
    sightings seen = {0};
    size_t count = MOST_SAMPLES;
    for (size_t sample = 0; sample < count; sample++) {
        const mm_frame *frame = source(sample_time(sample, count, duration), user);
        if (!frame) {
            break;
        }
        sight_frame(&seen, frame);
        if (sample == 0 && frame->draw_count > DRAWS_TO_SAMPLE / MOST_SAMPLES) {
            count = 2 + DRAWS_TO_SAMPLE / frame->draw_count / 2;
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

mm_orbit mm_framing_orbit(const mm_framing *framing, double aspect) {
    const mm_vector low = framing->found ? framing->low : (mm_vector){-1, -1, -1};
    const mm_vector high = framing->found ? framing->high : (mm_vector){1, 1, 1};
    const mm_vector half = mm_vector_scale(mm_vector_subtract(high, low), 0.5);
    mm_orbit orbit = {.target = mm_vector_add(low, half),
                      .yaw = YAW,
                      .pitch = half.y < 0.3 * fmin(half.x, half.z) ? PITCH_OVER_FLAT : PITCH,
                      .fov = FOV};
    const mm_affine axes = mm_orbit_view(&orbit).matrix;
    const double slope = mm_tan(FOV / 2) / MARGIN;
    for (int i = 0; i < 8; i++) {
        const mm_vector corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                  i & 4 ? half.z : -half.z};
        const double across = fabs(mm_vector_dot(corner, mm_affine_column(&axes, 0))) / aspect;
        const double up = fabs(mm_vector_dot(corner, mm_affine_column(&axes, 1)));
        const double nearer = mm_vector_dot(corner, mm_affine_column(&axes, 2));
        orbit.distance = fmax(orbit.distance, nearer + fmax(across, up) / slope);
    }
    return orbit;
}

#include "vm/geometry/unit.h"

#include "vm/geometry/mesh.h"
#include "vm/maths/maths.h"

#include <math.h>

static const uint32_t segments_of[MM_DETAIL_COUNT] = {8, 12, 24, 48};

static const mm_vector origin = {0, 0, 0};
static const mm_vector right = {1, 0, 0};
static const mm_vector left = {-1, 0, 0};
static const mm_vector up = {0, 1, 0};
static const mm_vector down = {0, -1, 0};
static const mm_vector back = {0, 0, 1};
static const mm_vector ahead = {0, 0, -1};

mm_detail mm_detail_for(float radius_in_pixels) {
    for (int detail = 0; detail < MM_DETAIL_FULL; detail++) {
        /* A chord of n falls short of its circle by about r (pi / n)^2 / 2. */
        const double half_angle = MM_PI / segments_of[detail];
        if (radius_in_pixels * half_angle * half_angle <= 1) {
            return (mm_detail)detail;
        }
    }
    return MM_DETAIL_FULL;
}

bool mm_mesh_kind_is_round(mm_mesh_kind kind) {
    return kind == MM_UNIT_SPHERE || kind == MM_UNIT_CYLINDER || kind == MM_UNIT_CONE ||
           kind == MM_UNIT_ROD_CAP || kind == MM_UNIT_ROD_TUBE;
}

/* A mesh in the making. Once memory runs out, adding does nothing. */
typedef struct draft {
    mm_mesh *mesh;
    bool failed;
} draft;

static uint32_t next_vertex(const draft *to) {
    return (uint32_t)to->mesh->vertices.count;
}

static void add_vertex(draft *to, mm_vector position, mm_vector normal, double u, double v) {
    to->failed =
        to->failed || !mm_array_push(&to->mesh->vertices, mm_vertex_make(position, normal, u, v));
}

static void add_triangle(draft *to, uint32_t a, uint32_t b, uint32_t c) {
    to->failed = to->failed || !mm_array_push(&to->mesh->indices, a) ||
                 !mm_array_push(&to->mesh->indices, b) || !mm_array_push(&to->mesh->indices, c);
}

/* Joins the vertices from `first` on as one convex polygon. */
static void end_polygon(draft *to, uint32_t first) {
    for (uint32_t corner = first + 2; corner < next_vertex(to); corner++) {
        add_triangle(to, first, corner - 1, corner);
    }
}

static void end_part(draft *to, size_t first_index) {
    mm_mesh_part part = mm_mesh_plain_part();
    part.first_index = (uint32_t)first_index;
    part.index_count = (uint32_t)(to->mesh->indices.count - first_index);
    to->failed = to->failed || !mm_array_push(&to->mesh->parts, part);
}

static mm_vector blend(mm_vector a, double of_a, mm_vector b, double of_b) {
    return mm_vector_add(mm_vector_scale(a, of_a), mm_vector_scale(b, of_b));
}

typedef struct turn {
    double cosine;
    double sine;
} turn;

/* Exact at each quarter, so that seams close and shapes reach their bounds. */
static turn part_of_turn(uint32_t step, uint32_t steps) {
    static const turn quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const double quarter = 4.0 * step / steps;
    if (quarter == floor(quarter)) {
        return quarters[(size_t)quarter % 4];
    }
    const double angle = 2 * MM_PI * step / steps;
    return (turn){mm_cos(angle), mm_sin(angle)};
}

/* A unit square that shows the whole texture, with its top towards `top`. */
static void add_square(draft *to, mm_vector centre, mm_vector normal, mm_vector top) {
    const mm_vector side = mm_vector_cross(top, normal);
    const uint32_t first = next_vertex(to);
    for (int corner = 0; corner < 4; corner++) {
        const double u = corner == 1 || corner == 2;
        const double v = corner >= 2;
        add_vertex(to, mm_vector_add(centre, blend(side, u - 0.5, top, v - 0.5)), normal, u, v);
    }
    end_polygon(to, first);
}

static void add_box(draft *to) {
    const mm_vector faces[][2] = {{right, up}, {left, up},  {back, up},
                                  {ahead, up}, {up, ahead}, {down, back}};
    for (size_t i = 0; i < MM_COUNT_OF(faces); i++) {
        add_square(to, mm_vector_scale(faces[i][0], 0.5), faces[i][0], faces[i][1]);
    }
}

/* A regular polygon of radius 1, with a corner towards `top`, cut from the texture's middle. */
static void add_disc(draft *to, mm_vector centre, mm_vector normal, mm_vector top, uint32_t sides) {
    const mm_vector side = mm_vector_cross(top, normal);
    const uint32_t first = next_vertex(to);
    for (uint32_t corner = 0; corner < sides; corner++) {
        const turn at = part_of_turn(corner, sides);
        add_vertex(to, mm_vector_add(centre, blend(side, -at.sine, top, at.cosine)), normal,
                   0.5 - at.sine / 2, 0.5 + at.cosine / 2);
    }
    end_polygon(to, first);
}

/* A point on the outline of a shape that is round about y. */
typedef struct ring {
    double radius;
    double y;
    turn tilt; /* of its normal, from level to up */
    double v;
} ring;

/* The texture goes once around, with its middle towards +z. */
static void add_ring(draft *to, ring outline, uint32_t segments) {
    for (uint32_t step = 0; step <= segments; step++) {
        /* A tip has a vertex for each segment, turned to that segment's middle. */
        const uint32_t half_steps = 2 * step + (outline.radius == 0 && step < segments);
        const turn at = part_of_turn(half_steps, 2 * segments);
        const mm_vector outward = {-at.sine, 0, -at.cosine};
        add_vertex(to, blend(outward, outline.radius, up, outline.y),
                   blend(outward, outline.tilt.cosine, up, outline.tilt.sine),
                   half_steps / (2.0 * segments), outline.v);
    }
}

/* Adds a ring above the last one, and the band between them. */
static void add_band(draft *to, ring lower, ring upper, uint32_t segments) {
    const uint32_t above = next_vertex(to);
    const uint32_t below = above - segments - 1;
    add_ring(to, upper, segments);
    for (uint32_t step = 0; step < segments; step++) {
        if (lower.radius > 0) {
            add_triangle(to, below + step, below + step + 1, above + step);
        }
        if (upper.radius > 0) {
            add_triangle(to, below + step + (lower.radius > 0), above + step + 1, above + step);
        }
    }
}

/* From the south pole at step 0 to the north at half of `segments`. */
static ring sphere_ring(uint32_t step, uint32_t segments) {
    const turn at = part_of_turn(step, segments);
    return (ring){at.sine, -at.cosine, {at.sine, -at.cosine}, 2.0 * step / segments};
}

static void add_sphere(draft *to, uint32_t first_ring, uint32_t segments) {
    add_ring(to, sphere_ring(first_ring, segments), segments);
    for (uint32_t step = first_ring; step < segments / 2; step++) {
        add_band(to, sphere_ring(step, segments), sphere_ring(step + 1, segments), segments);
    }
}

static void add_tube(draft *to, uint32_t segments) {
    const ring base = {1, 0, {1, 0}, 0};
    add_ring(to, base, segments);
    add_band(to, base, (ring){1, 1, {1, 0}, 1}, segments);
}

static void add_cone(draft *to, uint32_t segments) {
    const turn tilt = {sqrt(0.5), sqrt(0.5)};
    const ring base = {1, 0, tilt, 0};
    add_ring(to, base, segments);
    add_band(to, base, (ring){0, 1, tilt, 1}, segments);
    add_disc(to, origin, down, back, segments);
}

static mm_vector coin_rim(uint32_t step, uint32_t steps) {
    const turn at = part_of_turn(step, steps);
    return (mm_vector){0, at.cosine, at.sine};
}

/* Each face of the edge shows the whole texture, with its width along the rim. */
static void add_coin_edge(draft *to, uint32_t sides) {
    for (uint32_t side = 0; side < sides; side++) {
        const mm_vector start = coin_rim(side, sides);
        const mm_vector end = coin_rim(side + 1, sides);
        mm_vector normal = mm_vector_add(start, end);
        mm_vector_normalise(&normal);
        const uint32_t first = next_vertex(to);
        add_vertex(to, blend(start, 1, left, MM_COIN_HALF_THICKNESS), normal, 0, 0);
        add_vertex(to, blend(end, 1, left, MM_COIN_HALF_THICKNESS), normal, 1, 0);
        add_vertex(to, blend(end, 1, right, MM_COIN_HALF_THICKNESS), normal, 1, 1);
        add_vertex(to, blend(start, 1, right, MM_COIN_HALF_THICKNESS), normal, 0, 1);
        end_polygon(to, first);
    }
}

static void add_coin(draft *to, uint32_t sides) {
    add_disc(to, mm_vector_scale(right, MM_COIN_HALF_THICKNESS), right, up, sides);
    add_disc(to, mm_vector_scale(left, MM_COIN_HALF_THICKNESS), left, up, sides);
    end_part(to, 0);
    const size_t edge = to->mesh->indices.count;
    add_coin_edge(to, sides);
    end_part(to, edge);
}

static void add_plain_shape(draft *to, mm_mesh_kind kind, uint32_t segments) {
    switch (kind) {
    case MM_UNIT_SPHERE:
        add_sphere(to, 0, segments);
        break;
    case MM_UNIT_ROD_CAP:
        add_sphere(to, segments / 4, segments);
        break;
    case MM_UNIT_CYLINDER:
        add_tube(to, segments);
        add_disc(to, up, up, ahead, segments);
        add_disc(to, origin, down, back, segments);
        break;
    case MM_UNIT_ROD_TUBE:
        add_tube(to, segments);
        break;
    case MM_UNIT_CONE:
        add_cone(to, segments);
        break;
    case MM_UNIT_PLANE:
        add_square(to, origin, up, ahead);
        break;
    case MM_UNIT_SPRITE:
        add_square(to, origin, back, up);
        break;
    default:
        add_box(to);
        break;
    }
    end_part(to, 0);
}

bool mm_unit_mesh_build(mm_mesh_key key, mm_detail detail, mm_mesh *mesh) {
    *mesh = (mm_mesh){0};
    draft made = {.mesh = mesh};
    if (key.kind == MM_UNIT_COIN) {
        add_coin(&made, key.number);
    } else {
        add_plain_shape(&made, key.kind, segments_of[detail]);
    }
    if (made.failed) {
        mm_mesh_free(mesh);
        return false;
    }
    mm_mesh_find_bounds(mesh);
    return true;
}

/* The mesh of a `curve`: a ring around each place. Each ring is the one before it, turned by the
 * least rotation that lays it across the path again (parallel transport), so the tube never twists.
 */
#include "vm/geometry/moving.h"

#include "vm/maths/maths.h"

#include <float.h>
#include <math.h>

enum {
    RING = MM_TUBE_SIDES + 1 /* the first vertex comes twice, for the texture's seam */
};

/* At a bend a ring is stretched, so that the tube keeps its width; but by no more than this. */
#define LONGEST_MITRE 1.5

typedef struct section {
    mm_vector
        in; /* the unit directions in which the path arrives and leaves; zero if it does not */
    mm_vector out;
    mm_vector tangent;
    mm_vector normal; /* towards the ring's first vertex */
} section;

typedef struct tube {
    const mm_points *places;
    uint32_t steps;
    section *sections;
    bool is_closed;
    bool is_joined; /* closed, and as thick at both ends */
    double cosines[RING];
    double sines[RING];
} tube;

static bool is_zero(mm_vector v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static mm_vector blend(mm_vector a, double of_a, mm_vector b, double of_b) {
    return mm_vector_add(mm_vector_scale(a, of_a), mm_vector_scale(b, of_b));
}

/* Places that coincide share their directions, and so their ring. */
static void find_directions(tube *t, double gap) {
    mm_vector direction = {0, 0, 0};
    uint32_t first = 0; /* of the places that coincide with the latest */
    for (uint32_t i = 0; i <= t->steps; i++) {
        mm_vector step =
            mm_vector_subtract(mm_points_at(t->places, i), mm_points_at(t->places, first));
        if (mm_vector_length(step) > gap && mm_vector_normalise(&step)) {
            for (direction = step; first < i; first++) {
                t->sections[first].out = direction;
            }
        }
        t->sections[i] = (section){.in = direction};
    }
    const mm_vector span =
        mm_vector_subtract(mm_points_at(t->places, t->steps), mm_points_at(t->places, 0));
    const mm_vector start = t->sections[0].out;
    t->is_closed = mm_vector_length(span) <= 2 * gap && !is_zero(start) &&
                   mm_vector_dot(start, direction) > -0.99;
    for (uint32_t i = 0; t->is_closed && i <= t->steps; i++) {
        section *s = &t->sections[i];
        s->in = is_zero(s->in) ? direction : s->in;
        s->out = is_zero(s->out) ? start : s->out;
    }
}

/* Halfway between the two directions; or where the path turns right back, the first of them. */
static mm_vector tangent_of(const section *s) {
    mm_vector sum = mm_vector_add(s->in, s->out);
    if (mm_vector_dot(sum, sum) > 1e-4 && mm_vector_normalise(&sum)) {
        return sum;
    }
    return is_zero(s->in) ? (mm_vector){0, 1, 0} : s->in;
}

/* The unit vector across `tangent` that is nearest to `wanted`; any, if all are as near. */
static mm_vector across(mm_vector tangent, mm_vector wanted) {
    mm_vector normal = blend(wanted, 1, tangent, -mm_vector_dot(wanted, tangent));
    if (mm_vector_dot(normal, normal) < 1e-6) {
        normal = mm_vector_cross(tangent, fabs(tangent.z) < 0.9 ? (mm_vector){0, 0, 1}
                                                                : (mm_vector){1, 0, 0});
    }
    mm_vector_normalise(&normal);
    return normal;
}

/* A vector across `from`, after the least rotation that takes `from` to `to`. */
static mm_vector transport(mm_vector vector, mm_vector from, mm_vector to) {
    const double closeness = 1 + mm_vector_dot(from, to);
    const double share = closeness > 1e-6 ? mm_vector_dot(vector, to) / closeness : 0;
    return across(to, blend(vector, 1, mm_vector_add(from, to), -share));
}

/* A loop that is not flat comes back turned. That is spread along it, so that its ends match. */
static void untwist(tube *t) {
    const section *first = &t->sections[0];
    const mm_vector last = t->sections[t->steps].normal;
    const double sine = mm_vector_dot(mm_vector_cross(last, first->normal), first->tangent);
    const double whole = mm_atan2(sine, mm_vector_dot(last, first->normal));
    for (uint32_t i = 1; i <= t->steps; i++) {
        section *s = &t->sections[i];
        const double angle = whole * i / t->steps;
        s->normal =
            blend(s->normal, mm_cos(angle), mm_vector_cross(s->tangent, s->normal), mm_sin(angle));
    }
}

static void find_frames(tube *t) {
    for (uint32_t i = 0; i <= t->steps; i++) {
        section *s = &t->sections[i];
        s->tangent = tangent_of(s);
        s->normal = i == 0 ? across(s->tangent, (mm_vector){0, 0, 1})
                           : transport(s[-1].normal, s[-1].tangent, s->tangent);
    }
    if (t->is_closed) {
        untwist(t);
    }
}

/* Within a float, for a tube so large that it would overflow one. */
static mm_vector held(mm_vector v) {
    return (mm_vector){fmax(-FLT_MAX, fmin(v.x, FLT_MAX)), fmax(-FLT_MAX, fmin(v.y, FLT_MAX)),
                       fmax(-FLT_MAX, fmin(v.z, FLT_MAX))};
}

static void write_ring(const tube *t, uint32_t index, mm_vertex *ring) {
    const section *s = &t->sections[index];
    const mm_vector side = mm_vector_cross(s->tangent, s->normal);
    mm_vector bend = mm_vector_subtract(s->out, s->in);
    const double cosine = mm_vector_dot(s->in, s->tangent);
    const bool bends =
        cosine > 0 && cosine < 1 - 1e-6 && !is_zero(s->out) && mm_vector_normalise(&bend);
    const double stretch = bends ? fmin(1 / cosine, LONGEST_MITRE) - 1 : 0;
    const mm_vector centre = mm_points_at(t->places, index);
    const double radius = fabsf(t->places->radii[index]);
    const bool is_huge = mm_vector_length(centre) + 2 * radius > FLT_MAX;
    for (int k = 0; k < RING; k++) {
        const mm_vector outward = blend(s->normal, t->cosines[k], side, t->sines[k]);
        const mm_vector offset = blend(outward, 1, bend, stretch * mm_vector_dot(outward, bend));
        const mm_vector position = blend(centre, 1, offset, radius);
        ring[k] = mm_vertex_make(is_huge ? held(position) : position, outward,
                                 (double)index / t->steps, 1 - (double)k / MM_TUBE_SIDES);
        mm_points_color(t->places, index, ring[k].color);
    }
}

/* A copy of the ring at one end, facing along the tube, and its triangles. */
static uint32_t *add_cap(const tube *t, bool is_last, mm_vertex *vertices, uint32_t *indices) {
    const uint32_t end = is_last ? t->steps : 0;
    const uint32_t first = (t->steps + 1 + is_last) * RING;
    const mm_vector normal = mm_vector_scale(t->sections[end].tangent, is_last ? 1 : -1);
    for (uint32_t k = 0; k < RING; k++) {
        vertices[first + k] = vertices[end * RING + k];
        for (int axis = 0; axis < 3; axis++) {
            vertices[first + k].normal[axis] = (float)mm_vector_part(normal, axis);
        }
    }
    for (uint32_t k = 1; !t->is_joined && k + 1 < MM_TUBE_SIDES; k++) {
        *indices++ = first;
        *indices++ = first + k + !is_last;
        *indices++ = first + k + is_last;
    }
    return indices;
}

bool mm_build_curve(mm_arena *arena, const mm_points *places, uint32_t steps, mm_mesh *mesh) {
    if (!mm_mesh_in_arena(arena, mm_curve_counts(steps), mesh)) {
        return false;
    }
    tube t = {.places = places,
              .steps = steps,
              .sections = mm_arena_take(arena, ((size_t)steps + 1) * sizeof(section))};
    if (!t.sections) {
        return false;
    }
    for (int k = 0; k < RING; k++) {
        const double angle = 2 * MM_PI * (k % MM_TUBE_SIDES) / MM_TUBE_SIDES;
        t.cosines[k] = mm_cos(angle);
        t.sines[k] = mm_sin(angle);
    }
    find_directions(&t, mm_points_bound(places, (size_t)steps + 1, mesh->low, mesh->high));
    find_frames(&t);
    mm_vertex *vertices = mesh->vertices.items;
    for (uint32_t i = 0; i <= steps; i++) {
        write_ring(&t, i, &vertices[(size_t)i * RING]);
    }
    t.is_joined = t.is_closed && places->radii[0] == places->radii[steps];
    for (size_t k = 0; t.is_joined && k < RING; k++) {
        memcpy(vertices[(size_t)steps * RING + k].position, vertices[k].position,
               sizeof vertices->position);
    }
    uint32_t *end = mm_index_grid(mesh->indices.items, MM_TUBE_SIDES, steps);
    end = add_cap(&t, true, vertices, add_cap(&t, false, vertices, end));
    mesh->indices.count = (size_t)(end - mesh->indices.items);
    mesh->parts.items[0].index_count = (uint32_t)mesh->indices.count;
    mm_mesh_find_bounds(mesh);
    return true;
}

#include "vm/geometry/normals.h"

#include "vm/geometry/weld.h"
#include "vm/maths/maths.h"

/* Faces that meet at more than 40 degrees keep their edge. */
#define CREASE_COSINE 0.766

enum {
    MOST_BLENDED =
        256 /* where more triangles than this meet, as at a cone's tip, each stays flat */
};

/* One of the triangles' corners that lie at one position. */
typedef struct share {
    uint32_t *index; /* in the mesh */
    uint32_t vertex; /* as it was welded, before it got a normal */
    bool lacks_normal;
    uint32_t group;
    mm_vector normal; /* of its face */
    double angle;     /* its weight, so that it does not matter how a surface was cut into faces */
} share;

/* Corner 3 * f + k is the k-th of facet f. */
typedef struct smoother {
    mm_mesh *mesh;
    const mm_facet *facets;
    uint32_t *first_corners; /* for each position, in a list that ends with MM_NO_INDEX */
    uint32_t *next_corners;
    size_t position_count;
    MM_ARRAY(share) shares;
} smoother;

static uint32_t *index_of(const smoother *work, uint32_t corner) {
    return &work->mesh->indices.items[work->facets[corner / 3].first_index + corner % 3];
}

/* Vertices on the two sides of a seam in a texture differ, and are still at one position. */
static bool number_positions(smoother *work, uint32_t *numbers) {
    mm_mesh positions = {0};
    mm_welder welder = {0};
    bool numbered = true;
    for (size_t i = 0; numbered && i < work->mesh->vertices.count; i++) {
        mm_corner bare = {0};
        memcpy(bare.vertex.position, work->mesh->vertices.items[i].position, 3 * sizeof(float));
        numbers[i] = mm_weld_corner(&welder, &positions, &bare);
        numbered = numbers[i] != MM_NO_INDEX;
    }
    work->position_count = positions.vertices.count;
    mm_mesh_free(&positions);
    free(welder.slots);
    return numbered;
}

static bool list_corners_by_position(smoother *work, size_t corner_count) {
    const size_t vertex_count = work->mesh->vertices.count;
    uint32_t *positions = malloc(vertex_count * sizeof *positions);
    work->first_corners = malloc(vertex_count * sizeof *work->first_corners);
    work->next_corners = malloc(corner_count * sizeof *work->next_corners);
    const bool listed =
        positions && work->first_corners && work->next_corners && number_positions(work, positions);
    if (listed) {
        memset(work->first_corners, 0xff, vertex_count * sizeof *work->first_corners);
        for (uint32_t corner = (uint32_t)corner_count; corner-- > 0;) {
            uint32_t *first = &work->first_corners[positions[*index_of(work, corner)]];
            work->next_corners[corner] = *first;
            *first = corner;
        }
    }
    free(positions);
    return listed;
}

static share share_of(const smoother *work, uint32_t corner) {
    const mm_facet *facet = &work->facets[corner / 3];
    const mm_vertex *vertices = work->mesh->vertices.items;
    const uint32_t *triangle = &work->mesh->indices.items[facet->first_index];
    const uint32_t vertex = triangle[corner % 3];
    const mm_vector at = mm_vertex_position(&vertices[vertex]);
    const mm_vector a =
        mm_vector_subtract(mm_vertex_position(&vertices[triangle[(corner + 1) % 3]]), at);
    const mm_vector b =
        mm_vector_subtract(mm_vertex_position(&vertices[triangle[(corner + 2) % 3]]), at);
    const double sine = mm_vector_length(mm_vector_cross(a, b));
    return (share){.index = index_of(work, corner),
                   .vertex = vertex,
                   .lacks_normal = mm_vertex_lacks_normal(&vertices[vertex]),
                   .group = facet->group,
                   .normal = {facet->normal[0], facet->normal[1], facet->normal[2]},
                   .angle = sine > 0 ? mm_atan2(sine, mm_vector_dot(a, b)) : 0};
}

/* Corners that blend the same faces add them in the same order, and so get the same bits. */
static mm_vector blended_normal(const share *own, const share *shares, size_t count) {
    mm_vector sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        if (shares[i].group == own->group &&
            (own->group != MM_SMOOTH_BY_ANGLE ||
             mm_vector_dot(own->normal, shares[i].normal) >= CREASE_COSINE)) {
            sum = mm_vector_add(sum, mm_vector_scale(shares[i].normal, shares[i].angle));
        }
    }
    return mm_vector_normalise(&sum) ? sum : own->normal;
}

static bool have_one_normal(const mm_vertex *a, const mm_vertex *b) {
    return a->normal[0] == b->normal[0] && a->normal[1] == b->normal[1] &&
           a->normal[2] == b->normal[2];
}

/* The first corner of a vertex sets its normal. A later one with another normal needs a copy of the
 * vertex, unless one of the `earlier` corners has made that copy. */
static bool give_normal(mm_mesh *mesh, const share *own, mm_vector normal, const share *earlier,
                        size_t count) {
    if (mm_vertex_lacks_normal(&mesh->vertices.items[own->vertex])) {
        mm_vertex_set_normal(&mesh->vertices.items[own->vertex], normal);
        return true;
    }
    mm_corner wanted = mm_mesh_corner(mesh, own->vertex);
    mm_vertex_set_normal(&wanted.vertex, normal);
    for (size_t i = 0; i < count; i++) {
        if (earlier[i].vertex == own->vertex &&
            have_one_normal(&mesh->vertices.items[*earlier[i].index], &wanted.vertex)) {
            *own->index = *earlier[i].index;
            return true;
        }
    }
    *own->index = (uint32_t)mesh->vertices.count;
    return mm_mesh_add_corner(mesh, &wanted);
}

static bool smooth_position(smoother *work, size_t position) {
    work->shares.count = 0;
    for (uint32_t corner = work->first_corners[position]; corner != MM_NO_INDEX;
         corner = work->next_corners[corner]) {
        if (!mm_array_push(&work->shares, share_of(work, corner))) {
            return false;
        }
    }
    const share *shares = work->shares.items;
    const size_t count = work->shares.count;
    for (size_t i = 0; i < count; i++) {
        const share *own = &shares[i];
        if (own->lacks_normal &&
            !give_normal(work->mesh, own,
                         count <= MOST_BLENDED ? blended_normal(own, shares, count) : own->normal,
                         shares, i < MOST_BLENDED ? i : MOST_BLENDED)) {
            return false;
        }
    }
    return true;
}

bool mm_smooth_normals(mm_mesh *mesh, const mm_facet *facets, size_t count, uint64_t most_bytes) {
    if (count == 0) {
        return true;
    }
    smoother work = {.mesh = mesh, .facets = facets};
    bool smoothed = list_corners_by_position(&work, 3 * count);
    for (size_t position = 0; smoothed && position < work.position_count; position++) {
        smoothed = smooth_position(&work, position) && mm_mesh_size(mesh) <= most_bytes;
    }
    free(work.first_corners);
    free(work.next_corners);
    free(work.shares.items);
    return smoothed;
}

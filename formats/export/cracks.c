#include "formats/export/cracks.h"

#include "vm/base/array.h"
#include "vm/base/names.h"
#include "vm/maths/affine.h"

#include <math.h>

/* As shares of the mesh's size. A gap below the first is always rounding. One up to the second is
 * too, if it is far shorter than the edges that meet there. */
#define SURE_GAP 2e-6
#define WIDEST_GAP 2e-4
#define SHARE_OF_EDGE 0.02

enum {
    MOST_NEIGHBOURS = 256 /* that a corner is tried against, so that no mesh takes long */
};

static const mm_vector SORTING_DIRECTION = {0.5377, 0.3188, 0.7805};

/* All the vertices at one position. */
typedef struct corner {
    /* Each triangle adds the number of its next corner, and takes away that of its last, both
     * scrambled. So this is 0 where the triangles go all the way around. */
    uint64_t balance;
    double shortest_edge;
} corner;

typedef struct open_corner {
    double key; /* how far it is along SORTING_DIRECTION */
    uint32_t vertex;
} open_corner;

typedef struct repair {
    const mm_mesh *mesh;
    const mm_vertex *vertices;
    size_t vertex_count;
    uint32_t *first; /* for each vertex, the first at its position; later, the one that it joins */
    corner *corners; /* by that first vertex */
    MM_ARRAY(open_corner) open;
} repair;

static mm_vector position(const repair *w, uint32_t vertex) {
    return mm_vector_of(w->vertices[vertex].position);
}

static double distance(const repair *w, uint32_t a, uint32_t b) {
    const mm_vector gap = mm_vector_subtract(position(w, a), position(w, b));
    return sqrt(mm_vector_dot(gap, gap));
}

static uint64_t scramble(uint64_t number) {
    number = (number + 1) * 0x9e3779b97f4a7c15U;
    return (number ^ number >> 29) * 0xbf58476d1ce4e5b9U;
}

static bool group_vertices(repair *w) {
    mm_names positions = {0};
    bool whole = true;
    for (uint32_t i = 0; whole && i < w->vertex_count; i++) {
        const float *at = w->vertices[i].position;
        const uint32_t known = mm_names_find(&positions, at, 3 * sizeof *at);
        w->first[i] = known != MM_NO_INDEX ? known : i;
        w->corners[i].shortest_edge = INFINITY;
        whole = known != MM_NO_INDEX || mm_names_put(&positions, at, 3 * sizeof *at, i);
    }
    mm_names_free(&positions);
    return whole;
}

static void add_triangle(repair *w, const uint32_t vertices[3]) {
    for (int i = 0; i < 3; i++) {
        const uint32_t from = w->first[vertices[i]];
        const uint32_t to = w->first[vertices[(i + 1) % 3]];
        const double length = from == to ? INFINITY : distance(w, from, to);
        w->corners[from].balance += scramble(to);
        w->corners[to].balance -= scramble(from);
        w->corners[from].shortest_edge = fmin(w->corners[from].shortest_edge, length);
        w->corners[to].shortest_edge = fmin(w->corners[to].shortest_edge, length);
    }
}

static int compare_keys(const void *first, const void *second) {
    const open_corner *a = first;
    const open_corner *b = second;
    return a->key != b->key ? (a->key > b->key ? 1 : -1)
                            : (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static bool find_open_corners(repair *w) {
    for (size_t part = 0; part < mm_mesh_part_count(w->mesh); part++) {
        uint32_t vertices[3];
        for (size_t i = 0; mm_mesh_part_triangle(w->mesh, part, i, vertices); i++) {
            add_triangle(w, vertices);
        }
    }
    for (uint32_t i = 0; i < w->vertex_count; i++) {
        const open_corner found = {mm_vector_dot(position(w, i), SORTING_DIRECTION), i};
        if (w->corners[i].balance != 0 && !mm_array_push(&w->open, found)) {
            return false;
        }
    }
    if (w->open.count > 0) {
        qsort(w->open.items, w->open.count, sizeof(open_corner), compare_keys);
    }
    return true;
}

/* Joins each open corner to one before it that is near enough. True if any was. */
static bool join_corners(repair *w) {
    float low[3];
    float high[3];
    mm_mesh_bounds(w->mesh, low, high);
    const double size = mm_vector_length(mm_vector_subtract(mm_vector_of(high), mm_vector_of(low)));
    const open_corner *open = w->open.items;
    bool joined = false;
    for (size_t i = 0; i < w->open.count; i++) {
        const uint32_t vertex = open[i].vertex;
        const double by_edge = SHARE_OF_EDGE * w->corners[vertex].shortest_edge;
        const double gap = fmax(SURE_GAP * size, fmin(WIDEST_GAP * size, by_edge));
        for (size_t j = i;
             j-- > 0 && i - j <= MOST_NEIGHBOURS && open[i].key - open[j].key <= gap;) {
            if (distance(w, vertex, open[j].vertex) <= gap) {
                w->first[vertex] = w->first[open[j].vertex];
                joined = true;
                break;
            }
        }
    }
    return joined;
}

static mm_vertex *move_vertices(const repair *w) {
    const mm_vertex *old = w->vertices;
    mm_vertex *vertices = malloc(w->vertex_count * sizeof *vertices);
    for (size_t i = 0; vertices && i < w->vertex_count; i++) {
        vertices[i] = old[i];
        memcpy(vertices[i].position, old[w->first[w->first[i]]].position, sizeof old->position);
    }
    return vertices;
}

static bool close_cracks(mm_closed_mesh *closed, const mm_mesh *mesh) {
    const size_t count = mm_mesh_vertex_count(mesh);
    repair w = {.mesh = mesh,
                .vertices = mm_mesh_vertices(mesh),
                .vertex_count = count,
                .first = calloc(count, sizeof *w.first),
                .corners = calloc(count, sizeof *w.corners)};
    bool whole = w.first && w.corners && group_vertices(&w) && find_open_corners(&w);
    if (whole && join_corners(&w)) {
        closed->vertices = move_vertices(&w);
        whole = closed->vertices != NULL;
    }
    free(w.first);
    free(w.corners);
    free(w.open.items);
    return whole;
}

const mm_vertex *mm_close_cracks(mm_closed_mesh *closed, const mm_mesh *mesh) {
    const bool may_crack = mm_mesh_vertex_count(mesh) > 0 && !mm_mesh_is_terrain(mesh);
    if (!closed->is_known && may_crack && !close_cracks(closed, mesh)) {
        return NULL;
    }
    closed->is_known = true;
    return closed->vertices ? closed->vertices : mm_mesh_vertices(mesh);
}

void mm_closed_mesh_free(mm_closed_mesh *closed) {
    free(closed->vertices);
}

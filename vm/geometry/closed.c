/* Whether triangles close around a solid. */
#include "vm/geometry/mesh.h"
#include "vm/maths/maths.h"

#include <math.h>
#include <string.h>

/* A part that is not closed by itself is tried with all the rest, which takes long if they are
 * many. */
enum {
    MOST_PARTS_OF_A_SOLID = 16
};

/* Some triangles, summed up. */
typedef struct shell {
    /* Each edge adds a hash of its ends, and the same edge run backwards takes that away. So it is
     * 0 if they close, even across seams where vertices are doubled. */
    uint64_t loose_edges;
    double volume; /* times six; above 0 if they face outwards */
    float low[3];
    float high[3];
} shell;

static uint64_t hash_of_place(const float position[3]) {
    uint64_t hash = 1;
    for (int axis = 0; axis < 3; axis++) {
        const float number = position[axis] + 0.0F; /* -0 becomes 0 */
        uint32_t bits;
        memcpy(&bits, &number, sizeof bits);
        hash = mm_stir(hash + bits);
    }
    return hash;
}

static void add_triangle(shell *sum, const mm_mesh *mesh, const uint32_t corners[3]) {
    uint64_t places[3];
    mm_vector points[3];
    for (int i = 0; i < 3; i++) {
        const mm_vertex *vertex = &mesh->vertices.items[corners[i]];
        places[i] = hash_of_place(vertex->position);
        points[i] = mm_vertex_position(vertex);
        for (int axis = 0; axis < 3; axis++) {
            sum->low[axis] = fminf(sum->low[axis], vertex->position[axis]);
            sum->high[axis] = fmaxf(sum->high[axis], vertex->position[axis]);
        }
    }
    for (int i = 0; i < 3; i++) {
        const uint64_t from = places[i];
        const uint64_t to = places[(i + 1) % 3];
        sum->loose_edges += mm_stir(3 * from + to) - mm_stir(3 * to + from);
    }
    sum->volume += mm_vector_dot(points[0], mm_vector_cross(points[1], points[2]));
}

static shell shell_of_parts(const mm_mesh *mesh, size_t first, size_t count) {
    shell sum = {.low = {INFINITY, INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = first; i < first + count; i++) {
        const mm_mesh_part *part = &mesh->parts.items[i];
        const size_t triangles = mm_part_triangle_count(mesh, part);
        for (size_t triangle = 0; triangle < triangles; triangle++) {
            uint32_t corners[3];
            mm_part_triangle(mesh, part, triangle, corners);
            add_triangle(&sum, mesh, corners);
        }
    }
    return sum;
}

static bool is_closed(const shell *sum) {
    return sum->loose_edges == 0 && sum->volume > 0;
}

bool mm_mesh_part_is_closed(const mm_mesh *mesh, size_t part, float bounds[6]) {
    const size_t count = mesh->parts.count;
    if (part >= count || mesh->terrain.cells > 0) {
        return false;
    }
    shell found = shell_of_parts(mesh, part, 1);
    if (!is_closed(&found) && count > 1 && count <= MOST_PARTS_OF_A_SOLID) {
        found = shell_of_parts(mesh, 0, count);
    }
    if (is_closed(&found) && bounds) {
        memcpy(bounds, found.low, sizeof found.low);
        memcpy(bounds + 3, found.high, sizeof found.high);
    }
    return is_closed(&found);
}

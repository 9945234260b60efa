#include "vm/geometry/culling.h"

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
    mm_culling culling;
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
            sum->culling.low[axis] = fminf(sum->culling.low[axis], vertex->position[axis]);
            sum->culling.high[axis] = fmaxf(sum->culling.high[axis], vertex->position[axis]);
        }
    }
    for (int i = 0; i < 3; i++) {
        const uint64_t from = places[i];
        const uint64_t to = places[(i + 1) % 3];
        sum->loose_edges += mm_stir(3 * from + to) - mm_stir(3 * to + from);
    }
    sum->volume += mm_vector_dot(points[0], mm_vector_cross(points[1], points[2]));
}

static mm_culling culling_of_parts(const mm_mesh *mesh, size_t first, size_t count) {
    shell sum = {.culling = {.low = {INFINITY, INFINITY, INFINITY},
                             .high = {-INFINITY, -INFINITY, -INFINITY}}};
    for (size_t i = first; i < first + count; i++) {
        const mm_mesh_part *part = &mesh->parts.items[i];
        const size_t triangles = mm_part_triangle_count(mesh, part);
        for (size_t triangle = 0; triangle < triangles; triangle++) {
            uint32_t corners[3];
            mm_part_triangle(mesh, part, triangle, corners);
            add_triangle(&sum, mesh, corners);
        }
    }
    sum.culling.is_open = sum.loose_edges != 0 || !(sum.volume > 0);
    return sum.culling;
}

mm_culling mm_culling_of(mm_mesh_kind kind, const mm_mesh *mesh, size_t part, bool see_through) {
    mm_culling culling = {.is_open = kind == MM_UNIT_PLANE || kind == MM_PROGRAM_MESH};
    memcpy(culling.low, mesh->low, sizeof culling.low);
    memcpy(culling.high, mesh->high, sizeof culling.high);
    if (kind != MM_PROGRAM_MESH || !see_through || mesh->terrain.cells > 0) {
        return culling;
    }
    const size_t count = mesh->parts.count;
    mm_culling found = culling_of_parts(mesh, part, 1);
    if (found.is_open && count > 1 && count <= MOST_PARTS_OF_A_SOLID) {
        found = culling_of_parts(mesh, 0, count);
    }
    return found.is_open ? culling : found;
}

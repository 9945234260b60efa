/* The mesh of a `surface`. An inner corner's normal comes from its four neighbours, in a loop that
 * the compiler turns into vector code. The few corners on the border take more care. */
#include "vm/geometry/moving.h"

#include <float.h>
#include <math.h>

enum {
    CHUNK = 128
};

typedef struct grid {
    const mm_points *places;
    mm_vertex *vertices;
    uint32_t columns;
    uint32_t rows;
    float gap;
} grid;

/* One of the four sides, as the vertices first, first + step and so on. */
typedef struct edge {
    size_t first;
    size_t step;
    size_t count;
} edge;

static size_t corner_at(const grid *g, uint32_t column, uint32_t row) {
    return row * ((size_t)g->columns + 1) + column;
}

/* The sum of the normals of the cells that touch a corner, each as long as twice its area. */
static mm_vector normal_of_cells(const grid *g, size_t corner) {
    const size_t width = (size_t)g->columns + 1;
    const size_t column = corner % width;
    const size_t row = corner / width;
    mm_vector sum = {0, 0, 0};
    for (size_t r = row - (row > 0); r <= row && r < g->rows; r++) {
        for (size_t c = column - (column > 0); c <= column && c < g->columns; c++) {
            const size_t i = r * width + c;
            const mm_vector rising = mm_vector_subtract(mm_points_at(g->places, i + width + 1),
                                                        mm_points_at(g->places, i));
            const mm_vector falling = mm_vector_subtract(mm_points_at(g->places, i + width),
                                                         mm_points_at(g->places, i + 1));
            sum = mm_vector_add(sum, mm_vector_cross(rising, falling));
        }
    }
    return sum;
}

static void set_normal(mm_vertex *vertex, mm_vector normal) {
    const bool is_sound = mm_vector_normalise(&normal);
    for (int axis = 0; axis < 3; axis++) {
        vertex->normal[axis] = (float)(is_sound ? mm_vector_part(normal, axis) : axis == 1);
    }
}

/* ---- The rows ---- */

/* A stretch of a row. It returns false if some normal was too short or too long for floats. */
static bool find_inner_normals(const grid *g, size_t first, size_t count, float normals[3][CHUNK]) {
    const size_t width = (size_t)g->columns + 1;
    const float *x = g->places->at[0];
    const float *y = g->places->at[1];
    const float *z = g->places->at[2];
    int unsound = 0;
#pragma omp simd reduction(| : unsound)
    for (size_t k = 0; k < count; k++) {
        const size_t i = first + k;
        const float ux = x[i + 1] - x[i - 1];
        const float uy = y[i + 1] - y[i - 1];
        const float uz = z[i + 1] - z[i - 1];
        const float vx = x[i + width] - x[i - width];
        const float vy = y[i + width] - y[i - width];
        const float vz = z[i + width] - z[i - width];
        const float nx = uy * vz - uz * vy;
        const float ny = uz * vx - ux * vz;
        const float nz = ux * vy - uy * vx;
        const float square = nx * nx + ny * ny + nz * nz;
        const float scale = 1 / sqrtf(square);
        unsound |= !((square > 1e-30F) & (square <= FLT_MAX));
        normals[0][k] = nx * scale;
        normals[1][k] = ny * scale;
        normals[2][k] = nz * scale;
    }
    return !unsound;
}

static void write_vertex(const grid *g, size_t i, float u, float v) {
    mm_vertex *vertex = &g->vertices[i];
    for (int axis = 0; axis < 3; axis++) {
        vertex->position[axis] = g->places->at[axis][i];
    }
    vertex->uv[0] = u;
    vertex->uv[1] = v;
    mm_points_color(g->places, i, vertex->color);
}

static void write_row(const grid *g, uint32_t row, const float *us) {
    const size_t start = corner_at(g, 0, row);
    const float v = (float)row / (float)g->rows;
    const bool is_inner = row > 0 && row < g->rows;
    for (size_t column = 1; column < g->columns; column += CHUNK) {
        const size_t count = g->columns - column < CHUNK ? g->columns - column : CHUNK;
        const size_t first = start + column;
        float normals[3][CHUNK];
        const bool has_normals = is_inner && find_inner_normals(g, first, count, normals);
        for (size_t k = 0; has_normals && k < count; k++) {
            write_vertex(g, first + k, us[column + k], v);
            for (int axis = 0; axis < 3; axis++) {
                g->vertices[first + k].normal[axis] = normals[axis][k];
            }
        }
        for (size_t k = 0; !has_normals && k < count; k++) {
            write_vertex(g, first + k, us[column + k], v);
            set_normal(&g->vertices[first + k], normal_of_cells(g, first + k));
        }
    }
    for (size_t column = 0; column <= g->columns; column += g->columns) {
        write_vertex(g, start + column, us[column], v);
        set_normal(&g->vertices[start + column], normal_of_cells(g, start + column));
    }
}

/* ---- Seams and poles ---- */

static size_t along(edge e, size_t index) {
    return e.first + index * e.step;
}

static bool meet(const grid *g, size_t a, size_t b) {
    bool near = true;
    for (int axis = 0; axis < 3; axis++) {
        near &= fabsf(g->places->at[axis][a] - g->places->at[axis][b]) <= g->gap;
    }
    return near;
}

/* On a Moebius strip the two meet back to front, and keep opposite normals. */
static void join(const grid *g, size_t a, size_t b, double sign) {
    mm_vertex *first = &g->vertices[a];
    mm_vertex *second = &g->vertices[b];
    const mm_vector sum =
        mm_vector_add(mm_vertex_normal(first), mm_vector_scale(mm_vertex_normal(second), sign));
    if (mm_vector_dot(sum, sum) > 1e-6) { /* not a sheet that is folded flat on itself */
        set_normal(first, sum);
        set_normal(second, mm_vector_scale(sum, sign));
    }
    memcpy(second->position, first->position, sizeof first->position);
}

static void close_seam(const grid *g, edge start, edge end) {
    for (size_t i = 0; i < start.count; i++) {
        const size_t opposite = along(end, end.count - 1 - i);
        if (meet(g, along(start, i), opposite) && !meet(g, along(start, 0), along(end, 0))) {
            join(g, along(start, i), opposite, -1);
        } else if (meet(g, along(start, i), along(end, i))) {
            join(g, along(start, i), along(end, i), 1);
        }
    }
}

static void close_pole(const grid *g, edge e) {
    mm_vector sum = {0, 0, 0};
    for (size_t i = 0; i < e.count; i++) {
        if (!meet(g, e.first, along(e, i))) {
            return;
        }
        sum = mm_vector_add(sum, normal_of_cells(g, along(e, i)));
    }
    for (size_t i = 0; i < e.count; i++) {
        mm_vertex *vertex = &g->vertices[along(e, i)];
        set_normal(vertex, sum);
        memmove(vertex->position, g->vertices[e.first].position, sizeof vertex->position);
    }
}

static void close_border(const grid *g) {
    const size_t width = (size_t)g->columns + 1;
    const size_t height = (size_t)g->rows + 1;
    const edge edges[] = {{0, width, height},
                          {g->columns, width, height},
                          {0, 1, width},
                          {corner_at(g, 0, g->rows), 1, width}};
    close_seam(g, edges[0], edges[1]);
    close_seam(g, edges[2], edges[3]);
    for (size_t i = 0; i < 4; i++) {
        close_pole(g, edges[i]);
    }
}

bool mm_build_surface(mm_arena *arena, const mm_points *places, uint32_t columns, uint32_t rows,
                      mm_mesh *mesh) {
    if (!mm_mesh_in_arena(arena, mm_surface_counts(columns, rows), mesh)) {
        return false;
    }
    float *us = mm_arena_take(arena, ((size_t)columns + 1) * sizeof *us);
    if (!us) {
        return false;
    }
    for (uint32_t column = 0; column <= columns; column++) {
        us[column] = (float)column / (float)columns;
    }
    const float gap = mm_points_bound(places, mesh->vertices.count, mesh->low, mesh->high);
    const grid g = {places, mesh->vertices.items, columns, rows, gap};
    for (uint32_t row = 0; row <= rows; row++) {
        write_row(&g, row, us);
    }
    close_border(&g);
    mm_index_grid(mesh->indices.items, columns, rows);
    return true;
}

void mm_turn_inside_out(mm_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            mesh->vertices.items[i].normal[axis] *= -1;
        }
    }
    uint32_t *indices = mesh->indices.items;
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        const uint32_t first = indices[i];
        indices[i] = indices[i + 1];
        indices[i + 1] = first;
    }
}

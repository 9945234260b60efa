#include "vm/geometry/terrain.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum {
    MOST_CELLS = 46000 /* whatever the limit, a part counts its indices in 32 bits */
};

static uint64_t vertex_count(mm_terrain terrain) {
    return ((uint64_t)terrain.cells + 1) * ((uint64_t)terrain.cells + 1);
}

static uint64_t index_count(mm_terrain terrain) {
    return terrain.cells * (2 * (uint64_t)terrain.cells + 4);
}

static bool refuse(mm_limit_text *fault, const char *cause) {
    snprintf(fault->text, sizeof fault->text, "%s", cause);
    return false;
}

bool mm_terrain_admit(mm_terrain terrain, mm_asset_budget *budget, mm_limit_text *fault) {
    if (terrain.cells == 0) {
        return refuse(fault, "a terrain needs at least 1 cell");
    }
    if (terrain.cells > budget->limits->most[MM_LIMIT_TERRAIN]) {
        *fault = mm_limit_message(budget->limits, MM_LIMIT_TERRAIN);
        return false;
    }
    if (terrain.cells > MOST_CELLS) {
        return refuse(fault, "no mesh can hold a terrain of so many cells");
    }
    if (!(terrain.size > 0)) {
        return refuse(fault, "a terrain's size must be above 0");
    }
    if (terrain.size > FLT_MAX || terrain.size / terrain.cells < FLT_MIN) {
        return refuse(fault, "a terrain of this size is too large or too small to draw");
    }
    if (!mm_asset_budget_take(budget, mm_mesh_bytes(vertex_count(terrain), index_count(terrain)))) {
        *fault = mm_limit_message(budget->limits, MM_LIMIT_ASSETS);
        return false;
    }
    return true;
}

double mm_terrain_line(mm_terrain terrain, uint32_t line) {
    const double cells = terrain.cells;
    return (float)(terrain.size * (line - cells / 2) / cells);
}

uint32_t mm_terrain_cell(mm_terrain terrain, double coordinate) {
    const uint32_t last = terrain.cells - 1;
    const double guess = (coordinate / terrain.size + 0.5) * terrain.cells;
    const uint32_t cell = guess >= last ? last : guess > 0 ? (uint32_t)guess : 0;
    /* The lines are rounded to floats, so the guess can be one out. */
    if (cell > 0 && coordinate < mm_terrain_line(terrain, cell)) {
        return cell - 1;
    }
    return cell < last && coordinate >= mm_terrain_line(terrain, cell + 1) ? cell + 1 : cell;
}

/* The slope at one of a line of heights that lie `stride` apart, from its neighbours. */
static double slope_at(mm_terrain terrain, const float *height, uint32_t line, ptrdiff_t stride) {
    const int before = line > 0;
    const int after = line < terrain.cells;
    const double rise = (double)height[after * stride] - height[-before * stride];
    return rise / ((before + after) * terrain.size / terrain.cells);
}

static mm_vertex vertex_at(mm_terrain terrain, const float *height, uint32_t column, uint32_t row) {
    const mm_vector position = {mm_terrain_line(terrain, column), *height,
                                mm_terrain_line(terrain, row)};
    mm_vector normal = {-slope_at(terrain, height, column, 1), 1,
                        -slope_at(terrain, height, row, (ptrdiff_t)terrain.cells + 1)};
    mm_vector_normalise(&normal);
    const double cells = terrain.cells;
    return mm_vertex_make(position, normal, column / cells, 1 - row / cells);
}

/* A strip that splits its cells this way would face down, so each starts with its first vertex
 * twice, which turns the rest over. */
static void write_strips(uint32_t cells, uint32_t *index) {
    const uint32_t side = cells + 1;
    for (uint32_t row = 0; row < cells; row++) {
        *index++ = (row + 1) * side;
        for (uint32_t column = 0; column < side; column++) {
            *index++ = (row + 1) * side + column;
            *index++ = row * side + column;
        }
        *index++ = MM_NO_INDEX;
    }
}

bool mm_terrain_build(mm_terrain terrain, const float *heights, mm_mesh *mesh) {
    *mesh = (mm_mesh){.terrain = terrain};
    mm_mesh_part part = mm_mesh_plain_part();
    part.index_count = (uint32_t)index_count(terrain);
    if (!mm_array_reserve(&mesh->vertices, (size_t)vertex_count(terrain)) ||
        !mm_array_reserve(&mesh->indices, part.index_count) || !mm_array_push(&mesh->parts, part)) {
        mm_mesh_free(mesh);
        return false;
    }
    for (uint32_t row = 0; row <= terrain.cells; row++) {
        for (uint32_t column = 0; column <= terrain.cells; column++) {
            mesh->vertices.items[mesh->vertices.count++] =
                vertex_at(terrain, heights++, column, row);
        }
    }
    write_strips(terrain.cells, mesh->indices.items);
    mesh->indices.count = part.index_count;
    mm_mesh_find_bounds(mesh);
    return true;
}

static double share_between(double at, double low, double high) {
    return at <= low ? 0 : at >= high ? 1 : (at - low) / (high - low);
}

double mm_terrain_height(const mm_mesh *mesh, double x, double z) {
    if (isnan(x) || isnan(z)) {
        return NAN;
    }
    const size_t side = (size_t)mesh->terrain.cells + 1;
    const mm_vertex *first = mesh->vertices.items + mm_terrain_cell(mesh->terrain, z) * side +
                             mm_terrain_cell(mesh->terrain, x);
    const mm_vertex *opposite = first + side + 1;
    const double across = share_between(x, first->position[0], opposite->position[0]);
    const double along = share_between(z, first->position[2], opposite->position[2]);

    const mm_vertex *third = across > along ? first + 1 : first + side;
    const double larger = across > along ? across : along;
    const double smaller = across > along ? along : across;
    return (1 - larger) * first->position[1] + (larger - smaller) * third->position[1] +
           smaller * opposite->position[1];
}

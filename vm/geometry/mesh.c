#include "vm/geometry/mesh.h"

uint64_t mm_asset_budget_left(const mm_asset_budget *budget) {
    const uint64_t most = budget->limits->most[MM_LIMIT_ASSETS];
    return budget->used < most ? most - budget->used : 0;
}

bool mm_asset_budget_take(mm_asset_budget *budget, uint64_t bytes) {
    if (bytes > mm_asset_budget_left(budget)) {
        return false;
    }
    budget->used += bytes;
    return true;
}

bool mm_texture_has_alpha(const mm_texture *texture) {
    const size_t count = (size_t)texture->width * texture->height;
    for (size_t i = 0; i < count; i++) {
        if (texture->pixels[4 * i + 3] < UINT8_MAX) {
            return true;
        }
    }
    return false;
}

mm_mesh_part mm_mesh_plain_part(void) {
    return (mm_mesh_part){
        .texture = MM_NO_INDEX, .color = {1, 1, 1, 1}, .metallic = -1, .roughness = -1};
}

#define NO_MAP                                                                                     \
    {                                                                                              \
        .texture = MM_NO_INDEX, .transform = { {1, 0, 0}, {0, 1, 0} }                              \
    }

const mm_material mm_plain_material = {.maps = {NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP},
                                       .metallic = 1,
                                       .roughness = 1,
                                       .normal_scale = 1,
                                       .occlusion_strength = 1,
                                       .emissive_strength = 1};

bool mm_map_is_transformed(const mm_map *map) {
    const float(*rows)[3] = map->transform;
    return rows[0][0] != 1 || rows[0][1] != 0 || rows[0][2] != 0 || rows[1][0] != 0 ||
           rows[1][1] != 1 || rows[1][2] != 0;
}

bool mm_mesh_reads_second_uvs(const mm_mesh *mesh) {
    for (size_t i = 0; i < mesh->materials.count; i++) {
        for (size_t kind = 0; kind < MM_MAP_COUNT; kind++) {
            if (mesh->materials.items[i].maps[kind].second_uv) {
                return true;
            }
        }
    }
    return false;
}

/* Adding 0 turns -0 into 0, so that equal vertices have equal bytes. */
static float narrow(double value) {
    return (float)value + 0.0F;
}

mm_vertex mm_vertex_make(mm_vector position, mm_vector normal, double u, double v) {
    return (mm_vertex){{narrow(position.x), narrow(position.y), narrow(position.z)},
                       {narrow(normal.x), narrow(normal.y), narrow(normal.z)},
                       {narrow(u), narrow(v)},
                       {255, 255, 255, 255}};
}

void mm_vertex_set_normal(mm_vertex *vertex, mm_vector normal) {
    vertex->normal[0] = narrow(normal.x);
    vertex->normal[1] = narrow(normal.y);
    vertex->normal[2] = narrow(normal.z);
}

void mm_mesh_find_bounds(mm_mesh *mesh) {
    for (int axis = 0; axis < 3; axis++) {
        mesh->low[axis] = mesh->vertices.count > 0 ? mesh->vertices.items[0].position[axis] : 0;
        mesh->high[axis] = mesh->low[axis];
    }
    for (size_t i = 1; i < mesh->vertices.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const float at = mesh->vertices.items[i].position[axis];
            mesh->low[axis] = at < mesh->low[axis] ? at : mesh->low[axis];
            mesh->high[axis] = at > mesh->high[axis] ? at : mesh->high[axis];
        }
    }
}

size_t mm_part_triangle_count(const mm_mesh *mesh, const mm_mesh_part *part) {
    if (part->primitive != MM_TRIANGLES) {
        return 0;
    }
    const size_t cells = mesh->terrain.cells;
    return cells > 0 ? 2 * cells * cells : part->index_count / 3;
}

size_t mm_mesh_triangle_count(const mm_mesh *mesh) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->parts.count; i++) {
        count += mm_part_triangle_count(mesh, &mesh->parts.items[i]);
    }
    return count;
}

void mm_part_triangle(const mm_mesh *mesh, const mm_mesh_part *part, size_t triangle,
                      uint32_t corners[3]) {
    const uint32_t cells = mesh->terrain.cells;
    if (cells == 0) {
        for (size_t i = 0; i < 3; i++) {
            corners[i] = mesh->indices.items[part->first_index + 3 * triangle + i];
        }
        return;
    }
    const size_t cell = triangle / 2;
    const uint32_t first = (uint32_t)(cell + cell / cells);
    const uint32_t opposite = first + cells + 2;
    corners[0] = first;
    corners[1] = triangle % 2 == 0 ? opposite - 1 : opposite;
    corners[2] = triangle % 2 == 0 ? opposite : first + 1;
}

#include "vm/verifier/verifier.h"

#include <math.h>

/* A draw keeps an asset's index in a float. */
enum {
    MOST_ASSETS = 1 << 24
};

static bool are_finite(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) {
            return false;
        }
    }
    return true;
}

static bool has_sound_vertices(const mm_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const mm_vertex *vertex = &mesh->vertices.items[i];
        if (!are_finite(vertex->position, 3) || !are_finite(vertex->normal, 3) ||
            !are_finite(vertex->uv, 2)) {
            return false;
        }
    }
    return are_finite(mesh->low, 3) && are_finite(mesh->high, 3);
}

static bool has_sound_indices(const mm_mesh *mesh) {
    const bool strips = mesh->terrain.cells > 0;
    for (size_t i = 0; i < mesh->indices.count; i++) {
        const uint32_t index = mesh->indices.items[i];
        if (index >= mesh->vertices.count && !(strips && index == MM_NO_INDEX)) {
            return false;
        }
    }
    return strips || mesh->indices.count % 3 == 0;
}

/* Parts may not overlap, or a small file could make a great deal of work. */
static bool has_sound_parts(const mm_program *program, const mm_mesh *mesh) {
    uint64_t covered = 0;
    for (size_t i = 0; i < mesh->parts.count; i++) {
        const mm_mesh_part *part = &mesh->parts.items[i];
        const bool whole_triangles = part->first_index % 3 == 0 && part->index_count % 3 == 0;
        covered += part->index_count;
        if ((uint64_t)part->first_index + part->index_count > mesh->indices.count ||
            (mesh->terrain.cells == 0 && !whole_triangles) ||
            (part->texture != MM_NO_INDEX && part->texture >= program->textures.count) ||
            !are_finite(part->color, 4) || !isfinite(part->metallic) ||
            !isfinite(part->roughness)) {
            return false;
        }
    }
    return covered <= mesh->indices.count;
}

static bool has_sound_grid(const mm_mesh *mesh) {
    const uint64_t side = (uint64_t)mesh->terrain.cells + 1;
    return mesh->terrain.cells == 0 || (side <= UINT16_MAX && mesh->vertices.count == side * side &&
                                        mesh->terrain.size > 0 && isfinite(mesh->terrain.size));
}

bool mm_verify_assets(const mm_verifier *verifier) {
    const mm_program *program = verifier->program;
    if (program->textures.count > MOST_ASSETS || program->meshes.count > MOST_ASSETS) {
        return mm_refuse(verifier, "it has too many assets");
    }
    for (size_t i = 0; i < program->textures.count; i++) {
        const mm_texture *texture = &program->textures.items[i];
        if (texture->width == 0 || texture->height == 0 || !texture->pixels) {
            return mm_refuse(verifier, "texture %zu has no pixels", i);
        }
    }
    for (size_t i = 0; i < program->meshes.count; i++) {
        const mm_mesh *mesh = &program->meshes.items[i];
        if (!has_sound_vertices(mesh) || !has_sound_indices(mesh) ||
            !has_sound_parts(program, mesh) || !has_sound_grid(mesh)) {
            return mm_refuse(verifier, "mesh %zu has an unsound vertex, index, part or grid", i);
        }
    }
    return true;
}

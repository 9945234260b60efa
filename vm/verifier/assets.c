#include "vm/geometry/mesh.h"
#include "vm/verifier/rigs.h"

#include <math.h>

/* A draw keeps an asset's index in a float. */
enum {
    MOST_ASSETS = 1 << 24
};

bool mm_are_finite(const float *numbers, size_t count) {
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
        if (!mm_are_finite(vertex->position, 3) || !mm_are_finite(vertex->normal, 3) ||
            !mm_are_finite(vertex->uv, 2)) {
            return false;
        }
    }
    return mm_are_finite(mesh->low, 3) && mm_are_finite(mesh->high, 3);
}

static bool has_sound_indices(const mm_mesh *mesh) {
    const bool strips = mesh->terrain.cells > 0;
    for (size_t i = 0; i < mesh->indices.count; i++) {
        const uint32_t index = mesh->indices.items[i];
        if (index >= mesh->vertices.count && !(strips && index == MM_NO_INDEX)) {
            return false;
        }
    }
    return true;
}

static bool is_texture_or_none(const mm_program *program, uint32_t texture) {
    return texture == MM_NO_INDEX || texture < program->textures.count;
}

static bool is_sound_part(const mm_program *program, const mm_mesh *mesh,
                          const mm_mesh_part *part) {
    if (part->primitive > MM_POINTS || part->material > mesh->materials.count) {
        return false;
    }
    const bool is_whole = mesh->terrain.cells > 0
                              ? part->primitive == MM_TRIANGLES
                              : part->index_count % mm_primitive_corners(part->primitive) == 0 &&
                                    (part->primitive != MM_TRIANGLES || part->first_index % 3 == 0);
    const uint32_t base = mm_part_material(mesh, part)->maps[MM_MAP_BASE_COLOR].texture;
    return is_whole && is_texture_or_none(program, part->texture) &&
           (part->material == 0 || base == part->texture) && mm_are_finite(part->color, 4) &&
           isfinite(part->metallic) && isfinite(part->roughness);
}

/* Parts may not overlap, or a small file could make a great deal of work. Those of lines and points
 * lie end to end after the triangles, so they are checked from the back. */
static bool has_sound_parts(const mm_program *program, const mm_mesh *mesh) {
    uint64_t end = mesh->indices.count;
    uint64_t covered = 0;
    bool among_triangles = false;
    for (size_t i = mesh->parts.count; i-- > 0;) {
        const mm_mesh_part *part = &mesh->parts.items[i];
        const uint64_t part_end = (uint64_t)part->first_index + part->index_count;
        if (!is_sound_part(program, mesh, part) || part_end > end) {
            return false;
        }
        if (part->primitive == MM_TRIANGLES) {
            among_triangles = true;
            covered += part->index_count;
        } else if (among_triangles || part_end < end) {
            return false;
        } else {
            end = part->first_index;
        }
    }
    return covered <= end && (mesh->terrain.cells > 0 || end % 3 == 0);
}

static bool is_sound_map(const mm_program *program, const mm_map *map) {
    return is_texture_or_none(program, map->texture) && map->sampler.wrap[0] <= MM_WRAP_MIRROR &&
           map->sampler.wrap[1] <= MM_WRAP_MIRROR && mm_are_finite(map->transform[0], 3) &&
           mm_are_finite(map->transform[1], 3);
}

static bool is_sound_material(const mm_program *program, const mm_material *material) {
    const float shares[] = {material->metallic,           material->roughness,
                            material->occlusion_strength, material->emissive[0],
                            material->emissive[1],        material->emissive[2]};
    const mm_map *base = &material->maps[MM_MAP_BASE_COLOR];
    bool sound = !base->second_uv && !mm_map_is_transformed(base) &&
                 isfinite(material->normal_scale) && isfinite(material->emissive_strength) &&
                 material->emissive_strength >= 0 && isfinite(material->alpha_cutoff) &&
                 material->alpha_cutoff >= 0;
    for (size_t i = 0; i < MM_COUNT_OF(shares); i++) {
        sound = sound && shares[i] >= 0 && shares[i] <= 1;
    }
    for (size_t kind = 0; kind < MM_MAP_COUNT; kind++) {
        sound = sound && is_sound_map(program, &material->maps[kind]);
    }
    return sound;
}

static bool has_sound_materials(const mm_program *program, const mm_mesh *mesh) {
    for (size_t i = 0; i < mesh->materials.count; i++) {
        if (!is_sound_material(program, &mesh->materials.items[i])) {
            return false;
        }
    }
    return true;
}

static bool has_sound_attributes(const mm_mesh *mesh) {
    const size_t count = mesh->vertices.count;
    const bool needs_uvs = mesh->second_uvs.count > 0 || mm_mesh_reads_second_uvs(mesh);
    bool sound = (!needs_uvs || mesh->second_uvs.count == count) &&
                 (mesh->tangents.count == 0 || mesh->tangents.count == count);
    for (size_t i = 0; sound && i < mesh->second_uvs.count; i++) {
        sound = mm_are_finite(mesh->second_uvs.items[i].at, 2);
    }
    for (size_t i = 0; sound && i < mesh->tangents.count; i++) {
        sound = mm_are_finite(mesh->tangents.items[i].along, 3) &&
                isfinite(mesh->tangents.items[i].sign);
    }
    return sound;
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
        if (!has_sound_materials(program, mesh) || !has_sound_attributes(mesh)) {
            return mm_refuse(verifier, "mesh %zu has an unsound material or attribute", i);
        }
        if (mesh->rig && !mm_verify_rig(verifier, i)) {
            return false;
        }
    }
    return true;
}

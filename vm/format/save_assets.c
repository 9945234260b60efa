/* MESH holds all that the first readers of the format could draw. What meshes have gained since is
 * in sections of its own, which those readers skip, and which are left out when nothing needs them.
 */
#include "vm/format/layout.h"
#include "vm/format/writer.h"

static void put_textures(mm_byte_writer *to) {
    mm_put_u32(to, to->program->textures.count);
    for (size_t i = 0; i < to->program->textures.count; i++) {
        const mm_texture *texture = &to->program->textures.items[i];
        mm_put_text(to, texture->name);
        mm_put_u32(to, texture->width);
        mm_put_u32(to, texture->height);
        mm_buffer_append(&to->out, texture->pixels, (size_t)texture->width * texture->height * 4);
    }
}

/* How many of a mesh's parts and indices come before its lines and points. */
typedef struct triangle_counts {
    size_t parts;
    size_t indices;
} triangle_counts;

static triangle_counts count_triangles(const mm_mesh *mesh) {
    triangle_counts counts = {mesh->parts.count, mesh->indices.count};
    while (counts.parts > 0 && mesh->parts.items[counts.parts - 1].primitive != MM_TRIANGLES) {
        counts.indices -= mesh->parts.items[--counts.parts].index_count;
    }
    return counts;
}

static void put_colors(mm_byte_writer *to, const mm_mesh_part *part) {
    mm_put_u32(to, part->texture);
    mm_put_floats(to, part->color, 4);
    mm_put_floats(to, &part->metallic, 1);
    mm_put_floats(to, &part->roughness, 1);
}

static void put_terrain(mm_byte_writer *to, const mm_mesh *mesh) {
    mm_put_double(to, mesh->terrain.size);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        mm_put_floats(to, &mesh->vertices.items[i].position[1], 1);
    }
}

static void put_triangles(mm_byte_writer *to, const mm_mesh *mesh) {
    mm_put_u32(to, mesh->vertices.count);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const mm_vertex *vertex = &mesh->vertices.items[i];
        mm_put_floats(to, vertex->position, 3);
        mm_put_floats(to, vertex->normal, 3);
        mm_put_floats(to, vertex->uv, 2);
        mm_buffer_append(&to->out, vertex->color, sizeof vertex->color);
    }
    const triangle_counts counts = count_triangles(mesh);
    mm_put_u32_list(to, mesh->indices.items, counts.indices);
    mm_put_u32(to, counts.parts);
    for (size_t i = 0; i < counts.parts; i++) {
        const mm_mesh_part *part = &mesh->parts.items[i];
        mm_put_u32(to, part->first_index);
        mm_put_u32(to, part->index_count);
        put_colors(to, part);
    }
}

static void put_mesh(mm_byte_writer *to, const mm_mesh *mesh) {
    mm_put_text(to, mesh->name);
    mm_put_u32(to, mesh->terrain.cells);
    if (mesh->terrain.cells > 0) {
        put_terrain(to, mesh);
    } else {
        put_triangles(to, mesh);
    }
}

static void put_lines_and_points(mm_byte_writer *to, const mm_mesh *mesh) {
    const size_t first = count_triangles(mesh).parts;
    mm_put_u32(to, mesh->parts.count - first);
    for (size_t i = first; i < mesh->parts.count; i++) {
        const mm_mesh_part *part = &mesh->parts.items[i];
        mm_put_whole(to, part->primitive, 1);
        put_colors(to, part);
        mm_put_u32_list(to, mesh->indices.items + part->first_index, part->index_count);
    }
}

static size_t flag(bool is_set, size_t bit) {
    return is_set ? bit : 0;
}

static void put_map(mm_byte_writer *to, const mm_map *map) {
    const mm_sampler *sampler = &map->sampler;
    mm_put_u32(to, map->texture);
    mm_put_whole(to, sampler->wrap[0], 1);
    mm_put_whole(to, sampler->wrap[1], 1);
    mm_put_whole(to,
                 flag(sampler->nearest_larger, MM_FLAG_NEAREST_LARGER) |
                     flag(sampler->nearest_smaller, MM_FLAG_NEAREST_SMALLER) |
                     flag(sampler->no_mipmaps, MM_FLAG_NO_MIPMAPS) |
                     flag(map->second_uv, MM_FLAG_SECOND_UV),
                 1);
    mm_put_floats(to, map->transform[0], 3);
    mm_put_floats(to, map->transform[1], 3);
}

static void put_material(mm_byte_writer *to, const mm_material *material) {
    for (size_t kind = 0; kind < MM_MAP_COUNT; kind++) {
        put_map(to, &material->maps[kind]);
    }
    mm_put_floats(to, &material->metallic, 1);
    mm_put_floats(to, &material->roughness, 1);
    mm_put_floats(to, &material->normal_scale, 1);
    mm_put_floats(to, &material->occlusion_strength, 1);
    mm_put_floats(to, material->emissive, 3);
    mm_put_floats(to, &material->emissive_strength, 1);
    mm_put_floats(to, &material->alpha_cutoff, 1);
    mm_put_whole(to,
                 flag(material->unlit, MM_FLAG_UNLIT) |
                     flag(material->double_sided, MM_FLAG_DOUBLE_SIDED),
                 1);
}

static void put_materials(mm_byte_writer *to, const mm_mesh *mesh) {
    mm_put_whole(to, mesh->culled, 1);
    mm_put_u32(to, mesh->materials.count);
    for (size_t i = 0; i < mesh->materials.count; i++) {
        put_material(to, &mesh->materials.items[i]);
    }
    for (size_t i = 0; i < mesh->parts.count; i++) {
        mm_put_u32(to, mesh->parts.items[i].material - 1U); /* 0 wraps round to no index */
    }
}

static void put_attributes(mm_byte_writer *to, const mm_mesh *mesh) {
    mm_put_u32(to, mesh->second_uvs.count);
    for (size_t i = 0; i < mesh->second_uvs.count; i++) {
        mm_put_floats(to, mesh->second_uvs.items[i].at, 2);
    }
    mm_put_u32(to, mesh->tangents.count);
    for (size_t i = 0; i < mesh->tangents.count; i++) {
        mm_put_floats(to, mesh->tangents.items[i].along, 3);
        mm_put_floats(to, &mesh->tangents.items[i].sign, 1);
    }
}

static bool has_lines_or_points(const mm_mesh *mesh) {
    return count_triangles(mesh).parts < mesh->parts.count;
}

static bool has_materials(const mm_mesh *mesh) {
    return mesh->culled || mesh->materials.count > 0;
}

static bool has_attributes(const mm_mesh *mesh) {
    return mesh->second_uvs.count > 0 || mesh->tangents.count > 0;
}

static bool has_rig(const mm_mesh *mesh) {
    return mesh->rig != NULL;
}

/* Each has an entry for every mesh. */
static const struct {
    const char *tag;
    void (*put_entry)(mm_byte_writer *to, const mm_mesh *mesh);
    bool (*is_needed)(const mm_mesh *mesh);
} additions[] = {{"PRIM", put_lines_and_points, has_lines_or_points},
                 {"MATL", put_materials, has_materials},
                 {"ATTR", put_attributes, has_attributes},
                 {"RIGS", mm_put_rig, has_rig}};

void mm_put_asset_sections(mm_byte_writer *to) {
    const mm_mesh *meshes = to->program->meshes.items;
    const size_t count = to->program->meshes.count;
    size_t start = mm_start_section(to, "TXTR");
    put_textures(to);
    mm_end_section(to, start);

    start = mm_start_section(to, "MESH");
    mm_put_u32(to, count);
    for (size_t mesh = 0; mesh < count; mesh++) {
        put_mesh(to, &meshes[mesh]);
    }
    mm_end_section(to, start);

    for (size_t i = 0; i < MM_COUNT_OF(additions); i++) {
        bool needed = false;
        for (size_t mesh = 0; mesh < count; mesh++) {
            needed = needed || additions[i].is_needed(&meshes[mesh]);
        }
        if (needed && (to->with_rigs || additions[i].put_entry != mm_put_rig)) {
            start = mm_start_section(to, additions[i].tag);
            for (size_t mesh = 0; mesh < count; mesh++) {
                additions[i].put_entry(to, &meshes[mesh]);
            }
            mm_end_section(to, start);
        }
    }
}

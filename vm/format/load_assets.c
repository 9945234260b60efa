#include "vm/format/layout.h"
#include "vm/format/reader.h"
#include "vm/geometry/terrain.h"

#include <string.h>

static void read_texture(mm_byte_reader *reader, mm_texture *texture) {
    texture->name = mm_read_text(reader);
    texture->width = mm_read_u32(reader);
    texture->height = mm_read_u32(reader);
    const uint64_t longest = reader->budget.limits->most[MM_LIMIT_TEXTURE];
    if (texture->width > longest || texture->height > longest) {
        mm_byte_reader_pass_limit(reader, MM_LIMIT_TEXTURE);
    }
    const uint64_t count = (uint64_t)texture->width * texture->height;
    if (count == 0 || !mm_byte_reader_holds(reader, count, 4) ||
        !mm_byte_reader_spend(reader, 4 * count)) {
        return;
    }
    const size_t size = (size_t)count * 4;
    texture->pixels = malloc(size);
    if (texture->pixels) {
        memcpy(texture->pixels, mm_read_bytes(reader, size), size);
    }
    mm_byte_reader_allocated(reader, texture->pixels);
}

void mm_read_textures(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->textures, 12);
    for (size_t i = 0; i < reader->program->textures.count; i++) {
        read_texture(reader, &reader->program->textures.items[i]);
    }
}

/* Only its heights are stored, so its grid cannot be other than regular. */
static void read_terrain(mm_byte_reader *reader, uint32_t cells, mm_mesh *mesh) {
    const mm_terrain terrain = {cells, mm_read_double(reader)};
    mm_limit_text fault;
    if (!mm_terrain_admit(terrain, &reader->budget, &fault)) {
        mm_byte_reader_fail(reader, "%s", fault.text);
        return;
    }
    const size_t count = ((size_t)cells + 1) * ((size_t)cells + 1);
    if (!mm_byte_reader_holds(reader, count, sizeof(float))) {
        return;
    }
    float *heights = malloc(count * sizeof *heights);
    if (heights) {
        mm_read_floats(reader, heights, count);
    }
    mm_byte_reader_allocated(reader, heights && mm_terrain_build(terrain, heights, mesh));
    free(heights);
}

static void read_vertices(mm_byte_reader *reader, mm_mesh *mesh) {
    mm_read_asset_array(reader, &mesh->vertices, 36);
    for (size_t i = 0; !reader->failed && i < mesh->vertices.count; i++) {
        mm_vertex *vertex = &mesh->vertices.items[i];
        mm_read_floats(reader, vertex->position, 3);
        mm_read_floats(reader, vertex->normal, 3);
        mm_read_floats(reader, vertex->uv, 2);
        memcpy(vertex->color, mm_read_bytes(reader, 4), 4);
    }
}

static void read_indices(mm_byte_reader *reader, mm_mesh *mesh) {
    mm_read_asset_array(reader, &mesh->indices, 4);
    for (size_t i = 0; !reader->failed && i < mesh->indices.count; i++) {
        mesh->indices.items[i] = mm_read_u32(reader);
    }
}

static void read_colors(mm_byte_reader *reader, mm_mesh_part *part) {
    part->texture = mm_read_u32(reader);
    mm_read_floats(reader, part->color, 4);
    mm_read_floats(reader, &part->metallic, 1);
    mm_read_floats(reader, &part->roughness, 1);
}

static void read_parts(mm_byte_reader *reader, mm_mesh *mesh) {
    mm_read_array(reader, &mesh->parts, 36);
    for (size_t i = 0; i < mesh->parts.count; i++) {
        mm_mesh_part *part = &mesh->parts.items[i];
        part->first_index = mm_read_u32(reader);
        part->index_count = mm_read_u32(reader);
        read_colors(reader, part);
    }
}

void mm_read_meshes(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->meshes, 20);
    for (size_t i = 0; i < reader->program->meshes.count; i++) {
        mm_mesh *mesh = &reader->program->meshes.items[i];
        const char *name = mm_read_text(reader);
        const uint32_t cells = mm_read_u32(reader);
        if (cells > 0) {
            read_terrain(reader, cells, mesh);
        } else {
            read_vertices(reader, mesh);
            read_indices(reader, mesh);
            read_parts(reader, mesh);
            mm_mesh_find_bounds(mesh);
        }
        mesh->name = name;
    }
}

/* ---- What only some meshes have ---- */

static void read_loose_part(mm_byte_reader *reader, mm_mesh *mesh) {
    mm_mesh_part part = {.primitive = (mm_primitive)mm_read_whole(reader, 1)};
    read_colors(reader, &part);
    const size_t count = mm_read_count(reader, 4);
    if (part.primitive == MM_TRIANGLES || count > UINT32_MAX - mesh->indices.count) {
        mm_byte_reader_fail(reader, "invalid bytecode: section PRIM has an unsound part");
    }
    part.first_index = (uint32_t)mesh->indices.count;
    part.index_count = (uint32_t)count;
    if (mm_byte_reader_spend(reader, mm_mesh_bytes(0, count)) &&
        mm_byte_reader_allocated(reader,
                                 mm_array_reserve(&mesh->indices, mesh->indices.count + count) &&
                                     mm_array_push(&mesh->parts, part))) {
        for (size_t i = 0; i < count; i++) {
            mesh->indices.items[mesh->indices.count++] = mm_read_u32(reader);
        }
    }
}

void mm_read_lines_and_points(mm_byte_reader *reader) {
    for (size_t i = 0; i < reader->program->meshes.count; i++) {
        const size_t count = mm_read_count(reader, 33);
        for (size_t part = 0; !reader->failed && part < count; part++) {
            read_loose_part(reader, &reader->program->meshes.items[i]);
        }
    }
}

static void read_map(mm_byte_reader *reader, mm_map *map) {
    map->texture = mm_read_u32(reader);
    map->sampler.wrap[0] = (mm_wrap)mm_read_whole(reader, 1);
    map->sampler.wrap[1] = (mm_wrap)mm_read_whole(reader, 1);
    const uint64_t flags = mm_read_whole(reader, 1);
    map->sampler.nearest_larger = flags & MM_FLAG_NEAREST_LARGER;
    map->sampler.nearest_smaller = flags & MM_FLAG_NEAREST_SMALLER;
    map->sampler.no_mipmaps = flags & MM_FLAG_NO_MIPMAPS;
    map->second_uv = flags & MM_FLAG_SECOND_UV;
    mm_read_floats(reader, map->transform[0], 3);
    mm_read_floats(reader, map->transform[1], 3);
}

static void read_material(mm_byte_reader *reader, mm_material *material) {
    for (size_t kind = 0; kind < MM_MAP_COUNT; kind++) {
        read_map(reader, &material->maps[kind]);
    }
    mm_read_floats(reader, &material->metallic, 1);
    mm_read_floats(reader, &material->roughness, 1);
    mm_read_floats(reader, &material->normal_scale, 1);
    mm_read_floats(reader, &material->occlusion_strength, 1);
    mm_read_floats(reader, material->emissive, 3);
    mm_read_floats(reader, &material->emissive_strength, 1);
    mm_read_floats(reader, &material->alpha_cutoff, 1);
    const uint64_t flags = mm_read_whole(reader, 1);
    material->unlit = flags & MM_FLAG_UNLIT;
    material->double_sided = flags & MM_FLAG_DOUBLE_SIDED;
}

void mm_read_materials(mm_byte_reader *reader) {
    for (size_t i = 0; i < reader->program->meshes.count; i++) {
        mm_mesh *mesh = &reader->program->meshes.items[i];
        mesh->culled = mm_read_whole(reader, 1) != 0;
        mm_read_asset_array(reader, &mesh->materials, 192);
        for (size_t material = 0; material < mesh->materials.count; material++) {
            read_material(reader, &mesh->materials.items[material]);
        }
        for (size_t part = 0; part < mesh->parts.count; part++) {
            mesh->parts.items[part].material = mm_read_u32(reader) + 1; /* no index wraps to 0 */
        }
    }
}

void mm_read_attributes(mm_byte_reader *reader) {
    for (size_t i = 0; i < reader->program->meshes.count; i++) {
        mm_mesh *mesh = &reader->program->meshes.items[i];
        mm_read_asset_array(reader, &mesh->second_uvs, 8);
        for (size_t vertex = 0; vertex < mesh->second_uvs.count; vertex++) {
            mm_read_floats(reader, mesh->second_uvs.items[vertex].at, 2);
        }
        mm_read_asset_array(reader, &mesh->tangents, 16);
        for (size_t vertex = 0; vertex < mesh->tangents.count; vertex++) {
            mm_read_floats(reader, mesh->tangents.items[vertex].along, 3);
            mm_read_floats(reader, &mesh->tangents.items[vertex].sign, 1);
        }
    }
}

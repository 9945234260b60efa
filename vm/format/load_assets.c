#include "vm/format/reader.h"
#include "vm/geometry/terrain.h"

#include <string.h>

static bool take_from_budget(mm_byte_reader *reader, uint64_t bytes) {
    if (!mm_asset_budget_take(&reader->budget, bytes)) {
        mm_byte_reader_pass_limit(reader, MM_LIMIT_ASSETS);
    }
    return !reader->failed;
}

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
        !take_from_budget(reader, 4 * count)) {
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
    mm_read_array(reader, &mesh->vertices, 36);
    take_from_budget(reader, mm_mesh_bytes(mesh->vertices.count, 0));
    for (size_t i = 0; !reader->failed && i < mesh->vertices.count; i++) {
        mm_vertex *vertex = &mesh->vertices.items[i];
        mm_read_floats(reader, vertex->position, 3);
        mm_read_floats(reader, vertex->normal, 3);
        mm_read_floats(reader, vertex->uv, 2);
        memcpy(vertex->color, mm_read_bytes(reader, 4), 4);
    }
}

static void read_indices(mm_byte_reader *reader, mm_mesh *mesh) {
    mm_read_array(reader, &mesh->indices, 4);
    take_from_budget(reader, mm_mesh_bytes(0, mesh->indices.count));
    for (size_t i = 0; !reader->failed && i < mesh->indices.count; i++) {
        mesh->indices.items[i] = mm_read_u32(reader);
    }
}

static void read_parts(mm_byte_reader *reader, mm_mesh *mesh) {
    mm_read_array(reader, &mesh->parts, 36);
    for (size_t i = 0; i < mesh->parts.count; i++) {
        mm_mesh_part *part = &mesh->parts.items[i];
        part->first_index = mm_read_u32(reader);
        part->index_count = mm_read_u32(reader);
        part->texture = mm_read_u32(reader);
        mm_read_floats(reader, part->color, 4);
        mm_read_floats(reader, &part->metallic, 1);
        mm_read_floats(reader, &part->roughness, 1);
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

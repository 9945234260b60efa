#include "vm/geometry/builder.h"

#include "vm/geometry/normals.h"
#include "vm/geometry/polygon.h"

#include <string.h>

enum {
    MOST_CORNERS = 1 << 30 /* whatever the limit, a part counts its indices in 32 bits */
};

static bool no_memory(mm_mesh_builder *builder) {
    builder->fault = (mm_limit_text){"out of memory"};
    return false;
}

static bool past_limit(mm_mesh_builder *builder) {
    builder->fault = mm_limit_message(builder->budget->limits, MM_LIMIT_ASSETS);
    return false;
}

static bool look_alike(const mm_mesh_part *a, const mm_mesh_part *b) {
    for (int channel = 0; channel < 4; channel++) {
        if (a->color[channel] != b->color[channel]) {
            return false;
        }
    }
    return a->texture == b->texture && a->metallic == b->metallic && a->roughness == b->roughness;
}

/* The count of materials, for a new one. */
static size_t find_material(const mm_mesh_builder *builder, const mm_mesh_part *material) {
    if (builder->faces.count > 0) {
        const uint32_t last = builder->faces.items[builder->faces.count - 1].material;
        if (look_alike(&builder->materials.items[last], material)) {
            return last;
        }
    }
    size_t index = 0;
    while (index < builder->materials.count &&
           !look_alike(&builder->materials.items[index], material)) {
        index++;
    }
    return index;
}

static void drop_unfinished_face(mm_mesh_builder *builder) {
    if (builder->faces.count > 0 && builder->faces.items[builder->faces.count - 1].count < 3) {
        builder->corners.count = builder->faces.items[--builder->faces.count].first;
    }
}

bool mm_builder_face(mm_mesh_builder *builder, const mm_mesh_part *material) {
    drop_unfinished_face(builder);
    const size_t index = find_material(builder, material);
    if (index == builder->materials.count && !mm_array_push(&builder->materials, *material)) {
        return no_memory(builder);
    }
    const mm_face face = {.first = (uint32_t)builder->corners.count, .material = (uint32_t)index};
    return mm_array_push(&builder->faces, face) || no_memory(builder);
}

bool mm_builder_corner(mm_mesh_builder *builder, const mm_vertex *corner) {
    /* Until equal corners are joined, each counts as a vertex and a triangle. */
    const uint64_t count = (uint64_t)builder->corners.count + 1;
    if (mm_mesh_bytes(count, 3 * count) > mm_asset_budget_left(builder->budget)) {
        return past_limit(builder);
    }
    mm_vector normal = mm_vertex_normal(corner);
    if (!mm_vector_normalise(&normal)) {
        normal = (mm_vector){0, 0, 0};
    }
    mm_vertex kept =
        mm_vertex_make(mm_vertex_position(corner), normal, corner->uv[0], corner->uv[1]);
    memcpy(kept.color, corner->color, sizeof kept.color);
    if (count > MOST_CORNERS || !mm_array_push(&builder->corners, kept)) {
        return no_memory(builder);
    }
    builder->faces.items[builder->faces.count - 1].count++;
    return true;
}

/* Gives each material its stretch of the mesh's indices, as yet empty. Returns their total. */
static size_t lay_out_parts(mm_mesh_builder *builder) {
    mm_mesh_part *materials = builder->materials.items;
    for (size_t i = 0; i < builder->materials.count; i++) {
        materials[i].index_count = 0;
    }
    for (size_t i = 0; i < builder->faces.count; i++) {
        const mm_face *face = &builder->faces.items[i];
        materials[face->material].index_count += 3 * (face->count - 2);
    }
    uint32_t total = 0;
    for (size_t i = 0; i < builder->materials.count; i++) {
        materials[i].first_index = total;
        total += materials[i].index_count;
        materials[i].index_count = 0;
    }
    return total;
}

/* The indices that this writes are those of corners. */
static bool split_faces(mm_mesh_builder *builder, mm_mesh *mesh) {
    const size_t total = lay_out_parts(builder);
    if (!mm_array_reserve(&mesh->indices, total)) {
        return false;
    }
    mesh->indices.count = total;
    for (size_t i = 0; i < builder->faces.count; i++) {
        const mm_face *face = &builder->faces.items[i];
        mm_mesh_part *part = &builder->materials.items[face->material];
        uint32_t *indices = mesh->indices.items + part->first_index + part->index_count;
        if (!mm_polygon_split(builder->corners.items + face->first, face->count, indices)) {
            return false;
        }
        const uint32_t count = 3 * (face->count - 2);
        for (uint32_t index = 0; index < count; index++) {
            indices[index] += face->first;
        }
        part->index_count += count;
    }
    return true;
}

/* Makes one vertex of all equal corners, and points the indices at those. */
static bool join_corners(const mm_mesh_builder *builder, mm_mesh *mesh) {
    mm_names known = {0};
    bool joined = true;
    for (size_t i = 0; joined && i < mesh->indices.count; i++) {
        const mm_vertex *corner = &builder->corners.items[mesh->indices.items[i]];
        uint32_t vertex = mm_names_find(&known, corner, sizeof *corner);
        if (vertex == MM_NO_INDEX) {
            vertex = (uint32_t)mesh->vertices.count;
            joined = mm_names_put(&known, corner, sizeof *corner, vertex) &&
                     mm_array_push(&mesh->vertices, *corner);
        }
        mesh->indices.items[i] = vertex;
    }
    mm_names_free(&known);
    return joined;
}

static bool keep_used_parts(const mm_mesh_builder *builder, mm_mesh *mesh) {
    for (size_t i = 0; i < builder->materials.count; i++) {
        const mm_mesh_part *part = &builder->materials.items[i];
        if (part->index_count > 0 && !mm_array_push(&mesh->parts, *part)) {
            return false;
        }
    }
    return true;
}

bool mm_builder_finish(mm_mesh_builder *builder, mm_mesh *mesh) {
    *mesh = (mm_mesh){0};
    drop_unfinished_face(builder);
    if (!mm_builder_fill_normals(builder) || !split_faces(builder, mesh) ||
        !join_corners(builder, mesh) || !keep_used_parts(builder, mesh)) {
        mm_mesh_free(mesh);
        return no_memory(builder);
    }
    if (!mm_asset_budget_take(builder->budget,
                              mm_mesh_bytes(mesh->vertices.count, mesh->indices.count))) {
        mm_mesh_free(mesh);
        return past_limit(builder);
    }
    mm_mesh_find_bounds(mesh);
    return true;
}

void mm_builder_free(mm_mesh_builder *builder) {
    free(builder->corners.items);
    free(builder->faces.items);
    free(builder->materials.items);
    *builder = (mm_mesh_builder){0};
}

#include "vm/geometry/builder.h"

#include "vm/geometry/polygon.h"

enum {
    MOST_INDICES = 0x7fffffff /* whatever the limit, a part counts its indices in 32 bits */
};

static bool no_memory(mm_mesh_builder *builder) {
    builder->fault = (mm_limit_text){"out of memory"};
    return false;
}

static bool past_limit(mm_mesh_builder *builder) {
    builder->fault = mm_limit_message(builder->budget->limits, MM_LIMIT_ASSETS);
    return false;
}

static bool has_room(mm_mesh_builder *builder, uint64_t vertices, uint64_t indices) {
    if (mm_mesh_size(&builder->mesh) + mm_mesh_bytes(vertices, indices) >
        mm_asset_budget_left(builder->budget)) {
        return past_limit(builder);
    }
    return builder->mesh.indices.count + indices <= MOST_INDICES || no_memory(builder);
}

/* ---- Faces ---- */

/* Lengthens the indices, for the open face's part. NULL on failure. */
static uint32_t *more_indices(mm_mesh_builder *builder, uint32_t count) {
    mm_mesh *mesh = &builder->mesh;
    const size_t runs = builder->runs.count;
    const bool continues = runs > 0 && builder->runs.items[runs - 1].part == builder->part;
    if (!mm_array_reserve(&mesh->indices, mesh->indices.count + count) ||
        !(continues || mm_array_push(&builder->runs, (mm_index_run){builder->part, 0}))) {
        no_memory(builder);
        return NULL;
    }
    builder->runs.items[builder->runs.count - 1].count += count;
    mesh->indices.count += count;
    return mesh->indices.items + mesh->indices.count - count;
}

/* Gives `normal` to the corners that have none, and finds the vertex of each. */
static bool weld_corners(mm_mesh_builder *builder, mm_vector normal) {
    if (!mm_array_reserve(&builder->welded, builder->corners.count)) {
        return no_memory(builder);
    }
    for (size_t i = 0; i < builder->corners.count; i++) {
        mm_corner *corner = &builder->corners.items[i];
        if (mm_vertex_lacks_normal(&corner->vertex)) {
            mm_vertex_set_normal(&corner->vertex, normal);
        }
        builder->welded.items[i] = mm_weld_corner(&builder->welder, &builder->mesh, corner);
        if (builder->welded.items[i] == MM_NO_INDEX) {
            return no_memory(builder);
        }
    }
    return true;
}

static bool add_facets(mm_mesh_builder *builder, uint32_t triangles, mm_vector normal) {
    const uint32_t first = (uint32_t)builder->mesh.indices.count - 3 * triangles;
    for (uint32_t i = 0; i < triangles; i++) {
        const mm_facet facet = {first + 3 * i,
                                builder->face_smoothing,
                                {(float)normal.x, (float)normal.y, (float)normal.z}};
        if (!mm_array_push(&builder->facets, facet)) {
            return no_memory(builder);
        }
    }
    return true;
}

static bool close_polygon(mm_mesh_builder *builder, uint32_t count) {
    if (!mm_array_reserve(&builder->outline, count)) {
        return no_memory(builder);
    }
    mm_vertex *outline = builder->outline.items;
    bool lacks_normals = false;
    for (uint32_t i = 0; i < count; i++) {
        outline[i] = builder->corners.items[i].vertex;
        lacks_normals = lacks_normals || mm_vertex_lacks_normal(&outline[i]);
    }
    const mm_vector none = {0, 0, 0};
    const mm_vector normal = lacks_normals ? mm_polygon_normal(outline, count) : none;
    const bool waits = lacks_normals && builder->face_smoothing != MM_FLAT;
    uint32_t *indices = more_indices(builder, 3 * (count - 2));
    if (!indices || !weld_corners(builder, waits ? none : normal)) {
        return false;
    }
    if (!mm_polygon_split(outline, count, indices)) {
        return no_memory(builder);
    }
    for (uint32_t i = 0; i < 3 * (count - 2); i++) {
        indices[i] = builder->welded.items[indices[i]];
    }
    return !waits || add_facets(builder, count - 2, normal);
}

/* `size` is 2 for lines, which join each corner to the next, and 1 for points. */
static bool close_chain(mm_mesh_builder *builder, uint32_t count, uint32_t size) {
    const uint32_t total = size * (count + 1 - size);
    uint32_t *indices = more_indices(builder, total);
    if (!indices || !weld_corners(builder, (mm_vector){0, 1, 0})) {
        return false;
    }
    for (uint32_t i = 0; i < total; i++) {
        indices[i] = builder->welded.items[i / size + i % size];
    }
    return true;
}

static bool close_face(mm_mesh_builder *builder) {
    const uint32_t count = (uint32_t)builder->corners.count;
    if (count == 0) {
        return true;
    }
    const uint32_t size = mm_primitive_corners(builder->mesh.parts.items[builder->part].primitive);
    const bool closed = count < size || (size == 3 ? close_polygon(builder, count)
                                                   : close_chain(builder, count, size));
    builder->corners.count = 0;
    return closed;
}

/* Until the mesh is finished its parts have no indices, so their bytes say how they look. */
static bool choose_part(mm_mesh_builder *builder, mm_mesh_part part) {
    mm_mesh *mesh = &builder->mesh;
    part.first_index = 0;
    part.index_count = 0;
    if (mesh->parts.count > 0 &&
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a miss only costs a search */
        memcmp(&mesh->parts.items[builder->part], &part, sizeof part) == 0) {
        return true;
    }
    builder->part = mm_names_find(&builder->part_numbers, &part, sizeof part);
    if (builder->part != MM_NO_INDEX) {
        return true;
    }
    builder->part = (uint32_t)mesh->parts.count;
    const void *key = mm_arena_copy(&builder->part_keys, &part, sizeof part);
    return (key && mm_names_put(&builder->part_numbers, key, sizeof part, builder->part) &&
            mm_array_push(&mesh->parts, part)) ||
           no_memory(builder);
}

bool mm_builder_face(mm_mesh_builder *builder, const mm_mesh_part *part) {
    if (!close_face(builder)) {
        return false;
    }
    builder->face_smoothing = builder->smoothing;
    return choose_part(builder, *part);
}

bool mm_builder_corner(mm_mesh_builder *builder, const mm_corner *corner) {
    /* Until its face is closed, each corner counts as a vertex and a triangle. */
    const uint64_t count = (uint64_t)builder->corners.count + 1;
    return has_room(builder, count, 3 * count) &&
           (mm_array_push(&builder->corners, *corner) || no_memory(builder));
}

bool mm_builder_vertex(mm_mesh_builder *builder, const mm_corner *corner, uint32_t *vertex) {
    *vertex = mm_weld_corner(&builder->welder, &builder->mesh, corner);
    return *vertex != MM_NO_INDEX ? has_room(builder, 0, 0) : no_memory(builder);
}

bool mm_builder_indices(mm_mesh_builder *builder, const uint32_t *vertices, uint32_t count) {
    uint32_t *indices = has_room(builder, 0, count) ? more_indices(builder, count) : NULL;
    if (indices) {
        memcpy(indices, vertices, count * sizeof *indices);
    }
    return indices != NULL;
}

/* ---- Finishing ---- */

/* Gives each part its stretch of the indices, triangles first. */
static void lay_out_parts(mm_mesh_builder *builder) {
    mm_mesh_part *parts = builder->mesh.parts.items;
    for (size_t i = 0; i < builder->runs.count; i++) {
        parts[builder->runs.items[i].part].index_count += builder->runs.items[i].count;
    }
    uint32_t total = 0;
    for (mm_primitive primitive = MM_TRIANGLES; primitive <= MM_POINTS; primitive++) {
        for (size_t i = 0; i < builder->mesh.parts.count; i++) {
            if (parts[i].primitive == primitive) {
                parts[i].first_index = total;
                total += parts[i].index_count;
            }
        }
    }
}

/* Moves each run of indices into its part's stretch. One run is there already. */
static bool sort_indices(mm_mesh_builder *builder) {
    mm_mesh *mesh = &builder->mesh;
    if (builder->runs.count <= 1) {
        return true;
    }
    uint32_t *sorted = malloc(mesh->indices.count * sizeof *sorted);
    if (!sorted) {
        return false;
    }
    for (size_t i = 0; i < mesh->parts.count; i++) {
        mesh->parts.items[i].index_count = 0;
    }
    const uint32_t *next = mesh->indices.items;
    for (size_t i = 0; i < builder->runs.count; i++) {
        const mm_index_run run = builder->runs.items[i];
        mm_mesh_part *part = &mesh->parts.items[run.part];
        memcpy(sorted + part->first_index + part->index_count, next, run.count * sizeof *next);
        part->index_count += run.count;
        next += run.count;
    }
    free(mesh->indices.items);
    mesh->indices.items = sorted;
    mesh->indices.capacity = mesh->indices.count;
    return true;
}

static int compare_parts(const void *a, const void *b) {
    const uint32_t first = ((const mm_mesh_part *)a)->first_index;
    const uint32_t second = ((const mm_mesh_part *)b)->first_index;
    return (first > second) - (first < second);
}

/* Drops the parts that got no indices, and puts the rest in the order of theirs. */
static void sort_parts(mm_mesh *mesh) {
    size_t kept = 0;
    for (size_t i = 0; i < mesh->parts.count; i++) {
        if (mesh->parts.items[i].index_count > 0) {
            mesh->parts.items[kept++] = mesh->parts.items[i];
        }
    }
    mesh->parts.count = kept;
    if (kept > 1) {
        qsort(mesh->parts.items, kept, sizeof *mesh->parts.items, compare_parts);
    }
}

bool mm_builder_finish(mm_mesh_builder *builder, mm_mesh *mesh) {
    *mesh = (mm_mesh){0};
    if (!close_face(builder)) {
        return false;
    }
    free(builder->welder.slots);
    builder->welder = (mm_welder){0};
    mm_mesh *built = &builder->mesh;
    const uint64_t most = mm_asset_budget_left(builder->budget);
    if (!mm_smooth_normals(built, builder->facets.items, builder->facets.count, most)) {
        return mm_mesh_size(built) > most ? past_limit(builder) : no_memory(builder);
    }
    lay_out_parts(builder);
    if (!sort_indices(builder) || (mm_mesh_reads_second_uvs(built) &&
                                   !mm_array_pad(&built->second_uvs, built->vertices.count))) {
        return no_memory(builder);
    }
    if (!mm_asset_budget_take(builder->budget, mm_mesh_size(built))) {
        return past_limit(builder);
    }
    sort_parts(built);
    mm_mesh_find_bounds(built);
    *mesh = *built;
    *built = (mm_mesh){0};
    return true;
}

void mm_builder_free(mm_mesh_builder *builder) {
    mm_mesh_free(&builder->mesh);
    free(builder->welder.slots);
    free(builder->runs.items);
    free(builder->facets.items);
    mm_names_free(&builder->part_numbers);
    mm_arena_free(&builder->part_keys);
    free(builder->corners.items);
    free(builder->outline.items);
    free(builder->welded.items);
    *builder = (mm_mesh_builder){0};
}

/* The public reader of a draw's triangles and paint. */
#include "vm/frame/runs.h"
#include "vm/geometry/drawn.h"
#include "vm/geometry/mesh.h"
#include "vm/geometry/skin.h"

#include <motionmachine/shape.h>

_Static_assert(sizeof(mm_vertex) == MM_VERTEX_SIZE &&
                   offsetof(mm_vertex, normal) == MM_VERTEX_NORMAL &&
                   offsetof(mm_vertex, uv) == MM_VERTEX_UV &&
                   offsetof(mm_vertex, color) == MM_VERTEX_COLOR,
               "hosts rely on a vertex's layout");
_Static_assert(sizeof(mm_rig_vertex) == MM_SKIN_VERTEX_SIZE &&
                   offsetof(mm_rig_vertex, bindings) == MM_SKIN_VERTEX_MATRICES &&
                   offsetof(mm_rig_vertex, weights) == MM_SKIN_VERTEX_WEIGHTS,
               "hosts rely on a skin vertex's layout");

typedef struct shape_part {
    mm_piece piece;
    const mm_mesh *mesh;
    uint32_t number; /* among its mesh's */
    mm_surface surface;
} shape_part;

struct mm_shape {
    mm_geometry *geometry;
    mm_draw draw;
    MM_ARRAY(shape_part) parts;
    MM_ARRAY(mm_vertex) posed; /* empty until they are asked for */
    const mm_mesh *terrain;    /* the last one read, and its strips as triangles */
    MM_ARRAY(uint32_t) terrain_indices;
};

mm_shape *mm_shape_new(const mm_program *program) {
    mm_shape *shape = calloc(1, sizeof *shape);
    mm_geometry *geometry = mm_geometry_new(program);
    if (!shape || !geometry) {
        free(shape);
        mm_geometry_free(geometry);
        return NULL;
    }
    shape->geometry = geometry;
    return shape;
}

void mm_shape_free(mm_shape *shape) {
    if (shape) {
        mm_geometry_free(shape->geometry);
        free(shape->parts.items);
        free(shape->posed.items);
        free(shape->terrain_indices.items);
        free(shape);
    }
}

static bool list_terrain(mm_shape *shape, const mm_mesh *mesh) {
    if (mesh->terrain.cells == 0 || mesh == shape->terrain) {
        return true;
    }
    const size_t count = mm_mesh_triangle_count(mesh);
    if (!mm_array_reserve(&shape->terrain_indices, 3 * count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        mm_part_triangle(mesh, mesh->parts.items, i, shape->terrain_indices.items + 3 * i);
    }
    shape->terrain_indices.count = 3 * count;
    shape->terrain = mesh;
    return true;
}

static bool add_piece(mm_shape *shape, mm_piece piece) {
    const mm_mesh *mesh = mm_draw_mesh(shape->geometry, &shape->draw, piece.key, MM_DETAIL_FULL);
    bool ok = mesh && list_terrain(shape, mesh);
    for (uint32_t i = 0; ok && i < mesh->parts.count; i++) {
        ok = mm_array_push(
            &shape->parts,
            (shape_part){piece, mesh, i, mm_draw_surface(shape->geometry, &shape->draw, i)});
    }
    return ok;
}

bool mm_shape_read(mm_shape *shape, const mm_draw_run *run, size_t draw) {
    shape->parts.count = shape->posed.count = 0;
    if (draw >= run->count) {
        return false;
    }
    shape->draw = mm_run_draw(run, draw);
    mm_piece pieces[MM_MOST_PIECES];
    const size_t count = mm_draw_pieces(&shape->draw, pieces);
    for (size_t i = 0; i < count; i++) {
        if (!add_piece(shape, pieces[i])) {
            shape->parts.count = 0;
            return false;
        }
    }
    return true;
}

size_t mm_shape_part_count(const mm_shape *shape) {
    return shape->parts.count;
}

static const shape_part *part_at(const mm_shape *shape, size_t part) {
    return part < shape->parts.count ? &shape->parts.items[part] : NULL;
}

bool mm_shape_matrix(const mm_shape *shape, size_t part, float out[16]) {
    const shape_part *found = part_at(shape, part);
    if (found) {
        mm_affine_to_columns(&found->piece.local, out);
    }
    return found != NULL;
}

uint64_t mm_shape_mesh_id(const mm_shape *shape, size_t part) {
    const shape_part *found = part_at(shape, part);
    if (!found || shape->draw.mesh || shape->draw.skinning) {
        return 0;
    }
    const uint64_t mesh = (uint64_t)found->piece.key.number << 4 | (found->piece.key.kind + 1U);
    return mesh << 28 | found->number;
}

const void *mm_shape_vertices(mm_shape *shape, size_t part, size_t *count) {
    const shape_part *found = part_at(shape, part);
    if (!found) {
        return NULL;
    }
    const mm_mesh *mesh = found->mesh;
    if (shape->draw.skinning && shape->posed.count == 0) {
        if (!mm_array_reserve(&shape->posed, mesh->vertices.count)) {
            return NULL;
        }
        mm_skin_vertices(mesh, shape->draw.skinning, shape->posed.items);
        shape->posed.count = mesh->vertices.count;
    }
    *count = mesh->vertices.count;
    return shape->draw.skinning ? shape->posed.items : mesh->vertices.items;
}

const uint32_t *mm_shape_indices(const mm_shape *shape, size_t part, size_t *count, int *corners) {
    const shape_part *found = part_at(shape, part);
    if (!found) {
        return NULL;
    }
    const mm_mesh_part *own = &found->mesh->parts.items[found->number];
    const bool is_terrain = found->mesh->terrain.cells > 0;
    *corners = (int)mm_primitive_corners(own->primitive);
    *count = is_terrain ? shape->terrain_indices.count : own->index_count;
    return is_terrain ? shape->terrain_indices.items
                      : found->mesh->indices.items + own->first_index;
}

static const mm_rig *posed_rig(const mm_shape *shape) {
    return shape->parts.count > 0 && shape->draw.skinning ? shape->parts.items->mesh->rig : NULL;
}

const float *mm_shape_skin_matrices(const mm_shape *shape, size_t *count) {
    const mm_rig *rig = posed_rig(shape);
    if (!rig) {
        return NULL;
    }
    *count = rig->bindings.count;
    return (const float *)shape->draw.skinning->matrices;
}

const void *mm_shape_skin_vertices(const mm_shape *shape, size_t *count) {
    const mm_rig *rig = posed_rig(shape);
    if (!rig) {
        return NULL;
    }
    *count = rig->vertices.count;
    return rig->vertices.items;
}

bool mm_shape_paint(const mm_shape *shape, size_t part, float color[4], float material[4]) {
    const shape_part *found = part_at(shape, part);
    if (found && color) {
        memcpy(color, found->surface.color, sizeof found->surface.color);
    }
    if (found && material) {
        const mm_surface *surface = &found->surface;
        const float numbers[4] = {surface->metallic, surface->roughness, surface->glow,
                                  surface->alpha_cutoff};
        memcpy(material, numbers, sizeof numbers);
    }
    return found != NULL;
}

unsigned mm_shape_flags(const mm_shape *shape, size_t part) {
    const shape_part *found = part_at(shape, part);
    if (!found) {
        return 0;
    }
    return (found->surface.see_through ? MM_SHAPE_SEE_THROUGH : 0U) |
           (mm_draw_is_unlit(&shape->draw, &found->surface) ? MM_SHAPE_UNLIT : 0U) |
           (found->piece.key.kind == MM_UNIT_SPRITE ? MM_SHAPE_SPRITE : 0U) |
           (found->surface.single_sided ? MM_SHAPE_SINGLE_SIDED : 0U);
}

ptrdiff_t mm_shape_texture(const mm_shape *shape, size_t part) {
    const shape_part *found = part_at(shape, part);
    return found ? mm_public_index(found->surface.texture) : -1;
}

bool mm_shape_texture_rows(const mm_shape *shape, size_t part, float rows[8]) {
    const shape_part *found = part_at(shape, part);
    if (!found) {
        return false;
    }
    const float repeated[2][4] = {{found->surface.repeat}, {0, found->surface.repeat}};
    memcpy(rows, found->surface.projected ? shape->draw.paint->projection : repeated,
           sizeof repeated);
    return found->surface.projected;
}

const uint8_t *mm_program_texture(const mm_program *program, size_t texture, int *width,
                                  int *height) {
    if (texture >= program->textures.count) {
        return NULL;
    }
    *width = (int)program->textures.items[texture].width;
    *height = (int)program->textures.items[texture].height;
    return program->textures.items[texture].pixels;
}

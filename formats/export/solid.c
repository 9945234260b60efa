#include "formats/export/solid.h"

#include "formats/export/png.h"

#include <float.h>
#include <math.h>

enum {
    DISC_SIDE = 64
};

/* ---- Places ---- */

/* How far from its origin a model's or a block's box reaches. */
static double radius_of(const mm_mesh *mesh, const mm_model_pose *pose) {
    float low[3];
    float high[3];
    mm_mesh_bounds(mesh, low, high);
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double reach =
            fmaxf(fabsf((pose ? pose->low : low)[axis]), fabsf((pose ? pose->high : high)[axis]));
        squares += reach * reach;
    }
    return sqrt(squares);
}

static mm_solid solid_of(const mm_exporter *exporter, const mm_part *first,
                         const mm_affine *outer) {
    const mm_mesh_kind kind = first->mesh.kind;
    const mm_mesh *own = kind == MM_PROGRAM_MESH || kind == MM_FRAME_MESH
                             ? mm_shape_mesh(exporter->shape, first->mesh, MM_DETAIL_FULL)
                             : NULL;
    mm_solid solid = {
        .appearance = {.mesh = first->mesh, .moving = kind == MM_FRAME_MESH ? own : NULL},
        .outer = *outer,
        .pose = mm_shape_pose(exporter->shape)};
    memcpy(solid.local.row, first->matrix, sizeof first->matrix);
    solid.matrix = mm_affine_multiply(outer, &solid.local);
    solid.radius = own ? radius_of(own, solid.pose) : sqrt(2);
    return solid;
}

static void add_surface(const mm_exporter *exporter, mm_solid *solid, const mm_part *part) {
    mm_surface *surface = &solid->appearance.surfaces[solid->appearance.part_count++];
    *surface = part->surface;
    if (part->mesh.kind == MM_UNIT_SPRITE && surface->texture == MM_NO_INDEX) {
        surface->texture = (uint32_t)mm_program_texture_count(exporter->program);
    }
    if (surface->projected) {
        mm_affine rows = {0};
        memcpy(rows.row, surface->projection, sizeof surface->projection);
        rows = mm_affine_multiply(&rows, &solid->matrix);
        memcpy(surface->projection, rows.row, sizeof surface->projection);
    }
}

bool mm_solids_read(mm_solids *solids, const mm_exporter *exporter, const mm_frame *frame,
                    size_t draw, const mm_view *view) {
    size_t in_run = 0;
    const mm_draw_run *run = mm_frame_draw_run(frame, draw, &in_run);
    const bool is_read = mm_shape_read(exporter->shape, run, in_run);
    const size_t count = mm_shape_part_count(exporter->shape);
    solids->list.count = 0;
    if (!is_read || !mm_array_reserve(&solids->list, count) ||
        !mm_array_reserve(&solids->surfaces, count)) {
        return mm_report_no_memory(exporter->report);
    }
    mm_affine outer = ((const mm_affine *)mm_run_matrices(run))[in_run];
    for (size_t i = 0; i < count; i++) {
        const mm_part *part = mm_shape_part(exporter->shape, i);
        if (part->mesh.kind == MM_UNIT_SPRITE) {
            mm_view_turn_sprite(view, &outer);
        }
        if (part->number == 0) {
            mm_solid *solid = &solids->list.items[solids->list.count++];
            *solid = solid_of(exporter, part, &outer);
            solid->appearance.surfaces = &solids->surfaces.items[i];
            solid->pc = mm_run_address(run);
            if (!mm_exporter_check_size(exporter, &solid->matrix, solid->radius, solid->pc)) {
                return false;
            }
        }
        add_surface(exporter, &solids->list.items[solids->list.count - 1], part);
    }
    return true;
}

void mm_solids_free(mm_solids *solids) {
    free(solids->list.items);
    free(solids->surfaces.items);
}

bool mm_solid_is_hidden(const mm_solid *solid) {
    bool hidden = true;
    for (int i = 0; i < 9; i++) {
        hidden &= solid->matrix.row[i / 3][i % 3] == 0;
    }
    return hidden;
}

void mm_solid_point(const mm_solid *solid, const mm_vertex *vertex, float point[3]) {
    /* The product is rounded, and would leave cracks between the pieces of a rod. */
    const mm_vector local = mm_affine_point(&solid->local, mm_vector_of(vertex->position));
    const mm_vector placed = mm_affine_point(&solid->outer, local);
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = (float)mm_vector_part(placed, axis);
    }
}

static mm_vector edge(const float from[3], const float to[3]) {
    return (mm_vector){(double)to[0] - from[0], (double)to[1] - from[1], (double)to[2] - from[2]};
}

static bool has_three_edges(const mm_triangle *triangle) {
    bool has = true;
    for (int i = 0; i < 3; i++) {
        const mm_vector side = edge(triangle->points[i], triangle->points[(i + 1) % 3]);
        has &= mm_vector_dot(side, side) > 0;
    }
    return has;
}

bool mm_solid_triangle(const mm_solid *solid, const mm_export_mesh *mesh, size_t part, size_t index,
                       mm_triangle *triangle) {
    uint32_t corners[3];
    mm_mesh_part_triangle(mesh->source, part, index, corners);
    const double determinant = mm_affine_determinant(&solid->matrix);
    const bool mirrored = determinant < 0;
    for (int i = 0; i < 3; i++) {
        triangle->corners[i] = corners[mirrored ? 2 - i : i];
        mm_solid_point(solid, &mesh->vertices[triangle->corners[i]], triangle->points[i]);
    }
    triangle->normal = mm_vector_cross(edge(triangle->points[0], triangle->points[1]),
                                       edge(triangle->points[0], triangle->points[2]));
    return mm_vector_normalise(&triangle->normal) ||
           (determinant != 0 && has_three_edges(triangle));
}

/* ---- Appearances ---- */

mm_emission mm_surface_emission(mm_exporter *exporter, const mm_surface *surface, uint32_t pc) {
    const mm_material *material = surface->material;
    const bool emits = material->emissive_strength *
                           (material->emissive[0] + material->emissive[1] + material->emissive[2]) >
                       0;
    const bool is_textured = surface->texture != MM_NO_INDEX;
    const bool has_own_map = mm_surface_has_map(surface, MM_MAP_EMISSIVE);
    const bool clashes = emits && (is_textured || has_own_map);
    if (clashes && surface->glow > 0) {
        mm_exporter_lose(exporter, MM_LOSS_TWO_GLOWS, pc);
    }
    mm_emission emission = {.map = MM_MAP_COUNT};
    if (emits ? has_own_map : is_textured) {
        emission.map = emits ? MM_MAP_EMISSIVE : MM_MAP_BASE_COLOR;
    }
    double light[3];
    double most = 0;
    for (int i = 0; i < 3; i++) {
        const double glow =
            clashes ? 0 : (double)surface->glow * mm_linear_from_srgb(surface->color[i]);
        light[i] =
            fmin(glow + (double)material->emissive[i] * material->emissive_strength, FLT_MAX);
        most = fmax(most, light[i]);
    }
    const double strength = fmax(1, fmax(most, clashes ? 0 : surface->glow));
    for (int i = 0; i < 3; i++) {
        emission.color[i] = (float)(light[i] / strength);
    }
    emission.strength = most > 0 ? (float)strength : 0;
    return emission;
}

void mm_surface_uv(const mm_surface *surface, const mm_vertex *vertex, float uv[2]) {
    for (int i = 0; i < 2; i++) {
        const float *row = surface->projection[i];
        const mm_vector along = mm_vector_of(row);
        const double value = surface->projected
                                 ? mm_vector_dot(along, mm_vector_of(vertex->position)) + row[3]
                                 : (double)vertex->uv[i] * surface->repeat;
        uv[i] = fabs(value) < FLT_MAX ? (float)value : 0;
    }
}

/* White, fading from its centre as the renderer's plain sprite does. */
static bool encode_disc(mm_buffer *out) {
    uint8_t pixels[DISC_SIDE][DISC_SIDE][4];
    for (int y = 0; y < DISC_SIDE; y++) {
        for (int x = 0; x < DISC_SIDE; x++) {
            const mm_vector offset = {2 * x + 1 - DISC_SIDE, 2 * y + 1 - DISC_SIDE, 0};
            const double inside =
                fmax(0, 1 - mm_vector_dot(offset, offset) / (DISC_SIDE * DISC_SIDE));
            uint8_t *pixel = pixels[y][x];
            pixel[0] = pixel[1] = pixel[2] = UINT8_MAX;
            pixel[3] = (uint8_t)rint(UINT8_MAX * inside * inside);
        }
    }
    return mm_png_encode(&pixels[0][0][0], DISC_SIDE, DISC_SIDE, out);
}

bool mm_encode_texture(const mm_program *program, uint32_t texture, mm_buffer *out) {
    int width = 0;
    int height = 0;
    const uint8_t *pixels = mm_program_texture(program, texture, &width, &height);
    return pixels ? mm_png_encode(pixels, (uint32_t)width, (uint32_t)height, out)
                  : encode_disc(out);
}

bool mm_mesh_has_colors(const mm_export_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const uint8_t *color = mesh->vertices[i].color;
        if ((color[0] & color[1] & color[2] & color[3]) != UINT8_MAX) {
            return true;
        }
    }
    return false;
}

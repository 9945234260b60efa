#include "formats/export/solid.h"

#include "formats/export/png.h"
#include "vm/geometry/drawn.h"
#include "vm/geometry/mesh.h"

#include <float.h>
#include <math.h>

enum {
    DISC_SIDE = 64
};

/* ---- Places ---- */

static double mesh_radius(const mm_program *program, const mm_draw *draw, mm_mesh_key key) {
    if (key.kind != MM_PROGRAM_MESH) {
        return sqrt(2);
    }
    const mm_bounds bounds = mm_draw_bounds(program, draw);
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double reach =
            fmax(fabs(mm_vector_part(bounds.low, axis)), fabs(mm_vector_part(bounds.high, axis)));
        squares += reach * reach;
    }
    return sqrt(squares);
}

static void project_from_mesh(mm_paint *paint, const mm_affine *matrix) {
    mm_affine from_world = {0};
    for (int i = 0; i < 8; i++) {
        from_world.row[i / 4][i % 4] = paint->projected ? paint->projection[i / 4][i % 4] : 0;
    }
    const mm_affine from_mesh =
        paint->projected ? mm_affine_multiply(&from_world, matrix) : from_world;
    for (int i = 0; i < 8; i++) {
        paint->projection[i / 4][i % 4] = from_mesh.row[i / 4][i % 4];
    }
}

size_t mm_solids_of(const mm_exporter *exporter, const mm_draw *draw, const mm_view *view,
                    mm_solid solids[MM_MOST_PIECES]) {
    mm_piece pieces[MM_MOST_PIECES];
    const size_t count = mm_draw_pieces(draw, pieces);
    const bool is_sprite = draw->op == MM_OP_DRAW_SPRITE;
    mm_affine outer = *draw->matrix;
    if (is_sprite) {
        mm_view_turn_sprite(view, &outer);
    }
    for (size_t i = 0; i < count; i++) {
        mm_solid *solid = &solids[i];
        solid->appearance = (mm_appearance){pieces[i].key, draw->op,   *draw->operands,
                                            *draw->paint,  draw->mesh, NULL};
        solid->skinning = draw->skinning;
        solid->appearance.paint.projected &= !is_sprite;
        solid->pc = draw->pc;
        solid->outer = outer;
        solid->local = pieces[i].local;
        solid->matrix = mm_affine_multiply(&outer, &pieces[i].local);
        solid->radius = mesh_radius(exporter->program, draw, pieces[i].key);
        if (!mm_exporter_check_size(exporter, &solid->matrix, solid->radius, draw->pc)) {
            return 0;
        }
        project_from_mesh(&solid->appearance.paint, &solid->matrix);
    }
    return count;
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
    const mm_vector local = mm_affine_point(&solid->local, mm_vertex_position(vertex));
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

bool mm_solid_triangle(const mm_solid *solid, const mm_mesh *mesh, size_t part, size_t index,
                       mm_triangle *triangle) {
    uint32_t corners[3];
    mm_part_triangle(mesh, &mesh->parts.items[part], index, corners);
    const double determinant = mm_affine_determinant(&solid->matrix);
    const bool mirrored = determinant < 0;
    for (int i = 0; i < 3; i++) {
        triangle->corners[i] = corners[mirrored ? 2 - i : i];
        mm_solid_point(solid, &mesh->vertices.items[triangle->corners[i]], triangle->points[i]);
    }
    triangle->normal = mm_vector_cross(edge(triangle->points[0], triangle->points[1]),
                                       edge(triangle->points[0], triangle->points[2]));
    return mm_vector_normalise(&triangle->normal) ||
           (determinant != 0 && has_three_edges(triangle));
}

/* ---- Appearances ---- */

mm_surface mm_appearance_surface(const mm_exporter *exporter, const mm_appearance *appearance,
                                 size_t part) {
    const mm_draw draw = {.op = appearance->op,
                          .operands = &appearance->operands,
                          .paint = &appearance->paint,
                          .mesh = appearance->moving};
    mm_surface surface = mm_draw_surface(exporter->geometry, &draw, part);
    if (appearance->op == MM_OP_DRAW_SPRITE && surface.texture == MM_NO_INDEX) {
        surface.texture = (uint32_t)exporter->program->textures.count;
    }
    return surface;
}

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

void mm_appearance_uv(const mm_appearance *appearance, const mm_surface *surface,
                      const mm_vertex *vertex, float uv[2]) {
    for (int i = 0; i < 2; i++) {
        const float *row = appearance->paint.projection[i];
        const mm_vector along = {row[0], row[1], row[2]};
        const double value = surface->projected
                                 ? mm_vector_dot(along, mm_vertex_position(vertex)) + row[3]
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
    if (texture == program->textures.count) {
        return encode_disc(out);
    }
    const mm_texture *own = &program->textures.items[texture];
    return mm_png_encode(own->pixels, own->width, own->height, out);
}

bool mm_mesh_has_colors(const mm_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const uint8_t *color = mesh->vertices.items[i].color;
        if ((color[0] & color[1] & color[2] & color[3]) != UINT8_MAX) {
            return true;
        }
    }
    return false;
}

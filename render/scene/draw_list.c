#include "render/scene/draw_list.h"

#include "vm/frame/runs.h"
#include "vm/maths/maths.h"

#include <math.h>

static const double NARROWEST_VIEW = 1e-5;
static const float MATTE = 0.9F; /* shape.frag fades out a non-metal's gloss by this roughness */
static const float BRIGHTEST_GLOW = 1e6F;
static const float GHOST_ALPHA = 0.16F;
static const float HIGHLIGHT[3] = {1, 0.62F, 0.1F};

typedef enum emphasis {
    AS_DRAWN,
    GHOST,
    HIGHLIGHTED
} emphasis;

/* A frame being laid out. */
typedef struct setter {
    mm_draw_list *draw_list;
    mm_geometry *geometry;
    const mm_view *view;
    mm_eye eye;
    mm_vector planes[4];    /* the inward normals of the view's sides */
    double pixels_per_unit; /* one unit from the eye */
    uint32_t traits_of_run;
} setter;

mm_eye mm_eye_of(const mm_render_options *options) {
    const mm_affine *matrix = &options->view.matrix;
    const double fov =
        mm_greater(NARROWEST_VIEW, mm_lesser(options->view.projection.fov, MM_PI - 0.01));
    const double half_height = tan(fov / 2);
    return (mm_eye){.position = mm_affine_origin(matrix),
                    .right = mm_affine_column(matrix, 0),
                    .up = mm_affine_column(matrix, 1),
                    .ahead = mm_vector_scale(mm_affine_column(matrix, 2), -1),
                    .half_width = half_height * options->width / options->height,
                    .half_height = half_height};
}

static double length_of(mm_vector vector) {
    return sqrt(mm_vector_dot(vector, vector));
}

/* In floats, and inline: nothing here reaches a trace. */
static mm_affine product(const mm_affine *outer, const mm_affine *local) {
    mm_affine out;
    for (int i = 0; i < 3; i++) {
        const float *row = outer->row[i];
        for (int j = 0; j < 4; j++) {
            out.row[i][j] = row[0] * local->row[0][j] + row[1] * local->row[1][j] +
                            row[2] * local->row[2][j] + (j == 3 ? row[3] : 0);
        }
    }
    return out;
}

static mm_view_box box_of(const mm_batch_key_info *batch_key, const mm_affine *matrix) {
    mm_view_box box = {0};
    for (int axis = 0; axis < 3; axis++) {
        const float *row = matrix->row[axis];
        for (int i = 0; i < 3; i++) {
            box.centre[axis] += row[i] * batch_key->centre[i];
            box.half[axis] += fabsf(row[i]) * batch_key->half[i];
        }
        box.centre[axis] += row[3];
    }
    mm_view_box_measure(&box);
    return box;
}

static bool is_in_view(const setter *s, const mm_view_box *box) {
    for (int i = 0; i < 4; i++) {
        if (mm_view_box_along(box, s->planes[i]) + mm_view_box_reach(box, s->planes[i]) < 0) {
            return false;
        }
    }
    return true;
}

static mm_detail detail_of(const setter *s, const mm_item *item, mm_mesh_kind kind) {
    double radius = mm_greater(length_of(mm_affine_column(&item->matrix, 0)),
                               length_of(mm_affine_column(&item->matrix, 2)));
    if (kind == MM_UNIT_SPHERE) {
        radius = mm_greater(radius, length_of(mm_affine_column(&item->matrix, 1)));
    }
    const double distance = mm_greater(item->box.distance, radius);
    return mm_detail_for(radius > 0 ? (float)(s->pixels_per_unit * radius / distance) : 0);
}

static void emphasise(mm_surface *surface, emphasis how) {
    if (how == GHOST) {
        surface->color[3] *= GHOST_ALPHA;
        surface->see_through = true;
    } else if (how == HIGHLIGHTED) {
        for (int i = 0; i < 3; i++) {
            surface->color[i] = 0.25F * surface->color[i] + 0.75F * HIGHLIGHT[i];
        }
        surface->metallic = 0;
        surface->glow = 0.35F;
    }
}

static uint32_t traits_of(const mm_surface *surface, mm_opcode op) {
    const bool lit = op != MM_OP_DRAW_SPRITE;
    const bool shiny = lit && (surface->metallic > 0 || surface->roughness < MATTE);
    const bool solid = !surface->see_through || (lit && surface->color[3] >= 1);
    return (surface->projected ? MM_TRAIT_PROJECTED : 0U) | (shiny ? MM_TRAIT_SHINY : 0U) |
           (solid ? MM_TRAIT_SOLID : 0U) | (surface->see_through ? MM_TRAIT_SEE_THROUGH : 0U);
}

static mm_instance_material material_of(const setter *s, const mm_surface *surface,
                                        const mm_paint *paint) {
    const float *color = surface->color;
    mm_instance_material material = {.color = {color[0], color[1], color[2], color[3]},
                                     .metallic = surface->metallic,
                                     .roughness = surface->roughness,
                                     .glow = fminf(surface->glow, BRIGHTEST_GLOW),
                                     .repeat = surface->repeat};
    for (int i = 0; surface->projected && i < 2; i++) {
        const float *row = paint->projection[i];
        const double at_eye =
            mm_vector_dot((mm_vector){row[0], row[1], row[2]}, s->eye.position) + row[3];
        for (int axis = 0; axis < 3; axis++) {
            material.projection[i][axis] = row[axis];
        }
        material.projection[i][3] = (float)(at_eye - floor(at_eye)); /* textures repeat */
    }
    return material;
}

/* Gives an item its look and material. */
static bool assign_material(setter *s, mm_item *item, const mm_draw *draw, mm_mesh_key mesh,
                            size_t part, emphasis how) {
    mm_surface surface =
        mm_geometry_surface(s->geometry, draw->op, draw->operands, draw->paint, part);
    emphasise(&surface, how);
    const mm_batch_key key = {mesh, (uint32_t)part, surface.texture, traits_of(&surface, draw->op)};
    item->batch_key = mm_batch_keys_find(&s->draw_list->batch_keys, s->geometry, &key);
    s->draw_list->traits |= key.traits;
    s->traits_of_run |= key.traits;
    item->material = (uint32_t)s->draw_list->materials.count;
    return item->batch_key != MM_NO_INDEX &&
           mm_array_push(&s->draw_list->materials, material_of(s, &surface, draw->paint));
}

/* Sets all but an item's look and material. */
static void place(const setter *s, mm_item *item, const mm_affine *from_eye,
                  const mm_piece *piece) {
    const mm_batch_key_info *batch_key = &s->draw_list->batch_keys.list.items[item->batch_key];
    item->matrix = product(from_eye, &piece->local);
    if (piece->key.kind == MM_UNIT_SPRITE) {
        mm_view_turn_sprite(s->view, &item->matrix);
    }
    item->mirrored = piece->key.kind != MM_UNIT_SPRITE && mm_affine_determinant(from_eye) < 0;
    item->box = box_of(batch_key, &item->matrix);
    if (!isfinite(item->box.radius + item->box.distance)) {
        item->matrix = (mm_affine){0}; /* too large for a float, so it shows as nothing */
        item->box = (mm_view_box){0};
    }
    item->seen = item->box.radius > 0 && is_in_view(s, &item->box);
    item->detail = batch_key->is_round ? (uint8_t)detail_of(s, item, piece->key.kind) : 0;
}

/* Counts the shape whose items start at `first`, and cuts its pieces alike so that they meet. */
static void finish_shape(mm_draw_list *draw_list, size_t first) {
    uint8_t detail = 0;
    bool seen = false;
    for (size_t i = first; i < draw_list->items.count; i++) {
        const mm_item *item = &draw_list->items.items[i];
        detail = item->detail > detail ? item->detail : detail;
        seen = seen || item->seen;
    }
    for (size_t i = first; i < draw_list->items.count; i++) {
        draw_list->items.items[i].detail = detail;
    }
    draw_list->shapes_seen += seen;
}

/* If `alike` is not MM_NO_INDEX, the items from there on are dressed as this draw's should be. */
static bool add_draw(setter *s, const mm_draw *draw, emphasis how, uint32_t alike) {
    mm_draw_list *draw_list = s->draw_list;
    mm_affine from_eye = *draw->matrix;
    mm_affine_set_column(&from_eye, 3,
                         mm_vector_subtract(mm_affine_origin(draw->matrix), s->eye.position));
    mm_piece pieces[MM_MOST_PIECES];
    const size_t piece_count = mm_shape_pieces(draw->op, draw->operands, pieces);
    const size_t first = draw_list->items.count;
    for (size_t i = 0; i < piece_count; i++) {
        const size_t part_count = mm_geometry_part_count(s->geometry, pieces[i].key);
        for (size_t part = 0; part < part_count; part++) {
            mm_item item;
            if (alike != MM_NO_INDEX) {
                item = draw_list->items.items[alike++];
            } else if (!assign_material(s, &item, draw, pieces[i].key, part, how)) {
                return false;
            }
            place(s, &item, &from_eye, &pieces[i]);
            if (draw_list->items.count >= MM_NO_INDEX || !mm_array_push(&draw_list->items, item)) {
                return false;
            }
        }
    }
    finish_shape(draw_list, first);
    return true;
}

static bool add_run(setter *s, const mm_draw_run *run) {
    const bool alike = run->operand_step == 0 && run->paint_step == 0;
    const uint32_t first = (uint32_t)s->draw_list->items.count;
    s->traits_of_run = 0;
    for (size_t i = 0; i < run->count; i++) {
        const mm_draw draw = mm_run_draw(run, i);
        if (!add_draw(s, &draw, AS_DRAWN, alike && i > 0 ? first : MM_NO_INDEX)) {
            return false;
        }
    }
    return true;
}

static void empty(mm_draw_list *draw_list) {
    draw_list->items.count = 0;
    draw_list->materials.count = 0;
    draw_list->shapes_seen = 0;
    draw_list->traits = 0;
}

static bool set_in_program_order(setter *s, const mm_frame *frame,
                                 const mm_render_options *options) {
    empty(s->draw_list);
    for (size_t i = 0; i < frame->draw_count; i++) {
        const mm_draw draw = mm_frame_draw(frame, i);
        emphasis how = options->ghosts && i >= options->first_ghost ? GHOST : AS_DRAWN;
        if (options->highlights && i == options->highlight) {
            how = HIGHLIGHTED;
        }
        for (size_t k = 0; k < options->highlighted_pc_count; k++) {
            how = options->highlighted_pcs[k] == draw.pc ? HIGHLIGHTED : how;
        }
        if (!add_draw(s, &draw, how, MM_NO_INDEX)) {
            return false;
        }
    }
    return true;
}

/* This is quicker. But see-through shapes at one depth blend in the order of their items, so it
 * will not do if lanes drew any. */
static bool set_by_runs(setter *s, const mm_frame *frame, const mm_render_options *options) {
    empty(s->draw_list);
    for (size_t i = 0; i < frame->run_count; i++) {
        if (!add_run(s, &frame->runs[i])) {
            return false;
        }
        if (frame->runs[i].origin.batch && (s->traits_of_run & MM_TRAIT_SEE_THROUGH)) {
            return set_in_program_order(s, frame, options);
        }
    }
    return true;
}

bool mm_draw_list_set(mm_draw_list *draw_list, mm_geometry *geometry, const mm_frame *frame,
                      const mm_render_options *options, float rows) {
    setter s = {.draw_list = draw_list,
                .geometry = geometry,
                .view = &options->view,
                .eye = mm_eye_of(options)};
    const mm_vector wide = mm_vector_scale(s.eye.ahead, s.eye.half_width);
    const mm_vector tall = mm_vector_scale(s.eye.ahead, s.eye.half_height);
    s.planes[0] = mm_vector_add(wide, s.eye.right);
    s.planes[1] = mm_vector_subtract(wide, s.eye.right);
    s.planes[2] = mm_vector_add(tall, s.eye.up);
    s.planes[3] = mm_vector_subtract(tall, s.eye.up);
    s.pixels_per_unit = rows / (2 * s.eye.half_height);

    return options->ghosts || options->highlights || options->highlighted_pc_count > 0
               ? set_in_program_order(&s, frame, options)
               : set_by_runs(&s, frame, options);
}

void mm_draw_list_free(mm_draw_list *draw_list) {
    mm_batch_keys_free(&draw_list->batch_keys);
    free(draw_list->items.items);
    free(draw_list->materials.items);
    *draw_list = (mm_draw_list){0};
}

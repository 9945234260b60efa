#include "vm/geometry/drawn.h"

#include "vm/geometry/skin.h"

size_t mm_draw_pieces(const mm_draw *draw, mm_piece pieces[MM_MOST_PIECES]) {
    if (!draw->mesh) {
        return mm_shape_pieces(draw->op, draw->operands, pieces);
    }
    pieces[0] = (mm_piece){{MM_FRAME_MESH, 0}, mm_affine_identity()};
    return 1;
}

mm_surface mm_draw_surface(const mm_geometry *geometry, const mm_draw *draw, size_t part) {
    if (!draw->mesh) {
        return mm_geometry_surface(geometry, draw->op, draw->operands, draw->paint, part);
    }
    /* It is painted as a box would be, with a face's own texture where the paint has none. */
    mm_paint paint = *draw->paint;
    if (paint.texture == MM_NO_INDEX) {
        paint.texture = draw->mesh->mesh.parts.items[part].texture;
        paint.repeat = 1;
        paint.projected = false;
    }
    mm_surface surface = mm_geometry_surface(geometry, MM_OP_DRAW_BOX, draw->operands, &paint, 0);
    surface.see_through = surface.see_through || draw->mesh->has_clear_vertex;
    return surface;
}

mm_bounds mm_draw_bounds(const mm_program *program, const mm_draw *draw) {
    if (draw->skinning) {
        return mm_skinning_bounds(&program->meshes.items[mm_operand_index(draw->operands->at[0])],
                                  draw->skinning);
    }
    if (!draw->mesh) {
        return mm_shape_bounds(program, draw->op, draw->operands);
    }
    const float *low = draw->mesh->mesh.low;
    const float *high = draw->mesh->mesh.high;
    return (mm_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

#include "vm/geometry/shapes.h"

#include <math.h>

static mm_piece scaled(mm_mesh_kind kind, float x, float y, float z) {
    return (mm_piece){{kind, 0}, {{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}}}};
}

static mm_piece numbered(mm_mesh_kind kind, uint32_t number) {
    return (mm_piece){{kind, number}, mm_affine_identity()};
}

static mm_piece box(const float *corners) {
    mm_piece piece = numbered(MM_UNIT_BOX, 0);
    for (int axis = 0; axis < 3; axis++) {
        piece.local.row[axis][axis] = fabsf(corners[axis + 3] - corners[axis]);
        piece.local.row[axis][3] = corners[axis] / 2 + corners[axis + 3] / 2;
    }
    return piece;
}

static mm_piece cylinder(float radius, float height) {
    mm_piece piece = scaled(MM_UNIT_CYLINDER, radius, fabsf(height), radius);
    piece.local.row[1][3] = height < 0 ? height : 0;
    return piece;
}

static mm_piece placed(mm_mesh_kind kind, mm_vector x, mm_vector y, mm_vector z, mm_vector origin) {
    mm_piece piece = {.key = {kind, 0}};
    mm_affine_set_column(&piece.local, 0, x);
    mm_affine_set_column(&piece.local, 1, y);
    mm_affine_set_column(&piece.local, 2, z);
    mm_affine_set_column(&piece.local, 3, origin);
    return piece;
}

static size_t rod(mm_vector end, double radius, mm_piece pieces[MM_MOST_PIECES]) {
    mm_vector along = end;
    if (!mm_vector_normalise(&along)) {
        along = (mm_vector){0, 1, 0};
    }
    const mm_vector aside = fabs(along.z) < 0.9 ? (mm_vector){0, 0, 1} : (mm_vector){0, -1, 0};
    mm_vector across = mm_vector_cross(along, aside);
    mm_vector_normalise(&across);

    const mm_vector origin = {0, 0, 0};
    const mm_vector x = mm_vector_scale(across, radius);
    const mm_vector y = mm_vector_scale(along, radius);
    const mm_vector z = mm_vector_cross(x, along);
    pieces[0] = placed(MM_UNIT_ROD_TUBE, x, end, z, origin);
    pieces[1] = placed(MM_UNIT_ROD_CAP, x, y, z, end);
    pieces[2] = placed(MM_UNIT_ROD_CAP, mm_vector_scale(x, -1), mm_vector_scale(y, -1), z, origin);
    return 3;
}

static mm_piece only_piece(mm_opcode op, const float *at) {
    const float size = fabsf(at[0]);
    switch (op) {
    case MM_OP_DRAW_SPHERE:
        return scaled(MM_UNIT_SPHERE, size, size, size);
    case MM_OP_DRAW_CYLINDER:
        return cylinder(size, at[1]);
    case MM_OP_DRAW_CONE: /* a half turn, not a mirror, hangs it */
        return scaled(MM_UNIT_CONE, at[1] < 0 ? -size : size, at[1], size);
    case MM_OP_DRAW_PLANE:
        return scaled(MM_UNIT_PLANE, size, 1, fabsf(at[1]));
    case MM_OP_DRAW_SPRITE:
        return scaled(MM_UNIT_SPRITE, size, size, size);
    case MM_OP_TEXTURED_MODEL:
        return numbered(MM_PROGRAM_MESH, mm_operand_index(at[0]));
    case MM_OP_COIN:
        return numbered(MM_UNIT_COIN, (uint32_t)at[2]);
    default:
        return box(at);
    }
}

size_t mm_shape_pieces(mm_opcode op, const mm_operands *operands, mm_piece pieces[MM_MOST_PIECES]) {
    const float *at = operands->at;
    if (op == MM_OP_DRAW_ROD) {
        return rod((mm_vector){at[0], at[1], at[2]}, fabsf(at[3]), pieces);
    }
    pieces[0] = only_piece(op, at);
    return 1;
}

static mm_bounds between(mm_vector a, mm_vector b) {
    return (mm_bounds){{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z},
                       {a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y, a.z < b.z ? b.z : a.z}};
}

static mm_bounds centred(double x, double y, double z) {
    return between((mm_vector){-x, -y, -z}, (mm_vector){x, y, z});
}

static mm_bounds widened(mm_bounds bounds, mm_vector margin) {
    return (mm_bounds){mm_vector_subtract(bounds.low, margin), mm_vector_add(bounds.high, margin)};
}

mm_bounds mm_shape_bounds(const mm_program *program, mm_opcode op, const mm_operands *operands) {
    const float *at = operands->at;
    switch (op) {
    case MM_OP_DRAW_SPHERE:
        return centred(at[0], at[0], at[0]);
    case MM_OP_DRAW_CYLINDER:
    case MM_OP_DRAW_CONE:
        return between((mm_vector){-at[0], 0, -at[0]}, (mm_vector){at[0], at[1], at[0]});
    case MM_OP_DRAW_ROD: {
        const double radius = fabsf(at[3]);
        return widened(between((mm_vector){0, 0, 0}, mm_vector_of(at)),
                       (mm_vector){radius, radius, radius});
    }
    case MM_OP_DRAW_PLANE:
        return centred(at[0] / 2, 0, at[1] / 2);
    case MM_OP_DRAW_SPRITE: {
        const double corner = at[0] * sqrt(0.5);
        return centred(corner, corner, corner);
    }
    case MM_OP_TEXTURED_MODEL: {
        const mm_mesh *mesh = &program->meshes.items[mm_operand_index(at[0])];
        return (mm_bounds){mm_vector_of(mesh->low), mm_vector_of(mesh->high)};
    }
    case MM_OP_COIN:
        return centred((float)MM_COIN_HALF_THICKNESS, 1, 1);
    default:
        return between(mm_vector_of(at), mm_vector_of(at + 3));
    }
}

static double reach_along(const float row[4], mm_vector half) {
    return fabsf(row[0]) * half.x + fabsf(row[1]) * half.y + fabsf(row[2]) * half.z;
}

mm_bounds mm_bounds_transform(const mm_bounds *bounds, const mm_affine *matrix) {
    const mm_vector half = mm_vector_scale(mm_vector_subtract(bounds->high, bounds->low), 0.5);
    const mm_vector centre = mm_affine_point(matrix, mm_vector_add(bounds->low, half));
    const mm_vector reach = {reach_along(matrix->row[0], half), reach_along(matrix->row[1], half),
                             reach_along(matrix->row[2], half)};
    return widened((mm_bounds){centre, centre}, reach);
}

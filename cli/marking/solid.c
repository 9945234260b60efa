#include "cli/marking/solid.h"

#include "vm/geometry/mesh.h"
#include "vm/geometry/shapes.h"
#include "vm/maths/maths.h"

#include <math.h>

enum {
    DIRECTIONS = 48
};

static const double GOLDEN_ANGLE = 2.399963229728653;

/* Multiplies by the transpose: a direction outside a matrix, as the shape inside it meets it. */
static mm_vector pull_back(const mm_affine *matrix, mm_vector direction) {
    return (mm_vector){mm_vector_dot(mm_affine_column(matrix, 0), direction),
                       mm_vector_dot(mm_affine_column(matrix, 1), direction),
                       mm_vector_dot(mm_affine_column(matrix, 2), direction)};
}

static double mesh_reach(const mm_mesh *mesh, mm_vector direction) {
    double reach = mesh->vertices.count > 0 ? -INFINITY : 0;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const double along = mm_vector_dot(mm_vertex_position(&mesh->vertices.items[i]), direction);
        reach = along > reach ? along : reach;
    }
    return reach;
}

/* The corner of the rim that is nearest to the direction reaches furthest. */
static double coin_reach(uint32_t sides, mm_vector d) {
    const double off_corner = remainder(atan2(d.z, d.y), 2 * MM_PI / sides);
    return MM_COIN_HALF_THICKNESS * fabs(d.x) + hypot(d.y, d.z) * cos(off_corner);
}

static double piece_reach(mm_mesh_key key, mm_vector d) {
    const double sideways = sqrt(d.x * d.x + d.z * d.z);
    switch (key.kind) {
    case MM_UNIT_BOX:
        return (fabs(d.x) + fabs(d.y) + fabs(d.z)) / 2;
    case MM_UNIT_PLANE:
        return (fabs(d.x) + fabs(d.z)) / 2;
    case MM_UNIT_SPHERE:
        return mm_vector_length(d);
    case MM_UNIT_SPRITE: /* it may face any way */
        return mm_vector_length(d) / 2;
    case MM_UNIT_ROD_CAP:
        return d.y > 0 ? mm_vector_length(d) : sideways;
    case MM_UNIT_CYLINDER:
    case MM_UNIT_ROD_TUBE:
        return sideways + fmax(d.y, 0);
    case MM_UNIT_CONE:
        return fmax(sideways, d.y);
    default:
        return coin_reach(key.number, d);
    }
}

double cli_solid_reach(const cli_solid *solid, mm_vector direction) {
    mm_piece pieces[MM_MOST_PIECES];
    const size_t count = solid->mesh ? 0 : mm_shape_pieces(solid->op, &solid->operands, pieces);
    const mm_vector inside = pull_back(&solid->matrix, direction);
    double reach = solid->mesh ? mesh_reach(solid->mesh, inside) : -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const mm_affine *local = &pieces[i].local;
        reach = fmax(reach, mm_vector_dot(mm_affine_origin(local), inside) +
                                piece_reach(pieces[i].key, pull_back(local, inside)));
    }
    return mm_vector_dot(mm_affine_origin(&solid->matrix), direction) + reach;
}

/* These spiral evenly over the sphere, and so line up with no figure's axes. */
static mm_vector direction_number(int index) {
    const double y = 1 - (2 * index + 1.0) / DIRECTIONS;
    const double radius = sqrt(1 - y * y);
    const double angle = 1 + GOLDEN_ANGLE * index;
    return (mm_vector){radius * cos(angle), y, radius * sin(angle)};
}

/* ---- A mesh may have hollows, which its reach does not show; its surface does. ---- */

typedef struct surface {
    double area;
    mm_vector centre;
} surface;

static surface mesh_surface(const cli_solid *solid, const mm_mesh *mesh) {
    double area = 0;
    mm_vector moment = {0, 0, 0};
    for (const mm_mesh_part *part = mesh->parts.items; part < mesh->parts.items + mesh->parts.count;
         part++) {
        for (size_t i = 0; i < mm_part_triangle_count(mesh, part); i++) {
            uint32_t corners[3];
            mm_part_triangle(mesh, part, i, corners);
            mm_vector p[3];
            for (int k = 0; k < 3; k++) {
                p[k] = mm_affine_point(&solid->matrix,
                                       mm_vertex_position(&mesh->vertices.items[corners[k]]));
            }
            const double share = mm_vector_length(mm_vector_cross(mm_vector_subtract(p[1], p[0]),
                                                                  mm_vector_subtract(p[2], p[0]))) /
                                 2;
            const mm_vector sum = mm_vector_add(p[0], mm_vector_add(p[1], p[2]));
            moment = mm_vector_add(moment, mm_vector_scale(sum, share / 3));
            area += share;
        }
    }
    return (surface){area, area > 0 ? mm_vector_scale(moment, 1 / area) : moment};
}

/* A flat box or a plane has one sheet, as a mesh of it would. */
static surface box_surface(const cli_solid *solid, const mm_piece *piece) {
    const mm_affine box = mm_affine_multiply(&solid->matrix, &piece->local);
    double faces[3];
    for (int axis = 0; axis < 3; axis++) {
        const bool is_edge_on = piece->key.kind == MM_UNIT_PLANE && axis != 1;
        const mm_vector normal = mm_vector_cross(mm_affine_column(&box, (axis + 1) % 3),
                                                 mm_affine_column(&box, (axis + 2) % 3));
        faces[axis] = is_edge_on ? 0 : mm_vector_length(normal);
    }
    const double sheets = faces[0] * faces[1] * faces[2] > 0 ? 2 : 1;
    return (surface){sheets * (faces[0] + faces[1] + faces[2]), mm_affine_origin(&box)};
}

/* False for a round shape, which a mesh with the same reach can only be a copy of. */
static bool find_surface(const cli_solid *solid, surface *found) {
    if (solid->mesh) {
        *found = mesh_surface(solid, solid->mesh);
        return true;
    }
    mm_piece pieces[MM_MOST_PIECES];
    mm_shape_pieces(solid->op, &solid->operands, pieces);
    *found = box_surface(solid, &pieces[0]);
    return pieces[0].key.kind == MM_UNIT_BOX || pieces[0].key.kind == MM_UNIT_PLANE;
}

static bool surfaces_match(const cli_solid *a, const cli_solid *b, double width, double tolerance) {
    surface first;
    surface second;
    if (!find_surface(a, &first) || !find_surface(b, &second)) {
        return true;
    }
    /* A cube whose faces all move out by d gains 24 times its width times d. */
    return fabs(first.area - second.area) <= 24 * fmax(width, sqrt(first.area)) * tolerance &&
           mm_vector_length(mm_vector_subtract(first.centre, second.centre)) <= 2 * tolerance;
}

bool cli_solids_match(const cli_solid *a, const cli_solid *b, double tolerance) {
    if ((a->op == MM_OP_DRAW_SPRITE) != (b->op == MM_OP_DRAW_SPRITE)) {
        return false;
    }
    for (int i = 0; i < DIRECTIONS; i++) {
        const mm_vector direction = direction_number(i);
        if (!(fabs(cli_solid_reach(a, direction) - cli_solid_reach(b, direction)) <= tolerance)) {
            return false;
        }
    }
    if (!a->mesh && !b->mesh) {
        return true;
    }
    const mm_vector across = direction_number(DIRECTIONS / 3);
    const double width =
        cli_solid_reach(a, across) + cli_solid_reach(a, mm_vector_scale(across, -1));
    return surfaces_match(a, b, width, tolerance);
}

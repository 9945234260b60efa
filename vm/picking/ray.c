#include "vm/picking/ray.h"

#include "vm/geometry/drawn.h"
#include "vm/geometry/mesh.h"
#include "vm/geometry/skin.h"
#include "vm/picking/ray_space.h"
#include "vm/spatial/box_tree.h"

#include <float.h>

enum {
    FEW_TRIANGLES = 32, /* not worth sorting */
    DRAW_COST = 2       /* in tests, for fetching a draw and its bounds */
};

struct mm_raycaster {
    mm_geometry *geometry; /* made for the first ray */
    mm_box_tree *meshes;   /* one for each unit mesh, then one for each of the program's */
    size_t mesh_count;
    const mm_frame *sorted_frame;
    mm_box_tree draws;
    MM_ARRAY(mm_draw) listed;  /* that frame's, which take several reads each to fetch from it */
    MM_ARRAY(mm_vertex) posed; /* of the model that is being tried */
};

typedef struct cast {
    mm_raycaster *raycaster;
    const mm_frame *frame;
    const mm_ray *ray;
    mm_hit *hit;
    mm_ray_space world;
    bool out_of_memory;

    /* The piece that is being tried. */
    size_t index;
    mm_draw draw;
    const mm_mesh *mesh;
    mm_ray_space piece;
} cast;

mm_raycaster *mm_raycaster_new(void) {
    return calloc(1, sizeof(mm_raycaster));
}

void mm_raycaster_free(mm_raycaster *raycaster) {
    if (!raycaster) {
        return;
    }
    for (size_t i = 0; i < raycaster->mesh_count; i++) {
        mm_box_tree_free(&raycaster->meshes[i]);
    }
    free(raycaster->meshes);
    mm_box_tree_free(&raycaster->draws);
    free(raycaster->listed.items);
    free(raycaster->posed.items);
    mm_geometry_free(raycaster->geometry);
    free(raycaster);
}

static bool prepare(mm_raycaster *raycaster, const mm_program *program) {
    if (!raycaster->meshes) {
        const size_t count = MM_PROGRAM_MESH + (program ? program->meshes.count : 0);
        raycaster->meshes = calloc(count, sizeof *raycaster->meshes);
        raycaster->mesh_count = raycaster->meshes ? count : 0;
    }
    raycaster->geometry = raycaster->geometry ? raycaster->geometry : mm_geometry_new(program);
    return raycaster->meshes && raycaster->geometry;
}

/* ---- Boxes ---- */

static float within_floats(double value) {
    return value > -FLT_MAX ? (float)(value < FLT_MAX ? value : FLT_MAX) : -FLT_MAX;
}

/* A little larger, since the pieces of a shape are placed in floats. */
static mm_box box_around(const mm_bounds *bounds) {
    mm_box box;
    for (int axis = 0; axis < 3; axis++) {
        const double low = mm_vector_part(bounds->low, axis);
        const double high = mm_vector_part(bounds->high, axis);
        const double margin = 8 * FLT_EPSILON * (fabs(low) + fabs(high));
        box.low[axis] = within_floats(low - margin);
        box.high[axis] = within_floats(high + margin);
    }
    return box;
}

static double enter(const cast *c, const mm_ray_space *space, const mm_box *box) {
    c->hit->tests++;
    return mm_ray_space_box(space, box);
}

static bool is_in_reach(const cast *c, double distance) {
    return distance <= c->hit->distance && distance < INFINITY;
}

typedef void item_test(cast *c, const mm_boxed *item);

/* Tries what the ray may meet under a node, the nearer half first. */
static void descend(cast *c, const mm_ray_space *space, const mm_box_tree *tree, uint32_t index,
                    item_test *test) {
    const mm_box_node *node = &tree->nodes.items[index];
    if (node->count > 0) {
        for (uint32_t i = 0; i < node->count; i++) {
            test(c, &tree->items.items[node->first + i]);
        }
        return;
    }
    const mm_box_node *halves = &tree->nodes.items[node->first];
    const double entries[2] = {enter(c, space, &halves[0].box), enter(c, space, &halves[1].box)};
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t half = i ^ (entries[1] < entries[0]);
        if (is_in_reach(c, entries[half])) {
            descend(c, space, tree, node->first + half, test);
        }
    }
}

/* ---- Triangles ---- */

static bool would_be_first(const cast *c, double distance) {
    return is_in_reach(c, distance) &&
           (!c->hit->found || distance < c->hit->distance || c->index < c->hit->draw);
}

static void stop_at(const cast *c, double distance) {
    *c->hit = (mm_hit){true, c->index, c->draw.actor, distance, c->hit->tests};
}

static bool stops_ray(const cast *c, uint32_t part) {
    return c->ray->meets_all ||
           !mm_draw_surface(c->raycaster->geometry, &c->draw, part).see_through;
}

static void try_triangle(const cast *c, uint32_t part, size_t triangle) {
    uint32_t indices[3];
    mm_vector corners[3];
    mm_part_triangle(c->mesh, &c->mesh->parts.items[part], triangle, indices);
    for (int i = 0; i < 3; i++) {
        corners[i] =
            mm_ray_space_point(&c->piece, mm_vertex_position(&c->mesh->vertices.items[indices[i]]));
    }
    c->hit->tests++;
    const double distance = mm_ray_space_triangle(corners);
    if (would_be_first(c, distance) && stops_ray(c, part)) {
        stop_at(c, distance);
    }
}

static void try_boxed_triangle(cast *c, const mm_boxed *item) {
    try_triangle(c, item->group, item->index);
}

static void try_every_triangle(const cast *c) {
    for (uint32_t part = 0; part < c->mesh->parts.count; part++) {
        const size_t count = mm_part_triangle_count(c->mesh, &c->mesh->parts.items[part]);
        for (size_t triangle = 0; triangle < count; triangle++) {
            try_triangle(c, part, triangle);
        }
    }
}

static bool sort_triangles(mm_box_tree *tree, const mm_mesh *mesh) {
    tree->items.count = 0;
    if (!mm_array_reserve(&tree->items, mm_mesh_triangle_count(mesh))) {
        return false;
    }
    for (uint32_t part = 0; part < mesh->parts.count; part++) {
        const size_t count = mm_part_triangle_count(mesh, &mesh->parts.items[part]);
        for (uint32_t triangle = 0; triangle < count; triangle++) {
            mm_boxed item = {mm_box_empty(), part, triangle};
            uint32_t indices[3];
            mm_part_triangle(mesh, &mesh->parts.items[part], triangle, indices);
            for (int i = 0; i < 3; i++) {
                const float *position = mesh->vertices.items[indices[i]].position;
                mm_box_include(&item.box, position, position);
            }
            tree->items.items[tree->items.count++] = item;
        }
    }
    return mm_box_tree_build(tree);
}

/* ---- Terrain, whose grid sorts it already ---- */

/* A rectangle of cells. Index 0 counts columns, and 1 rows. */
typedef struct patch {
    uint32_t first[2];
    uint32_t end[2];
} patch;

static double enter_patch(const cast *c, const patch *p) {
    const size_t lines = (size_t)c->mesh->terrain.cells + 1;
    const float *low = c->mesh->vertices.items[p->first[1] * lines + p->first[0]].position;
    const float *high = c->mesh->vertices.items[p->end[1] * lines + p->end[0]].position;
    const mm_box box = {{low[0], c->mesh->low[1], low[2]}, {high[0], c->mesh->high[1], high[2]}};
    return enter(c, &c->piece, &box);
}

static void try_patch(const cast *c, const patch *p) {
    const int longer = p->end[1] - p->first[1] > p->end[0] - p->first[0];
    if (p->end[longer] - p->first[longer] == 1) {
        const size_t cell = (size_t)p->first[1] * c->mesh->terrain.cells + p->first[0];
        try_triangle(c, 0, 2 * cell);
        try_triangle(c, 0, 2 * cell + 1);
        return;
    }
    patch halves[2] = {*p, *p};
    halves[0].end[longer] = halves[1].first[longer] = (p->first[longer] + p->end[longer]) / 2;
    const double entries[2] = {enter_patch(c, &halves[0]), enter_patch(c, &halves[1])};
    for (int i = 0; i < 2; i++) {
        const int half = i ^ (entries[1] < entries[0]);
        if (is_in_reach(c, entries[half])) {
            try_patch(c, &halves[half]);
        }
    }
}

/* ---- Shapes ---- */

/* A sprite faces whoever looks at it, so the ray meets it squarely. */
static void try_sprite(const cast *c) {
    const mm_vector centre = c->piece.origin;
    if (fabs(centre.x) <= mm_vector_length(c->piece.axes[0]) / 2 &&
        fabs(centre.y) <= mm_vector_length(c->piece.axes[1]) / 2 && centre.z >= 0 &&
        would_be_first(c, centre.z)) {
        stop_at(c, centre.z);
    }
}

/* Each draw has a pose of its own, so nothing about it is worth keeping. */
static void try_posed_mesh(cast *c) {
    mm_mesh posed = *c->mesh;
    if (!mm_array_reserve(&c->raycaster->posed, posed.vertices.count)) {
        c->out_of_memory = true;
        return;
    }
    posed.vertices.items = c->raycaster->posed.items;
    mm_skin_vertices(c->mesh, c->draw.skinning, posed.vertices.items);
    c->hit->tests += posed.vertices.count;
    c->mesh = &posed;
    try_every_triangle(c);
    c->mesh = NULL;
}

static void try_mesh(cast *c, mm_mesh_key key) {
    c->mesh = mm_draw_mesh(c->raycaster->geometry, &c->draw, key, MM_DETAIL_FULL);
    if (!c->mesh) {
        c->out_of_memory = true;
    } else if (c->draw.skinning) {
        try_posed_mesh(c);
    } else if (c->mesh->terrain.cells > 0) {
        try_patch(c, &(patch){.end = {c->mesh->terrain.cells, c->mesh->terrain.cells}});
    } else if (c->draw.mesh || key.kind == MM_UNIT_COIN ||
               mm_mesh_triangle_count(c->mesh) <= FEW_TRIANGLES) {
        try_every_triangle(c); /* a tree would not last: meshes move, and coins are many */
    } else {
        mm_box_tree *tree = &c->raycaster->meshes[key.kind + key.number];
        if (tree->nodes.count > 0 || sort_triangles(tree, c->mesh)) {
            descend(c, &c->piece, tree, 0, try_boxed_triangle);
        } else {
            c->out_of_memory = true;
        }
    }
}

static void try_draw(cast *c, size_t index, mm_draw draw) {
    c->index = index;
    c->draw = draw;
    c->hit->tests += DRAW_COST;
    if ((c->ray->ignored != 0 && c->draw.actor == c->ray->ignored) ||
        (c->draw.op == MM_OP_DRAW_SPRITE && !c->ray->meets_all)) {
        return;
    }
    const mm_ray_space shape = mm_ray_space_inside(&c->world, c->draw.matrix);
    const mm_bounds bounds = mm_draw_bounds(c->frame->program, &c->draw);
    const mm_box box = box_around(&bounds);
    if (!is_in_reach(c, enter(c, &shape, &box))) {
        return;
    }
    mm_piece pieces[MM_MOST_PIECES];
    const size_t count = mm_draw_pieces(&c->draw, pieces);
    for (size_t i = 0; i < count; i++) {
        c->piece = mm_ray_space_inside(&shape, &pieces[i].local);
        if (pieces[i].key.kind == MM_UNIT_SPRITE) {
            try_sprite(c);
        } else {
            try_mesh(c, pieces[i].key);
        }
    }
}

static void try_boxed_draw(cast *c, const mm_boxed *item) {
    if (is_in_reach(c, enter(c, &c->world, &item->box))) {
        try_draw(c, item->index, c->raycaster->listed.items[item->index]);
    }
}

bool mm_raycaster_sort(mm_raycaster *raycaster, const mm_frame *frame) {
    mm_box_tree *tree = &raycaster->draws;
    raycaster->sorted_frame = NULL;
    if (!frame || frame->draw_count == 0) {
        return true;
    }
    if (!mm_array_reserve(&tree->items, frame->draw_count) ||
        !mm_array_reserve(&raycaster->listed, frame->draw_count)) {
        return false;
    }
    tree->items.count = frame->draw_count;
    for (size_t i = 0; i < frame->draw_count; i++) {
        const mm_draw draw = raycaster->listed.items[i] = mm_frame_draw(frame, i);
        const mm_bounds local = mm_draw_bounds(frame->program, &draw);
        const mm_bounds bounds = mm_bounds_transform(&local, draw.matrix);
        tree->items.items[i] = (mm_boxed){.box = box_around(&bounds), .index = (uint32_t)i};
    }
    raycaster->sorted_frame = mm_box_tree_build(tree) ? frame : NULL;
    return raycaster->sorted_frame != NULL;
}

bool mm_cast_ray(mm_raycaster *raycaster, const mm_frame *frame, const mm_ray *ray, mm_hit *hit) {
    *hit = (mm_hit){.distance = ray->reach};
    if (!prepare(raycaster, frame->program)) {
        return false;
    }
    cast c = {.raycaster = raycaster,
              .frame = frame,
              .ray = ray,
              .hit = hit,
              .world = mm_ray_space_of(ray->origin, ray->direction)};
    if (frame == raycaster->sorted_frame) {
        descend(&c, &c.world, &raycaster->draws, 0, try_boxed_draw);
    } else {
        for (size_t i = 0; i < frame->draw_count; i++) {
            try_draw(&c, i, mm_frame_draw(frame, i));
        }
    }
    return !c.out_of_memory;
}

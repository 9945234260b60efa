#include "tests/assets/measure.h"
#include "vm/geometry/geometry.h"
#include "vm/maths/maths.h"

static mm_vector low_parts(mm_vector a, mm_vector b) {
    return (mm_vector){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}

static mm_vector high_parts(mm_vector a, mm_vector b) {
    return (mm_vector){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

typedef struct solid {
    measures sum;
    mm_bounds reach;
} solid;

static void add_piece(solid *whole, const mm_piece *piece, mm_detail detail) {
    const double volume = mm_affine_determinant(&piece->local);
    assert_true(volume >= 0);
    if (volume == 0) {
        return;
    }
    mm_mesh mesh;
    assert_true(mm_unit_mesh_build(piece->key, detail, &mesh));
    for (size_t i = 0; i < mesh.vertices.count; i++) {
        mm_vertex *vertex = &mesh.vertices.items[i];
        const mm_vector at = mm_affine_point(&piece->local, mm_vertex_position(vertex));
        *vertex =
            mm_vertex_make(at, mm_affine_normal(&piece->local, mm_vertex_normal(vertex)), 0, 0);
        whole->reach =
            (mm_bounds){low_parts(whole->reach.low, at), high_parts(whole->reach.high, at)};
    }
    for (size_t i = 0; i < mesh.indices.count; i += 3) {
        measure_triangle(&mesh, mesh.indices.items + i, &whole->sum);
    }
    mm_mesh_free(&mesh);
}

static solid solid_of(mm_opcode op, mm_operands operands, mm_detail detail) {
    solid whole = {.reach = {{1e9, 1e9, 1e9}, {-1e9, -1e9, -1e9}}};
    mm_piece pieces[MM_MOST_PIECES];
    const size_t count = mm_shape_pieces(op, &operands, pieces);
    for (size_t i = 0; i < count; i++) {
        add_piece(&whole, &pieces[i], detail);
    }
    return whole;
}

static const struct {
    mm_opcode op;
    mm_operands operands;
    double volume;
} solids[] = {
    {MM_OP_DRAW_BOX, {{1, 2, 3, 2, 4, 6}}, 6},
    {MM_OP_DRAW_BOX, {{2, 2, 6, 1, 4, 3}}, 6},
    {MM_OP_DRAW_SPHERE, {{2}}, 4 * MM_PI * 8 / 3},
    {MM_OP_DRAW_SPHERE, {{-2}}, 4 * MM_PI * 8 / 3},
    {MM_OP_DRAW_CYLINDER, {{2, 3}}, MM_PI * 4 * 3},
    {MM_OP_DRAW_CYLINDER, {{-2, -3}}, MM_PI * 4 * 3},
    {MM_OP_DRAW_CONE, {{2, 3}}, MM_PI * 4},
    {MM_OP_DRAW_CONE, {{2, -3}}, MM_PI * 4},
    {MM_OP_DRAW_ROD, {{2, -3, 6, 0.5F}}, MM_PI * 0.25 * 7 + MM_PI / 6},
    {MM_OP_DRAW_ROD, {{0, 0, -2, 0.5F}}, MM_PI * 0.25 * 2 + MM_PI / 6},
    {MM_OP_DRAW_ROD, {{0, 0, 0, 0.5F}}, MM_PI / 6},
    {MM_OP_COIN, {{-1, -1, 8}}, 0.2 * 2 * 1.41421356},
    {MM_OP_COIN, {{-1, -1, 4096}}, 0.2 * MM_PI},
};

static void solids_are_closed_and_face_outwards(void **state) {
    (void)state;
    for (size_t i = 0; i < MM_COUNT_OF(solids); i++) {
        for (int detail = 0; detail < MM_DETAIL_COUNT; detail++) {
            const measures sum = solid_of(solids[i].op, solids[i].operands, (mm_detail)detail).sum;
            assert_vector(sum.facing, 0, 0, 0, 1e-5);
            assert_int_equal(sum.misfitting, 0);
            assert_near(sum.volume / solids[i].volume, 1, detail == MM_DETAIL_FULL ? 0.01 : 0.25);
        }
    }
}

static void bounds_fit_the_triangles(void **state) {
    (void)state;
    for (size_t i = 0; i < MM_COUNT_OF(solids); i++) {
        const mm_bounds reach = solid_of(solids[i].op, solids[i].operands, MM_DETAIL_FULL).reach;
        const mm_bounds bounds = mm_shape_bounds(NULL, solids[i].op, &solids[i].operands);
        assert_vector(bounds.low, reach.low.x, reach.low.y, reach.low.z, 0.003);
        assert_vector(bounds.high, reach.high.x, reach.high.y, reach.high.z, 0.003);
    }
}

static void bounds_follow_a_matrix(void **state) {
    (void)state;
    const mm_bounds bounds = {{0, 0, 0}, {1, 2, 3}};
    const mm_affine matrix = {{{0, -1, 0, 10}, {1, 0, 0, 0}, {0, 1, -2, 0}}};
    const mm_bounds moved = mm_bounds_transform(&bounds, &matrix);
    assert_vector(moved.low, 8, 0, -6, 0);
    assert_vector(moved.high, 10, 1, 2, 0);
}

static void flat_shapes_face_the_right_way(void **state) {
    (void)state;
    const mm_operands operands = {{2, 3}};
    assert_vector(solid_of(MM_OP_DRAW_PLANE, operands, MM_DETAIL_FULL).sum.facing, 0, 6, 0, 0);
    assert_vector(solid_of(MM_OP_DRAW_SPRITE, operands, MM_DETAIL_FULL).sum.facing, 0, 0, 4, 0);
}

static void no_texture_is_mirrored(void **state) {
    (void)state;
    for (int kind = 0; kind < MM_PROGRAM_MESH; kind++) {
        mm_mesh mesh;
        assert_true(mm_unit_mesh_build((mm_mesh_key){(mm_mesh_kind)kind, 8}, MM_DETAIL_LOW, &mesh));
        for (size_t i = 0; i < mesh.indices.count; i += 3) {
            const float *a = mesh.vertices.items[mesh.indices.items[i]].uv;
            const float *b = mesh.vertices.items[mesh.indices.items[i + 1]].uv;
            const float *c = mesh.vertices.items[mesh.indices.items[i + 2]].uv;
            assert_true((b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]));
        }
        mm_mesh_free(&mesh);
    }
}

static void coins_of_any_sides_are_shared(void **state) {
    (void)state;
    mm_geometry *geometry = mm_geometry_new(NULL);
    for (uint32_t sides = 3; sides < 40; sides++) {
        const mm_mesh_key key = {MM_UNIT_COIN, sides};
        const mm_mesh *coin = mm_geometry_mesh(geometry, key, MM_DETAIL_FULL);
        assert_int_equal(coin->parts.count, mm_geometry_part_count(geometry, key));
        assert_int_equal(mm_part_triangle_count(coin, &coin->parts.items[0]), 2 * (sides - 2));
        assert_int_equal(mm_part_triangle_count(coin, &coin->parts.items[1]), 2 * sides);
        assert_ptr_equal(mm_geometry_mesh(geometry, key, MM_DETAIL_LEAST), coin);
    }
    mm_geometry_free(geometry);
}

static void detail_keeps_outlines_round(void **state) {
    (void)state;
    static const int segments[] = {8, 12, 24};
    for (int radius = 0; radius < 100; radius++) {
        const mm_detail detail = mm_detail_for((float)radius);
        assert_true(detail == MM_DETAIL_FULL ||
                    radius * (1 - cos(MM_PI / segments[detail])) <= 0.5);
    }
    assert_int_equal(mm_detail_for(3), MM_DETAIL_LEAST);
}

static void surfaces_follow_the_order_of_rank(void **state) {
    (void)state;
    uint8_t opaque[] = {1, 2, 3, 255};
    uint8_t clear[] = {1, 2, 3, 254};
    mm_texture textures[] = {{"", 1, 1, opaque}, {"", 1, 1, opaque}, {"", 1, 1, clear}};
    mm_mesh_part parts[] = {{0, 0, 0, {0.5F, 1, 1, 1}, 1, 0.25F}, mm_mesh_plain_part()};
    mm_mesh mesh = {.parts = {parts, 2, 2}};
    const mm_program program = {.textures = {textures, 3, 3}, .meshes = {&mesh, 1, 1}};
    mm_geometry *geometry = mm_geometry_new(&program);
    const mm_opcode op = MM_OP_TEXTURED_MODEL;
    const mm_operands bare = {{0, -1}};
    mm_paint paint = {.color = {0.5F, 2, -1, 1}, .roughness = 0.75F, .texture = MM_NO_INDEX};

    mm_surface own = mm_geometry_surface(geometry, op, &bare, &paint, 0);
    assert_true(own.texture == 0 && own.metallic == 1 && own.roughness == 0.25F);
    assert_true(own.color[0] == 0.25F && own.color[1] == 1 && own.color[2] == 0);
    assert_false(own.see_through);
    assert_true(mm_geometry_surface(geometry, op, &bare, &paint, 1).roughness == 0.75F);

    paint.has_material = true;
    own = mm_geometry_surface(geometry, op, &bare, &paint, 0);
    assert_true(own.texture == 0 && own.metallic == 0 && own.roughness == 0.75F);

    paint.texture = 1;
    paint.repeat = 4;
    const mm_surface painted = mm_geometry_surface(geometry, op, &bare, &paint, 0);
    assert_true(painted.texture == 1 && painted.repeat == 4 && painted.color[0] == 0.5F);

    const mm_surface given = mm_geometry_surface(geometry, op, &(mm_operands){{0, 2}}, &paint, 0);
    assert_true(given.texture == 2 && given.repeat == 1 && given.see_through);

    const mm_surface sprite = mm_geometry_surface(geometry, MM_OP_DRAW_SPRITE, &bare, &paint, 0);
    assert_true(sprite.texture == MM_NO_INDEX && sprite.see_through);

    const mm_operands coin = {{2, 0, 8}};
    assert_int_equal(mm_geometry_surface(geometry, MM_OP_COIN, &coin, &paint, 0).texture, 2);
    assert_int_equal(mm_geometry_surface(geometry, MM_OP_COIN, &coin, &paint, 1).texture, 0);
    mm_geometry_free(geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_are_closed_and_face_outwards),
        cmocka_unit_test(bounds_fit_the_triangles),
        cmocka_unit_test(bounds_follow_a_matrix),
        cmocka_unit_test(flat_shapes_face_the_right_way),
        cmocka_unit_test(no_texture_is_mirrored),
        cmocka_unit_test(coins_of_any_sides_are_shared),
        cmocka_unit_test(detail_keeps_outlines_round),
        cmocka_unit_test(surfaces_follow_the_order_of_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

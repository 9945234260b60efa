/* Inline meshes and terrain. */
#include "grammar/emit/bake.h"

#include "vm/base/number.h"
#include "vm/geometry/terrain.h"

#include <float.h>
#include <math.h>

static void add_mesh(mm_const_eval *evaluator, mm_symbol *symbol, mm_mesh mesh, mm_kind kind) {
    mm_program *program = evaluator->assembly->program;
    mesh.name = symbol->name;
    program->meshes.items[program->meshes.count] = mesh;
    mm_symbol_give_value(symbol, mm_handle_value(kind, program->meshes.count++));
}

/* ---- Inline meshes ---- */

/* Under a mirror the corners come clockwise, so they are taken backwards to face outwards still. */
static bool finish_face(mm_const_eval *evaluator) {
    const size_t count = evaluator->corners.count;
    if (evaluator->face != MM_NO_INDEX && count < 3 && evaluator->short_face == MM_NO_INDEX) {
        evaluator->short_face = evaluator->face;
    }
    for (size_t i = 0; i < count; i++) {
        const mm_corner corner = {
            .vertex = evaluator->corners.items[evaluator->is_mirrored ? count - 1 - i : i]};
        if (!mm_builder_corner(&evaluator->builder, &corner)) {
            return mm_interpreter_fail(evaluator->vm, "%s", evaluator->builder.fault.text);
        }
    }
    evaluator->corners.count = 0;

    return true;
}

bool mm_host_face(mm_call *call) {
    mm_const_eval *evaluator = call->host;
    mm_mesh_part material = mm_mesh_plain_part();
    if (call->count > 0 && call->operands[0].kind == MM_TEXTURE) {
        material.texture = (uint32_t)mm_handle_index(call->operands[0]);
    }
    if (!finish_face(evaluator)) {
        return false;
    }
    evaluator->face = call->pc;
    return mm_builder_face(&evaluator->builder, &material) ||
           mm_interpreter_fail(evaluator->vm, "%s", evaluator->builder.fault.text);
}

static bool fits_float(double number) {
    return fabs(number) <= FLT_MAX;
}

static double operand_or_zero(const mm_call *call, size_t index) {
    return index < call->count ? call->operands[index].number : 0;
}

static mm_vector vector_from(const mm_call *call, size_t first) {
    return (mm_vector){operand_or_zero(call, first), operand_or_zero(call, first + 1),
                       operand_or_zero(call, first + 2)};
}

bool mm_host_point(mm_call *call) {
    mm_const_eval *evaluator = call->host;
    const mm_vector position = mm_affine_point(&call->matrix, vector_from(call, 0));
    const mm_vector normal = mm_affine_normal(&call->matrix, vector_from(call, 3));
    const mm_vector uv = vector_from(call, 6);
    if (evaluator->face == MM_NO_INDEX) {
        return mm_interpreter_fail(evaluator->vm, "a point is a corner, so 'face' must come first");
    }
    if (!fits_float(position.x) || !fits_float(position.y) || !fits_float(position.z) ||
        !fits_float(uv.x) || !fits_float(uv.y)) {
        return mm_interpreter_fail(evaluator->vm, "this point is too far away to be drawn");
    }
    if (mm_mesh_bytes(evaluator->corners.count + 1, 0) >
        mm_asset_budget_left(&evaluator->assembly->budget)) {
        return mm_interpreter_fail_limit(evaluator->vm, MM_LIMIT_ASSETS);
    }
    if (evaluator->corners.count == 0) {
        evaluator->is_mirrored = mm_affine_determinant(&call->matrix) < 0;
    }
    mm_vertex corner = mm_vertex_make(position, normal, uv.x, uv.y);
    for (size_t channel = 0; channel < 4; channel++) {
        corner.color[channel] = mm_color_byte(call->color[channel]);
    }
    return mm_array_push(&evaluator->corners, corner) ||
           mm_interpreter_fail(evaluator->vm, "out of memory");
}

bool mm_host_sweep(mm_call *call) {
    mm_const_eval *evaluator = call->host;
    mm_mesh_builder *builder = &evaluator->builder;
    const mm_mesh_part plain = mm_mesh_plain_part();
    if (!finish_face(evaluator)) {
        return false;
    }
    evaluator->face = MM_NO_INDEX;
    bool added = mm_builder_face(builder, &plain);
    for (size_t i = 0; added && i < call->mesh->indices.count; i += 3) {
        uint32_t triangle[3];
        for (size_t n = 0; added && n < 3; n++) {
            const mm_corner corner = mm_mesh_corner(call->mesh, call->mesh->indices.items[i + n]);
            added = mm_builder_vertex(builder, &corner, &triangle[n]);
        }
        added = added && mm_builder_indices(builder, triangle, 3);
    }
    return added || mm_interpreter_fail(evaluator->vm, "%s", builder->fault.text);
}

bool mm_bake_mesh(mm_const_eval *evaluator, mm_symbol *symbol) {
    mm_assembly *assembly = evaluator->assembly;
    mm_builder_free(&evaluator->builder);
    evaluator->builder = (mm_mesh_builder){.budget = &assembly->budget};
    evaluator->face = MM_NO_INDEX;
    evaluator->short_face = MM_NO_INDEX;
    mm_activation run = {.function = symbol->function, .matrix = mm_affine_identity()};
    mm_message_start(assembly, symbol->place);
    if (!mm_interpreter_run(evaluator->vm, &run) || !finish_face(evaluator)) {
        return false;
    }
    if (evaluator->short_face != MM_NO_INDEX) {
        mm_error_at(assembly, assembly->program->places.items[evaluator->short_face],
                    "this face has fewer than three points");
        return false;
    }
    mm_mesh mesh = {0};
    if (!mm_builder_finish(&evaluator->builder, &mesh)) {
        mm_error_at(assembly, symbol->place, "%s", evaluator->builder.fault.text);
        return false;
    }
    add_mesh(evaluator, symbol, mesh, MM_MESH);
    if (mesh.parts.count == 0) {
        mm_error_at(assembly, symbol->place,
                    "the mesh '%s' is empty; give it a 'face' and three 'point's or more",
                    symbol->name);
    }
    return mesh.parts.count > 0;
}

/* ---- Terrain ---- */

static bool admit_terrain(mm_assembly *assembly, const mm_symbol *symbol, mm_terrain *terrain) {
    const mm_node *cells = symbol->settings->next;
    const double count = cells->value.number;
    if (!(count >= 1 && count == floor(count))) {
        mm_error_at(assembly, cells->place,
                    "a terrain has a whole number of cells, 1 or more, not %s",
                    mm_number_short(count).text);
        return false;
    }
    *terrain = (mm_terrain){count < UINT32_MAX ? (uint32_t)count : UINT32_MAX,
                            symbol->settings->value.number};
    mm_limit_text fault;
    if (!mm_terrain_admit(*terrain, &assembly->budget, &fault)) {
        mm_error_at(assembly, symbol->place, "%s", fault.text);
        return false;
    }
    return true;
}

static bool find_height(mm_const_eval *evaluator, const mm_symbol *symbol, double x, double z,
                        float *height) {
    const mm_value operands[] = {mm_number_value(x), mm_number_value(z)};
    mm_activation run = {symbol->function, operands, .matrix = mm_affine_identity()};
    if (!mm_interpreter_run(evaluator->vm, &run)) {
        return false;
    }
    const bool is_number = run.result.kind == MM_NUMBER;
    if (!is_number || !fits_float(run.result.number)) {
        const mm_number_text number = mm_number_short(run.result.number);
        mm_error_at(evaluator->assembly, symbol->code->place,
                    "the height of '%s' at (%s, %s) is %s, and must be a finite number",
                    symbol->name, mm_number_short(x).text, mm_number_short(z).text,
                    is_number ? number.text : mm_kind_name(run.result.kind));
        return false;
    }
    *height = (float)run.result.number;
    return true;
}

bool mm_bake_terrain(mm_const_eval *evaluator, mm_symbol *symbol) {
    mm_assembly *assembly = evaluator->assembly;
    mm_terrain terrain;
    if (!admit_terrain(assembly, symbol, &terrain)) {
        return false;
    }
    const size_t side = (size_t)terrain.cells + 1;
    free(evaluator->heights);
    evaluator->heights = calloc(side * side, sizeof *evaluator->heights);
    mm_need(assembly, evaluator->heights != NULL);
    mm_message_start(assembly, symbol->place);
    const mm_progress progress = mm_assembly_progress(assembly);
    for (uint32_t row = 0; row < side; row++) {
        if (!mm_progress_step(&progress, row, side)) {
            return false;
        }
        for (uint32_t column = 0; column < side; column++) {
            if (!find_height(evaluator, symbol, mm_terrain_line(terrain, column),
                             mm_terrain_line(terrain, row),
                             &evaluator->heights[row * side + column])) {
                return false;
            }
        }
    }
    mm_mesh mesh = {0};
    mm_need(assembly, mm_terrain_build(terrain, evaluator->heights, &mesh));
    free(evaluator->heights);
    evaluator->heights = NULL;
    add_mesh(evaluator, symbol, mesh, MM_TERRAIN);
    return true;
}

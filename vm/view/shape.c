/* The public reader of a draw's parts. */
#include "vm/frame/runs.h"
#include "vm/geometry/drawn.h"
#include "vm/geometry/moving.h"
#include "vm/geometry/skin.h"

struct mm_shape {
    const mm_program *program;
    mm_geometry *geometry;
    mm_draw draw; /* the one last read */
    MM_ARRAY(mm_part) parts;
    mm_model_pose pose;
    MM_ARRAY(mm_vertex) posed;
    mm_arena kept;
};

mm_shape *mm_shape_new(const mm_program *program) {
    mm_shape *shape = calloc(1, sizeof *shape);
    mm_geometry *geometry = mm_geometry_new(program);
    if (!shape || !geometry) {
        free(shape);
        mm_geometry_free(geometry);
        return NULL;
    }
    shape->program = program;
    shape->geometry = geometry;
    return shape;
}

void mm_shape_free(mm_shape *shape) {
    if (shape) {
        mm_geometry_free(shape->geometry);
        free(shape->parts.items);
        free(shape->posed.items);
        mm_arena_free(&shape->kept);
        free(shape);
    }
}

static bool add_piece(mm_shape *shape, const mm_piece *piece) {
    const size_t count = mm_draw_part_count(shape->geometry, &shape->draw, piece->key);
    if (!mm_array_reserve(&shape->parts, shape->parts.count + count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        mm_part *part = &shape->parts.items[shape->parts.count++];
        part->mesh = piece->key;
        part->number = i;
        memcpy(part->matrix, piece->local.row, sizeof part->matrix);
        part->surface = mm_draw_surface(shape->geometry, &shape->draw, i);
    }
    return true;
}

static mm_model_pose pose_of(const mm_program *program, const mm_draw *draw) {
    const mm_bounds box = mm_draw_bounds(program, draw);
    const float *const *channels = draw->skinning->pose->channels;
    return (mm_model_pose){.matrices = (const float *)draw->skinning->matrices,
                           .morph_weights = draw->skinning->morph_weights,
                           .translations = channels[MM_CHANNEL_TRANSLATION],
                           .rotations = channels[MM_CHANNEL_ROTATION],
                           .scales = channels[MM_CHANNEL_SCALE],
                           .low = {(float)box.low.x, (float)box.low.y, (float)box.low.z},
                           .high = {(float)box.high.x, (float)box.high.y, (float)box.high.z}};
}

bool mm_shape_read(mm_shape *shape, const mm_draw_run *run, size_t draw) {
    shape->parts.count = 0;
    bool ok = run && draw < run->count;
    if (ok) {
        shape->draw = mm_run_draw(run, draw);
        mm_piece pieces[MM_MOST_PIECES];
        const size_t count = mm_draw_pieces(&shape->draw, pieces);
        for (size_t i = 0; ok && i < count; i++) {
            ok = add_piece(shape, &pieces[i]);
        }
    }
    if (!ok) {
        shape->parts.count = 0;
        shape->draw = (mm_draw){0};
    } else if (shape->draw.skinning) {
        shape->pose = pose_of(shape->program, &shape->draw);
    }
    return ok;
}

size_t mm_shape_part_count(const mm_shape *shape) {
    return shape->parts.count;
}

const mm_part *mm_shape_part(const mm_shape *shape, size_t part) {
    return part < shape->parts.count ? &shape->parts.items[part] : NULL;
}

const mm_mesh *mm_shape_mesh(mm_shape *shape, mm_mesh_key key, mm_detail detail) {
    if (key.kind == MM_FRAME_MESH) {
        return shape->draw.mesh ? &shape->draw.mesh->mesh : NULL;
    }
    if (key.kind == MM_PROGRAM_MESH) {
        return shape->program ? mm_program_mesh(shape->program, key.number) : NULL;
    }
    const bool exists = key.kind == MM_UNIT_COIN ? key.number >= 3 : key.kind < MM_UNIT_COIN;
    return exists && detail <= MM_DETAIL_FULL ? mm_geometry_mesh(shape->geometry, key, detail)
                                              : NULL;
}

const mm_mesh *mm_shape_keep_mesh(mm_shape *shape) {
    return shape->draw.mesh ? mm_mesh_copy(&shape->kept, &shape->draw.mesh->mesh) : NULL;
}

const mm_vertex *mm_shape_posed_vertices(mm_shape *shape) {
    if (!shape->draw.skinning) {
        return NULL;
    }
    const mm_mesh *mesh =
        mm_program_mesh(shape->program, mm_operand_index(shape->draw.operands->at[0]));
    if (!mm_array_reserve(&shape->posed, mesh->vertices.count)) {
        return NULL;
    }
    mm_skin_vertices(mesh, shape->draw.skinning, shape->posed.items);
    return shape->posed.items;
}

const mm_model_pose *mm_shape_pose(const mm_shape *shape) {
    return shape->draw.skinning ? &shape->pose : NULL;
}

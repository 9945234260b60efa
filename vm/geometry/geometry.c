#include "vm/geometry/geometry.h"

#include "vm/geometry/mesh.h"

enum {
    COINS_KEPT = 8,
    COIN_PARTS = 2
};

typedef struct coin {
    uint32_t sides;
    mm_mesh mesh;
} coin;

struct mm_geometry {
    const mm_program *program;
    mm_mesh units[MM_UNIT_COIN][MM_DETAIL_COUNT]; /* with no parts until they are built */
    coin coins[COINS_KEPT];
    size_t oldest_coin;

    mm_arena arena;        /* holds what follows */
    bool *clear_textures;  /* which have a pixel that is not opaque */
    bool **clear_vertices; /* for each of the program's meshes, which parts have such a vertex */
};

static bool has_clear_vertex(const mm_mesh *mesh, const mm_mesh_part *part) {
    for (size_t i = 0; i < part->index_count; i++) {
        const uint32_t index = mesh->indices.items[part->first_index + i];
        if (index != MM_NO_INDEX && mesh->vertices.items[index].color[3] < UINT8_MAX) {
            return true;
        }
    }
    return false;
}

static bool find_what_is_clear(mm_geometry *geometry, const mm_program *program) {
    mm_arena *arena = &geometry->arena;
    geometry->clear_textures = mm_arena_zeroed(arena, program->textures.count, sizeof(bool));
    geometry->clear_vertices = mm_arena_zeroed(arena, program->meshes.count, sizeof(bool *));
    if (!geometry->clear_textures || !geometry->clear_vertices) {
        return false;
    }
    for (size_t i = 0; i < program->textures.count; i++) {
        geometry->clear_textures[i] = mm_texture_has_alpha(&program->textures.items[i]);
    }
    for (size_t i = 0; i < program->meshes.count; i++) {
        const mm_mesh *mesh = &program->meshes.items[i];
        geometry->clear_vertices[i] = mm_arena_zeroed(arena, mesh->parts.count, sizeof(bool));
        if (!geometry->clear_vertices[i]) {
            return false;
        }
        for (size_t part = 0; part < mesh->parts.count; part++) {
            geometry->clear_vertices[i][part] = has_clear_vertex(mesh, &mesh->parts.items[part]);
        }
    }
    return true;
}

mm_geometry *mm_geometry_new(const mm_program *program) {
    mm_geometry *geometry = calloc(1, sizeof *geometry);
    if (!geometry || (program && !find_what_is_clear(geometry, program))) {
        mm_geometry_free(geometry);
        return NULL;
    }
    geometry->program = program;
    return geometry;
}

void mm_geometry_free(mm_geometry *geometry) {
    if (!geometry) {
        return;
    }
    for (size_t kind = 0; kind < MM_UNIT_COIN; kind++) {
        for (size_t detail = 0; detail < MM_DETAIL_COUNT; detail++) {
            mm_mesh_free(&geometry->units[kind][detail]);
        }
    }
    for (size_t i = 0; i < COINS_KEPT; i++) {
        mm_mesh_free(&geometry->coins[i].mesh);
    }
    mm_arena_free(&geometry->arena);
    free(geometry);
}

static mm_mesh *place_for_coin(mm_geometry *geometry, uint32_t sides) {
    for (size_t i = 0; i < COINS_KEPT; i++) {
        if (geometry->coins[i].sides == sides) {
            return &geometry->coins[i].mesh;
        }
    }
    coin *oldest = &geometry->coins[geometry->oldest_coin];
    geometry->oldest_coin = (geometry->oldest_coin + 1) % COINS_KEPT;
    mm_mesh_free(&oldest->mesh);
    oldest->sides = sides;
    return &oldest->mesh;
}

const mm_mesh *mm_geometry_mesh(mm_geometry *geometry, mm_mesh_key key, mm_detail detail) {
    if (key.kind == MM_PROGRAM_MESH) {
        return &geometry->program->meshes.items[key.number];
    }
    mm_mesh *mesh =
        key.kind == MM_UNIT_COIN
            ? place_for_coin(geometry, key.number)
            : &geometry->units[key.kind][mm_mesh_kind_is_round(key.kind) ? detail : MM_DETAIL_FULL];
    return mesh->parts.count > 0 || mm_unit_mesh_build(key, detail, mesh) ? mesh : NULL;
}

size_t mm_geometry_part_count(const mm_geometry *geometry, mm_mesh_key key) {
    if (key.kind == MM_PROGRAM_MESH) {
        return geometry->program->meshes.items[key.number].parts.count;
    }
    return key.kind == MM_UNIT_COIN ? COIN_PARTS : 1;
}

static uint32_t operand_texture(mm_opcode op, const mm_operands *operands, size_t part) {
    if (op == MM_OP_COIN) {
        return mm_operand_index(operands->at[part]);
    }
    const bool has_one = op == MM_OP_DRAW_SPRITE || op == MM_OP_TEXTURED_MODEL;
    return has_one ? mm_operand_index(operands->at[1]) : MM_NO_INDEX;
}

static unsigned maps_in_force(const mm_material *material, bool paint_has_material) {
    unsigned maps = 0;
    for (unsigned kind = 0; kind < MM_MAP_COUNT; kind++) {
        const bool replaced = paint_has_material && kind == MM_MAP_METALLIC_ROUGHNESS;
        const bool shows = kind == MM_MAP_BASE_COLOR || !(material->unlit || replaced);
        maps |= (unsigned)(shows && material->maps[kind].texture != MM_NO_INDEX) << kind;
    }
    return maps;
}

static void apply_own_material(mm_surface *surface, const mm_mesh *mesh, const mm_mesh_part *own,
                               bool paint_has_material) {
    const mm_material *material = mm_part_material(mesh, own);
    surface->texture = own->texture;
    surface->material = material;
    surface->unlit = surface->unlit || material->unlit;
    surface->maps = own->material > 0 ? maps_in_force(material, paint_has_material) : 0;
    for (int channel = 0; channel < 3; channel++) {
        surface->color[channel] *= mm_within_unit(own->color[channel]);
    }
    const float alpha = mm_within_unit(own->color[3]);
    if (material->alpha_cutoff > 0) {
        /* Any cutoff above 1 leaves nothing. */
        surface->alpha_cutoff = material->alpha_cutoff > alpha ? 2 : material->alpha_cutoff / alpha;
    } else {
        surface->color[3] *= alpha;
    }
    if (mm_surface_has_map(surface, MM_MAP_METALLIC_ROUGHNESS)) {
        surface->metallic = mm_within_unit(material->metallic);
        surface->roughness = mm_within_unit(material->roughness);
    } else if (!paint_has_material && own->roughness >= 0) {
        surface->metallic = mm_within_unit(own->metallic);
        surface->roughness = mm_within_unit(own->roughness);
    }
}

mm_surface mm_geometry_surface(const mm_geometry *geometry, mm_opcode op,
                               const mm_operands *operands, const mm_paint *paint, size_t part) {
    mm_surface surface = {
        .color = {mm_within_unit(paint->color[0]), mm_within_unit(paint->color[1]),
                  mm_within_unit(paint->color[2]), mm_within_unit(paint->color[3])},
        .metallic = mm_within_unit(paint->metallic),
        .roughness = mm_within_unit(paint->roughness),
        .glow = paint->glow > 0 ? paint->glow : 0,
        .texture = operand_texture(op, operands, part),
        .repeat = 1,
        .unlit = paint->unlit || op == MM_OP_DRAW_SPRITE,
        .material = &mm_plain_material};
    if (op == MM_OP_DRAW_SPRITE) {
        surface.see_through = surface.texture == MM_NO_INDEX;
    } else if (surface.texture == MM_NO_INDEX && paint->texture != MM_NO_INDEX) {
        surface.texture = paint->texture;
        surface.repeat = paint->repeat;
        surface.projected = paint->projected;
        if (paint->projected) {
            memcpy(surface.projection, paint->projection, sizeof surface.projection);
        }
    }
    if (op == MM_OP_TEXTURED_MODEL) {
        const uint32_t index = mm_operand_index(operands->at[0]);
        const mm_mesh *mesh = &geometry->program->meshes.items[index];
        const mm_mesh_part *own = &mesh->parts.items[part];
        if (surface.texture == MM_NO_INDEX) {
            apply_own_material(&surface, mesh, own, paint->has_material);
        }
        surface.primitive = own->primitive;
        surface.single_sided = mesh->culled && !mm_part_material(mesh, own)->double_sided;
        surface.see_through = geometry->clear_vertices[index][part];
    }
    const bool has_clear_texture =
        surface.texture != MM_NO_INDEX && geometry->clear_textures[surface.texture];
    surface.see_through = surface.color[3] < 1 ||
                          (surface.alpha_cutoff == 0 && (surface.see_through || has_clear_texture));
    return surface;
}

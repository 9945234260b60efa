#include "grammar/check/stand_ins.h"

#include "grammar/syntax/syntax.h"
#include "vm/geometry/terrain.h"

#include <errno.h>

static mm_value add_texture(mm_assembly *assembly) {
    mm_program *program = assembly->program;
    mm_need(assembly, mm_array_reserve(&program->textures, program->textures.count + 1));
    uint8_t *pixel = calloc(1, 4);
    mm_need(assembly, pixel != NULL);
    program->textures.items[program->textures.count] =
        (mm_texture){.name = "", .width = 1, .height = 1, .pixels = pixel};
    return mm_handle_value(MM_TEXTURE, program->textures.count++);
}

/* A flat terrain of one cell serves as any mesh. */
static mm_value add_mesh(mm_assembly *assembly, mm_kind kind) {
    static const float heights[4] = {0};
    mm_program *program = assembly->program;
    mm_mesh mesh = {0};
    mm_need(assembly, mm_array_reserve(&program->meshes, program->meshes.count + 1) &&
                          mm_terrain_build((mm_terrain){1, 1}, heights, &mesh));
    mesh.name = "";
    program->meshes.items[program->meshes.count] = mesh;
    return mm_handle_value(kind, program->meshes.count++);
}

mm_value mm_stand_in_for_file(mm_assembly *assembly, mm_kind kind, const mm_node *file_name) {
    const char *path = mm_has_too_many_errors(assembly) ? NULL : mm_path_named(assembly, file_name);
    if (path && !mm_files_exist(assembly->options.files, path)) {
        mm_error_at(assembly, file_name->place, "cannot read '%s': %s", path, strerror(ENOENT));
    }
    return kind == MM_TEXTURE ? add_texture(assembly) : add_mesh(assembly, kind);
}

void mm_stand_in_for_baked(mm_assembly *assembly, mm_node_type type) {
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        mm_symbol *symbol = assembly->symbols.items[i];
        if (symbol->type == type) {
            mm_symbol_give_value(symbol,
                                 add_mesh(assembly, type == MM_NODE_MESH ? MM_MESH : MM_TERRAIN));
            symbol->type = MM_NODE_MESH_FILE;
            symbol->code = NULL;
        }
    }
}

#include "grammar/check/assets.h"

#include "formats/import/import.h"
#include "grammar/syntax/syntax.h"

#include <string.h>

static mm_value load(mm_assembly *assembly, mm_kind kind, const char *path, mm_place place,
                     const char *name, bool culled) {
    mm_program *program = assembly->program;
    const mm_importer importer = {program,
                                  &assembly->budget,
                                  &assembly->report,
                                  assembly->options.watch,
                                  assembly->options.user,
                                  assembly->options.files,
                                  mm_assembly_progress(assembly)};
    const mm_location where = mm_message_start(assembly, place);
    if (kind == MM_TEXTURE) {
        mm_texture texture = {0};
        mm_need(assembly, mm_array_reserve(&program->textures, program->textures.count + 1));
        if (!mm_import_texture(&importer, path, where, &texture)) {
            return mm_none_value();
        }
        texture.name = name;
        program->textures.items[program->textures.count] = texture;
        return mm_handle_value(kind, program->textures.count++);
    }
    mm_mesh mesh = {0};
    mm_need(assembly, mm_array_reserve(&program->meshes, program->meshes.count + 1));
    if (!mm_import_mesh(&importer, path, where, &mesh)) {
        mm_check_progress(assembly);
        return mm_none_value();
    }
    mesh.name = name;
    mesh.culled = culled;
    program->meshes.items[program->meshes.count] = mesh;
    return mm_handle_value(kind, program->meshes.count++);
}

mm_value mm_load_asset(mm_assembly *assembly, mm_kind kind, const mm_node *file_name,
                       const char *name) {
    const char *path = mm_path_named(assembly, file_name);
    return path ? load(assembly, kind, path, file_name->place, name, file_name->next != NULL)
                : mm_none_value();
}

mm_value mm_load_literal_asset(mm_assembly *assembly, mm_kind kind, const mm_node *file_name) {
    const uint32_t failed = MM_NO_INDEX - 1;
    mm_names *loaded = kind == MM_TEXTURE ? &assembly->named_textures : &assembly->named_meshes;
    const char *path = mm_path_named(assembly, file_name);
    uint32_t index = path ? mm_names_find(loaded, path, strlen(path)) : failed;
    if (path && index == MM_NO_INDEX) {
        const char *name = mm_portable_name(assembly, file_name);
        const mm_value handle = load(assembly, kind, path, file_name->place, name, false);
        index = handle.kind == kind ? (uint32_t)mm_handle_index(handle) : failed;
        mm_need(assembly, mm_names_put(loaded, path, strlen(path), index));
    }
    return index == failed ? mm_none_value() : mm_handle_value(kind, index);
}

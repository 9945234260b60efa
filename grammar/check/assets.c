#include "grammar/check/assets.h"

#include "formats/import/import.h"
#include "grammar/syntax/syntax.h"
#include "vm/base/text.h"

#include <string.h>

/* Meshes load before any code is checked, so the text is searched. A match in a comment only costs
 * the memory of skins that are not needed. */
static bool mentions_use_rig(const mm_program *program) {
    const char *word = mm_opcode_describe(MM_OP_USE_RIG)->name;
    const size_t size = strlen(word);
    for (size_t i = 0; i < program->sources.count; i++) {
        const mm_source *source = &program->sources.items[i];
        for (size_t at = 0; at + size <= source->size; at++) {
            if (mm_text_is_word(source->text + at, size, word)) {
                return true;
            }
        }
    }
    return false;
}

static mm_importer importer_of(mm_assembly *assembly) {
    return (mm_importer){.program = assembly->program,
                         .budget = &assembly->budget,
                         .report = &assembly->report,
                         .observer = assembly->options.watch,
                         .user = assembly->options.user,
                         .files = assembly->options.files,
                         .progress = mm_assembly_progress(assembly)};
}

static mm_value load(mm_assembly *assembly, mm_kind kind, const char *path, mm_place place,
                     const char *name, bool culled) {
    mm_program *program = assembly->program;
    mm_importer importer = importer_of(assembly);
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
    importer.poses_meshes = mentions_use_rig(program);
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

const char *mm_load_clip(mm_assembly *assembly, mm_value mesh, const mm_node *strings,
                         const char *name) {
    const char *path = mm_path_named(assembly, strings);
    if (!path || mesh.kind != MM_MESH) {
        return NULL;
    }
    const mm_mesh *own = &assembly->program->meshes.items[mm_handle_index(mesh)];
    if (!own->rig) {
        mm_error_at(assembly, strings->place, "the mesh '%s' has no bones for a clip to move",
                    own->name);
        return NULL;
    }
    size_t count = 0;
    for (const mm_node *option = strings->next; option; option = option->next) {
        count++;
    }
    const char **pairs = mm_arena_zeroed(&assembly->arena, count, sizeof(char *));
    mm_buffer_clear(&assembly->phrase);
    mm_buffer_printf(&assembly->phrase, MM_DECLARED_CLIP_PREFIX "%s", name);
    mm_clip_request request = {
        .name = mm_arena_copy(&assembly->arena, assembly->phrase.bytes, assembly->phrase.size),
        .pairs = pairs};
    mm_need(assembly, pairs && request.name && !assembly->phrase.failed);
    for (const mm_node *option = strings->next; option; option = option->next) {
        if (strchr(option->text, '=')) {
            pairs[request.pair_count++] = option->text;
        } else if (option == strings->next) {
            request.clip = option->text;
        } else {
            mm_error_at(assembly, option->place, "a pair of bones is written as \"FROM=TO\"");
            return NULL;
        }
    }
    const mm_importer importer = importer_of(assembly);
    if (!mm_import_clip(&importer, path, mm_message_start(assembly, strings->place), &request,
                        own->rig)) {
        mm_check_progress(assembly);
        return NULL;
    }
    return own->rig->clips.items[own->rig->clips.count - 1].name;
}

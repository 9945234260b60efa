/* What a frame names in its program, as the public headers show it. */
#include "vm/program/program.h"

size_t mm_program_texture_count(const mm_program *program) {
    return program->textures.count;
}

const uint8_t *mm_program_texture(const mm_program *program, size_t texture, int *width,
                                  int *height) {
    if (texture >= program->textures.count) {
        return NULL;
    }
    *width = (int)program->textures.items[texture].width;
    *height = (int)program->textures.items[texture].height;
    return program->textures.items[texture].pixels;
}

const char *mm_program_texture_name(const mm_program *program, size_t texture) {
    return texture < program->textures.count ? program->textures.items[texture].name : NULL;
}

size_t mm_program_mesh_count(const mm_program *program) {
    return program->meshes.count;
}

const mm_mesh *mm_program_mesh(const mm_program *program, size_t number) {
    return number < program->meshes.count ? &program->meshes.items[number] : NULL;
}

const char *mm_program_op(const mm_program *program, uint32_t address) {
    return address < program->code.count ? mm_opcode_describe(program->code.items[address].op)->name
                                         : NULL;
}

const char *mm_program_source(const mm_program *program, uint32_t address, size_t *line,
                              size_t *column, const char **text) {
    if (address >= program->code.count) {
        return NULL;
    }
    const mm_place place = program->places.items[address];
    /* Finding a line means reading those before it, so without `text` it asks for none. */
    const mm_location found =
        mm_program_locate(program, text ? place : (mm_place){.source = place.source});
    *line = place.line;
    *column = place.column;
    if (text) {
        *text = found.line_text;
    }
    return found.file;
}

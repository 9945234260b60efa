#include "formats/export/mtl.h"

#include "formats/files/file.h"
#include "formats/files/stamp.h"
#include "vm/base/number.h"

#include <inttypes.h>
#include <math.h>

enum {
    MTL_FILE = 1,
    LARGEST_MTL = 1 << 30
};

void mm_obj_append_number(mm_buffer *out, double value) {
    mm_buffer_append_char(out, ' ');
    mm_buffer_append_text(out, mm_number_exact(rint(value * 1e6) / 1e6).text);
}

void mm_obj_append_line(mm_buffer *out, const char *word, const float *values, size_t count) {
    mm_buffer_append_text(out, word);
    for (size_t i = 0; i < count; i++) {
        mm_obj_append_number(out, values[i]);
    }
    mm_buffer_append_char(out, '\n');
}

/* ---- Files ---- */

static bool no_memory(const mm_mtl *mtl) {
    return mm_report_no_memory(mtl->exporter->report);
}

/* Whether writing there would lose something. `png` is what would be written; NULL for the MTL. */
static bool is_taken(const char *path, const mm_buffer *png) {
    if (!mm_same_file(path, path)) { /* it is absent, or no file */
        return false;
    }
    mm_buffer file = {0};
    const bool is_read = mm_file_read(path, png ? png->size : LARGEST_MTL, &file) == 0;
    const bool is_ours =
        is_read && (png ? file.size == png->size && memcmp(file.bytes, png->bytes, png->size) == 0
                        : mm_stamp_holds(&file));
    mm_buffer_free(&file);
    return !is_ours;
}

static bool open_file(mm_mtl *mtl, const char *path) {
    return (mm_array_push(&mtl->outputs, (mm_output){0}) || no_memory(mtl)) &&
           mm_exporter_open(mtl->exporter, path, &mtl->outputs.items[mtl->outputs.count - 1]);
}

static void name_side_file(const mm_mtl *mtl, size_t number, bool is_png, mm_buffer *path) {
    mm_buffer_clear(path);
    mm_buffer_printf(path, "%.*s", mtl->stem_size, mtl->exporter->options->path);
    if (number > 0) {
        mm_buffer_printf(path, "_%zu", number);
    }
    mm_buffer_append_text(path, is_png ? ".png" : ".mtl");
}

/* Opens the first name from `*number` on that is not taken. */
static bool open_side_file(mm_mtl *mtl, size_t *number, const mm_buffer *png) {
    const mm_exporter *exporter = mtl->exporter;
    mm_buffer usual = {0};
    mm_buffer path = {0};
    const size_t first = *number;
    name_side_file(mtl, first, png, &usual);
    name_side_file(mtl, first, png, &path);
    while (!path.failed && is_taken(path.bytes, png)) {
        name_side_file(mtl, ++*number, png, &path);
    }
    const bool opened =
        path.failed || usual.failed
            ? no_memory(mtl)
            : mm_exporter_may_write(exporter, usual.bytes) && open_file(mtl, path.bytes);
    if (opened && *number != first) {
        mm_report_warning(exporter->report, usual.bytes,
                          "this file is left as it is, and the export's %s in '%s'",
                          png ? "texture is" : "materials are", path.bytes);
    }
    mm_buffer_free(&usual);
    mm_buffer_free(&path);
    return opened;
}

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void append_file_name(const mm_mtl *mtl, mm_buffer *out, const char *word, size_t file) {
    const char *name = base_name(mtl->outputs.items[file].name.bytes);
    const bool needs_folder = strchr("-# ", name[0]) != NULL; /* or it reads as something else */
    mm_buffer_printf(out, "%s %s%s\n", word, needs_folder ? "./" : "", name);
}

bool mm_mtl_open(mm_mtl *mtl, mm_exporter *exporter, mm_buffer *obj) {
    *mtl = (mm_mtl){.exporter = exporter};
    const char *path = exporter->options->path;
    if (strpbrk(base_name(path), "\n\r\\")) {
        return mm_report_error(exporter->report, path,
                               "an OBJ cannot name files whose names hold a line end or a \\");
    }
    const char *extension = strrchr(base_name(path), '.');
    mtl->stem_size = (int)(extension ? (size_t)(extension - path) : strlen(path));
    mtl->texture_files = mm_arena_zeroed(
        &mtl->arena, mm_program_texture_count(exporter->program) + 1, sizeof(size_t));
    if (!(mtl->texture_files || no_memory(mtl)) || !open_file(mtl, path) ||
        !open_side_file(mtl, &(size_t){0}, NULL)) {
        return false;
    }
    append_file_name(mtl, obj, "mtllib", MTL_FILE);
    return true;
}

bool mm_mtl_commit(mm_mtl *mtl) {
    mm_stamp(&mtl->text);
    if (mtl->text.failed) {
        return no_memory(mtl);
    }
    mm_output_write(&mtl->outputs.items[MTL_FILE], mtl->text.bytes, mtl->text.size);
    return mm_output_commit(mtl->outputs.items, mtl->outputs.count, mtl->exporter->report);
}

void mm_mtl_free(mm_mtl *mtl) {
    for (size_t i = 0; i < mtl->outputs.count; i++) {
        mm_output_discard(&mtl->outputs.items[i]);
    }
    free(mtl->outputs.items);
    mm_buffer_free(&mtl->text);
    mm_buffer_free(&mtl->material);
    mm_names_free(&mtl->materials);
    mm_arena_free(&mtl->arena);
}

/* ---- Materials ---- */

static bool write_texture(mm_mtl *mtl, uint32_t texture) {
    const size_t file = mtl->outputs.count;
    mtl->texture_files[texture] = file;
    mtl->last_number++;
    mm_buffer png = {0};
    bool written = (mm_encode_texture(mtl->exporter->program, texture, &png) || no_memory(mtl)) &&
                   open_side_file(mtl, &mtl->last_number, &png);
    if (written) {
        mm_output_write(&mtl->outputs.items[file], png.bytes, png.size);
        written = mm_output_finish(&mtl->outputs.items[file], mtl->exporter->report);
    }
    mm_buffer_free(&png);
    return written;
}

static bool append_map(mm_mtl *mtl, const char *word, uint32_t texture) {
    if (texture == MM_NO_INDEX) {
        return true;
    }
    if (mtl->texture_files[texture] == 0 && !write_texture(mtl, texture)) {
        return false;
    }
    append_file_name(mtl, &mtl->material, word, mtl->texture_files[texture]);
    return true;
}

/* The texture of a map that lies as the colour's does, or MM_NO_INDEX. */
static uint32_t plain_map(const mm_surface *surface, mm_map_kind kind) {
    const mm_map *map = &surface->material->maps[kind];
    const bool is_plain =
        mm_surface_has_map(surface, kind) && !map->second_uv && !mm_map_is_transformed(map);
    return is_plain ? map->texture : MM_NO_INDEX;
}

static bool loses_something(const mm_surface *surface) {
    bool loses = surface->material->unlit || surface->alpha_cutoff > 0;
    for (mm_map_kind kind = 0; kind < MM_MAP_COUNT; kind++) {
        const mm_sampler *sampler = &surface->material->maps[kind].sampler;
        loses |= mm_surface_has_map(surface, kind) &&
                 (kind == MM_MAP_METALLIC_ROUGHNESS || kind == MM_MAP_OCCLUSION ||
                  plain_map(surface, kind) == MM_NO_INDEX || sampler->wrap[0] != MM_WRAP_REPEAT ||
                  sampler->wrap[1] != MM_WRAP_REPEAT || sampler->nearest_larger);
    }
    return loses;
}

static bool append_emission(mm_mtl *mtl, const mm_surface *surface, uint32_t pc) {
    const mm_emission emission = mm_surface_emission(mtl->exporter, surface, pc);
    const uint32_t texture =
        emission.map == MM_MAP_BASE_COLOR ? surface->texture : plain_map(surface, MM_MAP_EMISSIVE);
    const bool lacks_map = emission.map == MM_MAP_EMISSIVE && texture == MM_NO_INDEX;
    if (emission.strength == 0 || lacks_map) {
        return true;
    }
    float color[3];
    for (int i = 0; i < 3; i++) {
        color[i] = mm_srgb_from_linear((double)emission.color[i] * emission.strength);
    }
    mm_obj_append_line(&mtl->material, "Ke", color, 3);
    return append_map(mtl, "map_Ke", texture);
}

static bool describe(mm_mtl *mtl, const mm_surface *surface, uint32_t pc) {
    mm_buffer *out = &mtl->material;
    mm_buffer_clear(out);
    mm_obj_append_line(out, "Kd", surface->color, 3);
    mm_obj_append_line(out, "d", &surface->color[3], 1);
    mm_obj_append_line(out, "Pm", &surface->metallic, 1);
    mm_obj_append_line(out, "Pr", &surface->roughness, 1);
    if (loses_something(surface)) {
        mm_exporter_lose(mtl->exporter, MM_LOSS_MATERIAL, pc);
    }
    return append_map(mtl, "map_Kd", surface->texture) && append_emission(mtl, surface, pc) &&
           append_map(mtl, "norm", plain_map(surface, MM_MAP_NORMAL)) &&
           (!out->failed || no_memory(mtl));
}

bool mm_mtl_material(mm_mtl *mtl, const mm_surface *surface, uint32_t pc, uint32_t *number) {
    if (!describe(mtl, surface, pc)) {
        return false;
    }
    const mm_buffer *text = &mtl->material;
    *number = mm_names_find(&mtl->materials, text->bytes, text->size);
    if (*number != MM_NO_INDEX) {
        return true;
    }
    *number = (uint32_t)mtl->materials.count + 1;
    mm_buffer_printf(&mtl->text, "%snewmtl paint%" PRIu32 "\n%s", *number > 1 ? "\n" : "", *number,
                     text->bytes);
    const char *key = mm_arena_copy(&mtl->arena, text->bytes, text->size);
    return (key && mm_names_put(&mtl->materials, key, text->size, *number)) || no_memory(mtl);
}

/* Wavefront OBJ. Beside NAME.obj go NAME.mtl and its textures, NAME_1.png and so on. */
#include "formats/export/formats.h"
#include "formats/export/still.h"
#include "vm/base/number.h"
#include "vm/geometry/mesh.h"

#include <math.h>
#include <string.h>

enum {
    OBJ_FILE,
    MTL_FILE,
    FLUSH_SIZE = 1 << 16
};

typedef struct obj_writer {
    mm_exporter *exporter;
    MM_ARRAY(mm_output) outputs;
    int stem_size;  /* the path less its extension */
    mm_buffer text; /* not yet written to the OBJ */
    mm_buffer material;
    mm_arena arena;     /* holds the materials' text, and `texture_numbers` */
    mm_names materials; /* from the text of each to its number, from 1 */
    uint32_t current_material;
    size_t *texture_numbers; /* from 1; 0 until a texture is written */
    size_t vertex_count;
    size_t uv_count;
} obj_writer;

/* ---- Text ---- */

static void append_rounded(mm_buffer *out, double value) {
    mm_buffer_append_char(out, ' ');
    mm_buffer_append_text(out, mm_number_exact(rint(value * 1e6) / 1e6).text);
}

static void append_line(mm_buffer *out, const char *word, const float *values, size_t count) {
    mm_buffer_append_text(out, word);
    for (size_t i = 0; i < count; i++) {
        append_rounded(out, values[i]);
    }
    mm_buffer_append_char(out, '\n');
}

static bool flush(obj_writer *writer, size_t least) {
    if (writer->text.failed) {
        return mm_report_no_memory(writer->exporter->report);
    }
    if (writer->text.size >= least) {
        mm_output_write(&writer->outputs.items[OBJ_FILE], writer->text.bytes, writer->text.size);
        mm_buffer_clear(&writer->text);
    }
    return true;
}

/* ---- Files ---- */

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool open_file(obj_writer *writer, const char *path) {
    if (!mm_array_push(&writer->outputs, (mm_output){0})) {
        return mm_report_no_memory(writer->exporter->report);
    }
    return mm_exporter_open(writer->exporter, path,
                            &writer->outputs.items[writer->outputs.count - 1]);
}

/* The MTL for number 0, and otherwise that texture. */
static bool open_side_file(obj_writer *writer, size_t number) {
    mm_buffer path = {0};
    mm_buffer_printf(&path, "%.*s", writer->stem_size, writer->exporter->options->path);
    if (number == 0) {
        mm_buffer_append_text(&path, ".mtl");
    } else {
        mm_buffer_printf(&path, "_%zu.png", number);
    }
    const bool opened =
        path.failed ? mm_report_no_memory(writer->exporter->report) : open_file(writer, path.bytes);
    mm_buffer_free(&path);
    return opened;
}

static void append_file_name(const obj_writer *writer, mm_buffer *out, const char *word,
                             size_t file) {
    const char *name = base_name(writer->outputs.items[file].name.bytes);
    const bool needs_folder = strchr("-# ", name[0]) != NULL; /* or it reads as something else */
    mm_buffer_printf(out, "%s %s%s\n", word, needs_folder ? "./" : "", name);
}

static bool write_texture(obj_writer *writer, uint32_t texture) {
    const size_t file = writer->outputs.count;
    mm_report *report = writer->exporter->report;
    writer->texture_numbers[texture] = file - MTL_FILE;
    mm_buffer png = {0};
    bool written = (mm_encode_texture(writer->exporter->program, texture, &png) ||
                    mm_report_no_memory(report)) &&
                   open_side_file(writer, writer->texture_numbers[texture]);
    if (written) {
        mm_output_write(&writer->outputs.items[file], png.bytes, png.size);
        written = mm_output_finish(&writer->outputs.items[file], report);
    }
    mm_buffer_free(&png);
    return written;
}

/* ---- Materials ---- */

static bool describe_material(obj_writer *writer, const mm_surface *surface) {
    mm_buffer *out = &writer->material;
    const float *color = surface->color;
    mm_buffer_clear(out);
    append_line(out, "Kd", color, 3);
    append_line(out, "d", &color[3], 1);
    append_line(out, "Pm", &surface->metallic, 1);
    append_line(out, "Pr", &surface->roughness, 1);
    if (surface->glow > 0) {
        const float glow = surface->glow;
        append_line(out, "Ke", (float[3]){color[0] * glow, color[1] * glow, color[2] * glow}, 3);
    }
    if (surface->texture != MM_NO_INDEX) {
        const size_t *number = &writer->texture_numbers[surface->texture];
        if (*number == 0 && !write_texture(writer, surface->texture)) {
            return false;
        }
        append_file_name(writer, out, "map_Kd", MTL_FILE + *number);
    }
    return !out->failed || mm_report_no_memory(writer->exporter->report);
}

static bool add_material(obj_writer *writer, uint32_t number) {
    const mm_buffer *text = &writer->material;
    const char *key = mm_arena_copy(&writer->arena, text->bytes, text->size);
    if (!key || !mm_names_put(&writer->materials, key, text->size, number)) {
        return mm_report_no_memory(writer->exporter->report);
    }
    char heading[40];
    const int size = snprintf(heading, sizeof heading, "\nnewmtl paint%u\n", number);
    mm_output_write(&writer->outputs.items[MTL_FILE], heading, (size_t)size);
    mm_output_write(&writer->outputs.items[MTL_FILE], text->bytes, text->size);
    return true;
}

static bool use_material(obj_writer *writer, const mm_surface *surface) {
    if (!describe_material(writer, surface)) {
        return false;
    }
    uint32_t number =
        mm_names_find(&writer->materials, writer->material.bytes, writer->material.size);
    if (number == MM_NO_INDEX) {
        number = (uint32_t)writer->materials.count + 1;
        if (!add_material(writer, number)) {
            return false;
        }
    }
    if (number != writer->current_material) {
        mm_buffer_printf(&writer->text, "usemtl paint%u\n", number);
        writer->current_material = number;
    }
    return true;
}

/* ---- Solids ---- */

static bool write_vertices(obj_writer *writer, const mm_solid *solid, const mm_mesh *mesh) {
    const bool has_colors = mm_mesh_has_colors(mesh);
    mm_buffer *out = &writer->text;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const mm_vertex *vertex = &mesh->vertices.items[i];
        float point[3];
        mm_solid_point(solid, vertex, point);
        mm_buffer_append_char(out, 'v');
        for (int axis = 0; axis < 3; axis++) {
            mm_buffer_append_char(out, ' ');
            mm_buffer_append_text(out, mm_number_exact_float(point[axis]).text);
        }
        for (int channel = 0; has_colors && channel < 3; channel++) {
            append_rounded(out, vertex->color[channel] / (double)UINT8_MAX);
        }
        const mm_vector normal = mm_affine_normal(&solid->matrix, mm_vertex_normal(vertex));
        append_line(out, "\nvn", (float[3]){(float)normal.x, (float)normal.y, (float)normal.z}, 3);
        if (!flush(writer, FLUSH_SIZE)) {
            return false;
        }
    }
    writer->vertex_count += mesh->vertices.count;
    return true;
}

static bool write_uvs(obj_writer *writer, const mm_appearance *appearance,
                      const mm_surface *surface, const mm_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        float uv[2];
        mm_appearance_uv(appearance, surface, &mesh->vertices.items[i], uv);
        append_line(&writer->text, "vt", uv, 2);
        if (!flush(writer, FLUSH_SIZE)) {
            return false;
        }
    }
    writer->uv_count += mesh->vertices.count;
    return true;
}

/* Its corners are among the last vertices written, and the last texture coordinates. */
static void write_face(obj_writer *writer, const mm_mesh *mesh, const mm_triangle *triangle,
                       bool has_uvs) {
    mm_buffer_append_char(&writer->text, 'f');
    for (int i = 0; i < 3; i++) {
        const size_t back = mesh->vertices.count - 1 - triangle->corners[i];
        const size_t vertex = writer->vertex_count - back;
        if (has_uvs) {
            mm_buffer_printf(&writer->text, " %zu/%zu/%zu", vertex, writer->uv_count - back,
                             vertex);
        } else {
            mm_buffer_printf(&writer->text, " %zu//%zu", vertex, vertex);
        }
    }
    mm_buffer_append_char(&writer->text, '\n');
}

static bool write_faces(obj_writer *writer, const mm_solid *solid, const mm_mesh *mesh, size_t part,
                        bool has_uvs) {
    const size_t count = mm_part_triangle_count(mesh, &mesh->parts.items[part]);
    for (size_t i = 0; i < count; i++) {
        mm_triangle triangle;
        if (mm_solid_triangle(solid, mesh, part, i, &triangle)) {
            write_face(writer, mesh, &triangle, has_uvs);
        }
        if (!flush(writer, FLUSH_SIZE)) {
            return false;
        }
    }
    return true;
}

static bool has_area(const mm_solid *solid, const mm_mesh *mesh) {
    for (size_t part = 0; part < mesh->parts.count; part++) {
        for (size_t i = 0; i < mm_part_triangle_count(mesh, &mesh->parts.items[part]); i++) {
            if (mm_solid_triangle(solid, mesh, part, i, &(mm_triangle){0})) {
                return true;
            }
        }
    }
    return false;
}

static bool write_solid(const mm_solid *solid, const mm_mesh *mesh, void *user) {
    obj_writer *writer = user;
    if (!has_area(solid, mesh)) {
        return true;
    }
    bool written = write_vertices(writer, solid, mesh);
    mm_surface mapped = {.texture = MM_NO_INDEX}; /* the one whose coordinates were written last */
    for (size_t part = 0; written && part < mesh->parts.count; part++) {
        const mm_surface surface =
            mm_appearance_surface(writer->exporter, &solid->appearance, part);
        const bool has_uvs = surface.texture != MM_NO_INDEX;
        if (has_uvs && (mapped.texture == MM_NO_INDEX || surface.repeat != mapped.repeat ||
                        surface.projected != mapped.projected)) {
            mapped = surface;
            written = write_uvs(writer, &solid->appearance, &surface, mesh);
        }
        written = written && use_material(writer, &surface) &&
                  write_faces(writer, solid, mesh, part, has_uvs);
    }
    return written;
}

/* ---- The whole ---- */

static bool write_files(obj_writer *writer, const mm_frame *frame) {
    static const char heading[] = "# Motion Machine\n";
    mm_exporter *exporter = writer->exporter;
    const char *path = exporter->options->path;
    if (strpbrk(base_name(path), "\n\r\\")) {
        return mm_report_error(exporter->report, path,
                               "an OBJ cannot name files whose names hold a line end or a \\");
    }
    const char *extension = strrchr(base_name(path), '.');
    writer->stem_size = (int)(extension ? (size_t)(extension - path) : strlen(path));
    writer->texture_numbers =
        mm_arena_zeroed(&writer->arena, exporter->program->textures.count + 1, sizeof(size_t));
    if (!writer->texture_numbers) {
        return mm_report_no_memory(exporter->report);
    }
    if (!open_file(writer, path) || !open_side_file(writer, 0)) {
        return false;
    }
    mm_output_write(&writer->outputs.items[MTL_FILE], heading, strlen(heading));
    mm_buffer_append_text(&writer->text, heading);
    append_file_name(writer, &writer->text, "mtllib", MTL_FILE);
    return mm_visit_solids(exporter, frame, write_solid, writer) && flush(writer, 1) &&
           mm_output_commit(writer->outputs.items, writer->outputs.count, exporter->report);
}

bool mm_export_obj(mm_exporter *exporter, const mm_frame *frame) {
    obj_writer writer = {.exporter = exporter};
    const bool written = write_files(&writer, frame);
    for (size_t i = 0; i < writer.outputs.count; i++) {
        mm_output_discard(&writer.outputs.items[i]);
    }
    free(writer.outputs.items);
    mm_buffer_free(&writer.text);
    mm_buffer_free(&writer.material);
    mm_names_free(&writer.materials);
    mm_arena_free(&writer.arena);
    return written;
}

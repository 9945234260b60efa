/* Wavefront OBJ: one frame's solids, in world coordinates. */
#include "formats/export/formats.h"
#include "formats/export/mtl.h"
#include "formats/export/still.h"
#include "vm/base/number.h"

#include <inttypes.h>

enum {
    FLUSH_SIZE = 1 << 16
};

/* Typical lengths of the lines, in a file that is large enough for them to matter. */
static const mm_still_cost COST = {.vertex = 64, .triangle = 56};

typedef struct obj_writer {
    mm_exporter *exporter;
    mm_mtl mtl;
    mm_buffer text; /* not yet written */
    uint32_t current_material;
    size_t vertex_count;
    size_t uv_count;
} obj_writer;

/* False if memory has run out, or the work is cancelled. */
static bool flush(obj_writer *writer, size_t least) {
    if (writer->text.failed) {
        return mm_report_no_memory(writer->exporter->report);
    }
    if (writer->text.size < least) {
        return true;
    }
    mm_output_write(&writer->mtl.outputs.items[0], writer->text.bytes, writer->text.size);
    mm_buffer_clear(&writer->text);
    return mm_progress_step(&writer->exporter->options->progress, 0, 0);
}

static bool use_material(obj_writer *writer, const mm_surface *surface, uint32_t pc) {
    uint32_t number = 0;
    if (!mm_mtl_material(&writer->mtl, surface, pc, &number)) {
        return false;
    }
    if (number != writer->current_material) {
        mm_buffer_printf(&writer->text, "usemtl paint%" PRIu32 "\n", number);
        writer->current_material = number;
    }
    return true;
}

static bool write_vertices(obj_writer *writer, const mm_solid *solid, const mm_export_mesh *mesh) {
    const bool has_colors = mm_mesh_has_colors(mesh);
    mm_buffer *out = &writer->text;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const mm_vertex *vertex = &mesh->vertices[i];
        float point[3];
        mm_solid_point(solid, vertex, point);
        mm_buffer_append_char(out, 'v');
        for (int axis = 0; axis < 3; axis++) {
            mm_buffer_append_char(out, ' ');
            mm_buffer_append_text(out, mm_number_exact_float(point[axis]).text);
        }
        for (int channel = 0; has_colors && channel < 3; channel++) {
            mm_obj_append_number(out, vertex->color[channel] / (double)UINT8_MAX);
        }
        const mm_vector normal = mm_affine_normal(&solid->matrix, mm_vector_of(vertex->normal));
        mm_obj_append_line(out, "\nvn",
                           (float[3]){(float)normal.x, (float)normal.y, (float)normal.z}, 3);
        if (!flush(writer, FLUSH_SIZE)) {
            return false;
        }
    }
    writer->vertex_count += mesh->vertex_count;
    return true;
}

static bool write_uvs(obj_writer *writer, const mm_surface *surface, const mm_export_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float uv[2];
        mm_surface_uv(surface, &mesh->vertices[i], uv);
        mm_obj_append_line(&writer->text, "vt", uv, 2);
        if (!flush(writer, FLUSH_SIZE)) {
            return false;
        }
    }
    writer->uv_count += mesh->vertex_count;
    return true;
}

/* Its corners are among the last vertices written, and the last texture coordinates. */
static void write_face(obj_writer *writer, const mm_export_mesh *mesh, const mm_triangle *triangle,
                       bool has_uvs) {
    mm_buffer_append_char(&writer->text, 'f');
    for (int i = 0; i < 3; i++) {
        const size_t back = mesh->vertex_count - 1 - triangle->corners[i];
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

static bool write_faces(obj_writer *writer, const mm_solid *solid, const mm_export_mesh *mesh,
                        size_t part, bool has_uvs) {
    const size_t count = mm_mesh_part_triangle_count(mesh->source, part);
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

static bool write_lines(obj_writer *writer, const mm_export_mesh *mesh, size_t part,
                        mm_primitive primitive) {
    size_t first = 0;
    size_t count = 0;
    const uint32_t *indices = mm_mesh_indices(mesh->source, &count);
    mm_mesh_part_indices(mesh->source, part, &first, &count);
    const size_t first_vertex = writer->vertex_count - mesh->vertex_count + 1;
    const size_t corners = primitive == MM_LINES ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        const char *word = corners == 2 ? "l" : "p";
        mm_buffer_printf(&writer->text, "%s %zu%s", i % corners == 0 ? word : "",
                         first_vertex + indices[first + i], (i + 1) % corners == 0 ? "\n" : "");
        if (!flush(writer, FLUSH_SIZE)) {
            return false;
        }
    }
    return true;
}

static bool shows(const mm_solid *solid, const mm_export_mesh *mesh) {
    for (size_t part = 0; part < solid->appearance.part_count && !mm_solid_is_hidden(solid);
         part++) {
        if (solid->appearance.surfaces[part].primitive != MM_TRIANGLES) {
            return true;
        }
        for (size_t i = 0; i < mm_mesh_part_triangle_count(mesh->source, part); i++) {
            if (mm_solid_triangle(solid, mesh, part, i, &(mm_triangle){0})) {
                return true;
            }
        }
    }
    return false;
}

static bool write_solid(const mm_solid *solid, const mm_export_mesh *mesh, void *user) {
    obj_writer *writer = user;
    if (!shows(solid, mesh)) {
        return true;
    }
    /* A sprite, and a model's unlit material, have warnings of their own. */
    const mm_surface *first = solid->appearance.surfaces;
    if (first->unlit && !first->material->unlit && solid->appearance.mesh.kind != MM_UNIT_SPRITE) {
        mm_exporter_lose(writer->exporter, MM_LOSS_UNLIT, solid->pc);
    }
    bool written = write_vertices(writer, solid, mesh);
    mm_surface mapped = {.material = NULL}; /* the one whose coordinates were written last */
    for (size_t part = 0; written && part < solid->appearance.part_count; part++) {
        const mm_surface surface = solid->appearance.surfaces[part];
        const bool has_uvs = mm_surface_has_uvs(&surface);
        if (has_uvs && (!mapped.material || surface.repeat != mapped.repeat ||
                        surface.projected != mapped.projected)) {
            mapped = surface;
            written = write_uvs(writer, &surface, mesh);
        }
        written = written && use_material(writer, &surface, solid->pc) &&
                  (surface.primitive == MM_TRIANGLES
                       ? write_faces(writer, solid, mesh, part, has_uvs)
                       : write_lines(writer, mesh, part, surface.primitive));
    }
    return written;
}

bool mm_export_obj(mm_exporter *exporter, const mm_frame *frame) {
    obj_writer writer = {.exporter = exporter};
    mm_buffer_append_text(&writer.text, "# Motion Machine\n");
    const bool written = mm_check_still_size(exporter, frame, COST) &&
                         mm_mtl_open(&writer.mtl, exporter, &writer.text) &&
                         mm_visit_solids(exporter, frame, write_solid, &writer) &&
                         flush(&writer, 1) && mm_mtl_commit(&writer.mtl);
    mm_mtl_free(&writer.mtl);
    mm_buffer_free(&writer.text);
    return written;
}

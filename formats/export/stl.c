/* Binary STL: a header, a count, and fifty bytes a triangle. */
#include "formats/export/formats.h"
#include "formats/export/still.h"

enum {
    TRIANGLE_SIZE = 50
};

typedef struct stl_writer {
    mm_exporter *exporter;
    mm_output output; /* closed while the triangles are only counted */
    uint64_t count;
} stl_writer;

static void write_triangle(mm_output *output, const mm_triangle *triangle) {
    const mm_vector normal = triangle->normal;
    const uint8_t attributes[2] = {0};
    mm_write_words(output, (float[3]){(float)normal.x, (float)normal.y, (float)normal.z}, 3);
    mm_write_words(output, triangle->points, 9);
    mm_output_write(output, attributes, sizeof attributes);
}

static bool add_solid(const mm_solid *solid, const mm_export_mesh *mesh, void *user) {
    stl_writer *writer = user;
    for (size_t part = 0; part < solid->appearance.part_count; part++) {
        const size_t count = mm_mesh_part_triangle_count(mesh->source, part);
        if (solid->appearance.surfaces[part].primitive != MM_TRIANGLES) {
            mm_exporter_lose(writer->exporter, MM_LOSS_LINES, solid->pc);
        }
        for (size_t i = 0; i < count; i++) {
            if (!mm_exporter_goes_on(writer->exporter, i)) {
                return false;
            }
            mm_triangle triangle;
            const bool has_area = mm_solid_triangle(solid, mesh, part, i, &triangle);
            writer->count += has_area;
            if (has_area && writer->output.file) {
                write_triangle(&writer->output, &triangle);
            }
        }
    }
    return true;
}

bool mm_export_stl(mm_exporter *exporter, const mm_frame *frame) {
    /* Readers take a file that starts with "solid" for text. */
    static const char header[80] = "Motion Machine";
    const char *path = exporter->options->path;
    stl_writer writer = {.exporter = exporter};
    if (!mm_check_still_size(exporter, frame, (mm_still_cost){.triangle = TRIANGLE_SIZE}) ||
        !mm_visit_solids(exporter, frame, add_solid, &writer)) {
        return false;
    }
    if (writer.count > UINT32_MAX) {
        return mm_report_error(exporter->report, path, "there are more triangles than STL holds");
    }
    if (!mm_exporter_open(exporter, path, &writer.output)) {
        return false;
    }
    mm_output_write(&writer.output, header, sizeof header);
    mm_write_words(&writer.output, &(uint32_t){(uint32_t)writer.count}, 1);
    const bool written = mm_visit_solids(exporter, frame, add_solid, &writer) &&
                         mm_output_commit(&writer.output, 1, exporter->report);
    mm_output_discard(&writer.output);
    return written;
}

#include "formats/export/formats.h"
#include "vm/view/framing.h"
#include "vm/world/control.h"

/* Framing runs a clone, so that the world's own prints and warnings are not spent on it. */
static bool find_orbit(mm_exporter *exporter) {
    mm_world *clone = mm_world_clone(exporter->world, exporter->program);
    if (!clone) {
        return false;
    }
    const mm_framing framing = mm_framing_of_world(clone, exporter->program);
    exporter->orbit = mm_framing_orbit(&framing, MM_EXPORT_ASPECT);
    mm_world_free(clone);
    return true;
}

static bool export_still(mm_exporter *exporter) {
    const mm_export_options *options = exporter->options;
    const mm_frame *frame = mm_world_draw(exporter->world, options->time, exporter->report);
    if (!frame) {
        return false;
    }
    mm_exporter_lose_scenery(exporter, frame);
    if (mm_frame_draw_count(frame) == 0) {
        mm_report_warning(exporter->report, options->path, "nothing is drawn at that time");
    }
    return options->format == MM_EXPORT_OBJ ? mm_export_obj(exporter, frame)
                                            : mm_export_stl(exporter, frame);
}

bool mm_export(mm_world *world, const mm_export_options *options, mm_report *report) {
    mm_exporter exporter = {
        .world = world, .program = mm_world_program(world), .options = options, .report = report};
    const size_t mesh_count = mm_program_mesh_count(exporter.program);
    exporter.shape = mm_shape_new(exporter.program);
    exporter.closed = calloc(mesh_count + 1, sizeof *exporter.closed);
    const bool ready =
        (exporter.shape && exporter.closed && find_orbit(&exporter)) || mm_report_no_memory(report);
    const bool written = ready && (options->format == MM_EXPORT_GLB ? mm_export_glb(&exporter)
                                                                    : export_still(&exporter));
    for (size_t i = 0; exporter.closed && i < mesh_count; i++) {
        mm_closed_mesh_free(&exporter.closed[i]);
    }
    free(exporter.closed);
    mm_shape_free(exporter.shape);
    return written;
}

#include "formats/export/still.h"

/* The solid must be of the draw that the exporter's `shape` has just read. */
static bool visit_solid(mm_exporter *exporter, const mm_solid *solid, mm_solid_visitor *visit,
                        void *user) {
    if (solid->appearance.mesh.kind == MM_UNIT_SPRITE) {
        if (exporter->options->format == MM_EXPORT_STL) {
            mm_exporter_lose(exporter, MM_LOSS_SPRITE, solid->pc);
            return true;
        }
        mm_exporter_lose(exporter, MM_LOSS_SPRITE_TURNS, solid->pc);
    }
    mm_export_mesh mesh;
    mm_closed_mesh closed = {0};
    bool found = mm_exporter_mesh(exporter, solid->appearance.mesh, &mesh);
    if (found && (solid->pose || solid->appearance.moving)) {
        mesh.vertices = solid->pose ? mm_shape_posed_vertices(exporter->shape)
                                    : mm_close_cracks(&closed, mesh.source);
        found = mesh.vertices || mesh.vertex_count == 0;
    }
    const bool visited = found ? visit(solid, &mesh, user) : mm_report_no_memory(exporter->report);
    mm_closed_mesh_free(&closed);
    return visited;
}

bool mm_visit_solids(mm_exporter *exporter, const mm_frame *frame, mm_solid_visitor *visit,
                     void *user) {
    const mm_view view = mm_view_of_frame(frame, &exporter->orbit);
    const size_t count = mm_frame_draw_count(frame);
    mm_solids solids = {0};
    bool ok = true;
    for (size_t draw = 0; ok && draw < count; draw++) {
        ok = mm_solids_read(&solids, exporter, frame, draw, &view);
        for (size_t i = 0; ok && i < solids.list.count; i++) {
            ok = visit_solid(exporter, &solids.list.items[i], visit, user);
        }
        ok = ok && mm_progress_step(&exporter->options->progress, draw + 1, count);
    }
    mm_solids_free(&solids);
    return ok;
}

typedef struct estimate {
    mm_still_cost cost;
    uint64_t bytes;
} estimate;

static bool add_cost(const mm_solid *solid, const mm_export_mesh *mesh, void *user) {
    estimate *sum = user;
    if (!mm_solid_is_hidden(solid)) {
        sum->bytes += sum->cost.vertex * mesh->vertex_count;
        for (size_t part = 0; part < solid->appearance.part_count; part++) {
            sum->bytes += sum->cost.triangle * mm_mesh_part_triangle_count(mesh->source, part);
        }
    }
    return true;
}

bool mm_check_still_size(mm_exporter *exporter, const mm_frame *frame, mm_still_cost cost) {
    estimate sum = {cost, 0};
    return mm_visit_solids(exporter, frame, add_cost, &sum) &&
           mm_exporter_check_bytes(exporter, sum.bytes);
}

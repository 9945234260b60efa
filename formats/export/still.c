#include "formats/export/still.h"

#include "vm/geometry/mesh.h"
#include "vm/geometry/skin.h"

/* For a mesh that is of this frame alone. */
static bool visit_changing(mm_exporter *exporter, const mm_solid *solid, mm_solid_visitor *visit,
                           void *user) {
    const mm_moving_mesh *moving = solid->appearance.moving;
    mm_mesh mesh =
        moving ? moving->mesh : exporter->program->meshes.items[solid->appearance.mesh.number];
    mm_vertex *posed = solid->skinning ? calloc(mesh.vertices.count + 1, sizeof *posed) : NULL;
    if (posed) {
        mm_skin_vertices(&mesh, solid->skinning, posed);
        mesh.vertices.items = posed;
    }
    mm_closed_mesh closed = {0};
    const mm_mesh *whole = posed ? &mesh : moving ? mm_close_cracks(&closed, &mesh) : NULL;
    const bool visited = whole ? visit(solid, whole, user) : mm_report_no_memory(exporter->report);
    mm_closed_mesh_free(&closed);
    free(posed);
    return visited;
}

static bool visit_draw(mm_exporter *exporter, const mm_draw *draw, const mm_view *view,
                       mm_solid_visitor *visit, void *user) {
    if (draw->op == MM_OP_DRAW_SPRITE) {
        if (exporter->options->format == MM_EXPORT_STL) {
            mm_exporter_lose(exporter, MM_LOSS_SPRITE, draw->pc);
            return true;
        }
        mm_exporter_lose(exporter, MM_LOSS_SPRITE_TURNS, draw->pc);
    }
    mm_solid solids[MM_MOST_PIECES];
    const size_t count = mm_solids_of(exporter, draw, view, solids);
    if (count > 0 && (draw->mesh || draw->skinning)) {
        return visit_changing(exporter, &solids[0], visit, user);
    }
    for (size_t i = 0; i < count; i++) {
        const mm_mesh *mesh = mm_exporter_mesh(exporter, solids[i].appearance.mesh);
        if (!mesh) {
            return mm_report_no_memory(exporter->report);
        }
        if (!visit(&solids[i], mesh, user)) {
            return false;
        }
    }
    return count > 0;
}

bool mm_visit_solids(mm_exporter *exporter, const mm_frame *frame, mm_solid_visitor *visit,
                     void *user) {
    const mm_view view = mm_view_of_frame(frame, &exporter->orbit);
    for (size_t i = 0; i < frame->draw_count; i++) {
        const mm_draw draw = mm_frame_draw(frame, i);
        if (!visit_draw(exporter, &draw, &view, visit, user) ||
            !mm_progress_step(&exporter->options->progress, i + 1, frame->draw_count)) {
            return false;
        }
    }
    return true;
}

typedef struct estimate {
    mm_still_cost cost;
    uint64_t bytes;
} estimate;

static bool add_cost(const mm_solid *solid, const mm_mesh *mesh, void *user) {
    estimate *sum = user;
    if (!mm_solid_is_hidden(solid)) {
        sum->bytes += sum->cost.vertex * mesh->vertices.count +
                      sum->cost.triangle * mm_mesh_triangle_count(mesh);
    }
    return true;
}

bool mm_check_still_size(mm_exporter *exporter, const mm_frame *frame, mm_still_cost cost) {
    estimate sum = {cost, 0};
    return mm_visit_solids(exporter, frame, add_cost, &sum) &&
           mm_exporter_check_bytes(exporter, sum.bytes);
}

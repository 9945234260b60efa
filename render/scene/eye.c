#include "render/scene/eye.h"

static const double NARROWEST_VIEW = 5e-6; /* as half heights */
static const double WIDEST_VIEW = 200;
static const double FAR_BACK = 100;

mm_eye mm_eye_of(const mm_render_options *options, int rows) {
    const mm_affine *matrix = &options->view.matrix;
    const double wanted = mm_projection_height(options->view.projection, 1) / 2;
    const bool is_parallel = options->view.projection.height > 0;
    const double half_height =
        is_parallel ? wanted : fmax(NARROWEST_VIEW, fmin(wanted, WIDEST_VIEW));
    return (mm_eye){.view = options->view,
                    .position = mm_affine_origin(matrix),
                    .right = mm_affine_column(matrix, 0),
                    .up = mm_affine_column(matrix, 1),
                    .ahead = mm_vector_scale(mm_affine_column(matrix, 2), -1),
                    .half_width = half_height * options->width / options->height,
                    .half_height = half_height,
                    .is_parallel = is_parallel,
                    .pixel = 2 * half_height / rows};
}

mm_vector mm_eye_seeing(const mm_eye *eye, mm_vector point, const mm_affine *inverse) {
    if (!eye->is_parallel) {
        return mm_affine_origin(inverse);
    }
    const double back = FAR_BACK * eye->half_height;
    return mm_affine_point(inverse, mm_vector_subtract(point, mm_vector_scale(eye->ahead, back)));
}

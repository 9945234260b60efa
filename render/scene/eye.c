#include "render/scene/eye.h"

static const double NARROWEST_VIEW = 5e-6; /* as half heights */
static const double WIDEST_VIEW = 200;

mm_eye mm_eye_of(const mm_render_options *options, int rows) {
    const mm_affine *matrix = &options->view.matrix;
    const double wanted = mm_projection_height(options->view.projection, 1) / 2;
    const double half_height = fmax(NARROWEST_VIEW, fmin(wanted, WIDEST_VIEW));
    return (mm_eye){.view = options->view,
                    .position = mm_affine_origin(matrix),
                    .right = mm_affine_column(matrix, 0),
                    .up = mm_affine_column(matrix, 1),
                    .ahead = mm_vector_scale(mm_affine_column(matrix, 2), -1),
                    .half_width = half_height * options->width / options->height,
                    .half_height = half_height,
                    .pixels_per_unit = rows / (2 * half_height)};
}

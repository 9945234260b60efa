#include "vm/maths/projection.h"

#include "vm/maths/maths.h"

double mm_projection_height(mm_projection projection, double depth) {
    return projection.height + 2 * mm_tan(projection.fov / 2) * depth;
}

mm_vector mm_view_ray_start(const mm_view *view, double aspect, double x, double y) {
    const double height = view->projection.height;
    return mm_affine_point(&view->matrix,
                           (mm_vector){(x - 0.5) * height * aspect, (0.5 - y) * height, 0});
}

mm_vector mm_view_ray(const mm_view *view, double aspect, double x, double y) {
    const double height = mm_projection_height(view->projection, 1) - view->projection.height;
    const mm_vector local = {(x - 0.5) * height * aspect, (0.5 - y) * height, -1};
    mm_vector ray = mm_affine_direction(&view->matrix, local);
    mm_vector_normalise(&ray);
    return ray;
}

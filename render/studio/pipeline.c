#include "render/studio/pipeline.h"

static void make_projection(mm_pipeline *self, mm_projection projection, double aspect) {
    const double depth = fabs(self->eye.z);
    const double n = pow(10, depth > 0 && isfinite(depth) ? floor(log10(depth)) - 1 : -1);
    const double f = 1000 * n;
    const double scale = 2 / mm_projection_height(projection, 1);
    self->near_plane = n;
    self->far_plane = f;
    self->projection[0][0] = scale / aspect;
    self->projection[1][1] = scale;
    if (projection.fov > 0) {
        self->projection[2][2] = (f + n) / (n - f);
        self->projection[2][3] = 2 * f * n / (n - f);
        self->projection[3][2] = -1;
    } else {
        self->projection[2][2] = 2 / (n - f);
        self->projection[2][3] = (f + n) / (n - f);
        self->projection[3][3] = 1;
    }
}

mm_pipeline mm_pipeline_follow(const mm_render_options *picture, const mm_affine *model,
                               mm_vector local) {
    mm_pipeline self = {.local = local, .world = mm_affine_point(model, local)};
    if (!mm_affine_invert(&picture->view.matrix, &self.view)) {
        self.view = mm_affine_identity();
    }
    self.eye = mm_affine_point(&self.view, self.world);
    make_projection(&self, picture->view.projection, (double)picture->width / picture->height);
    for (size_t i = 0; i < 4; i++) {
        const double *row = self.projection[i];
        self.clip[i] = row[0] * self.eye.x + row[1] * self.eye.y + row[2] * self.eye.z + row[3];
    }
    self.is_in_front = self.eye.z < 0;
    if (self.is_in_front) {
        self.device = mm_vector_scale((mm_vector){self.clip[0], self.clip[1], self.clip[2]},
                                      1 / self.clip[3]);
        self.pixel[0] = (self.device.x + 1) / 2 * picture->width;
        self.pixel[1] = (1 - self.device.y) / 2 * picture->height;
    }
    return self;
}

/* A host with a renderer of its own: the oldest, plainest OpenGL, and nothing of ours but the VM.
 * It leaves out shadows, sprites, lines and text. With a second path, it saves its first picture
 * there.
 *
 *   mm asm cat.mm -o cat.mmb && draw cat.mmb [OUT.ppm] */
#include <motionmachine/shape.h>
#include <motionmachine/world.h>

#undef GLFW_INCLUDE_NONE
#define GL_SILENCE_DEPRECATION
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static mm_program *load(const char *path, mm_report *report) {
    static char bytes[64 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return NULL;
    }
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return mm_program_load(bytes, size, path, NULL, report);
}

/* OpenGL's texture N + 1 is the program's texture N, so that MM_NO_INDEX wraps round to 0. */
static void upload_textures(const mm_program *program) {
    int width = 0;
    int height = 0;
    const uint8_t *pixels = NULL;
    for (GLuint i = 0; (pixels = mm_program_texture(program, i, &width, &height)); i++) {
        glBindTexture(GL_TEXTURE_2D, i + 1);
        glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels);
    }
}

/* It leaves the view matrix current, so that what follows is in the world's space. */
static void set_scene(const mm_frame *frame, double aspect) {
    float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, -6, 1};
    double fov = 1;
    mm_frame_camera(frame, NULL, matrix, &fov);
    const double half = fov > 0 ? 0.1 * tan(fov / 2) : mm_frame_camera_height(frame) / 2;
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    (fov > 0 ? glFrustum : glOrtho)(-half * aspect, half * aspect, -half, half, 0.1, 1000);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixf(matrix);

    float color[4] = {1, 1, 1, 1};
    matrix[8] = matrix[9] = matrix[10] = 1; /* from above and to one side, if it has no light */
    mm_frame_light(frame, 0, matrix, color);
    glLightfv(GL_LIGHT0, GL_POSITION, (float[4]){matrix[8], matrix[9], matrix[10], 0});
    glLightfv(GL_LIGHT0, GL_DIFFUSE, (float[4]){color[0] / 2, color[1] / 2, color[2] / 2, 1});
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (float[4]){0.55F, 0.55F, 0.55F, 1});

    float horizon[3] = {0.13F, 0.15F, 0.19F};
    mm_frame_sky(frame, NULL, horizon);
    glClearColor(horizon[0], horizon[1], horizon[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void set_surface(const mm_surface *surface) {
    glBindTexture(GL_TEXTURE_2D, surface->texture + 1);
    (surface->unlit ? glDisable : glEnable)(GL_LIGHTING);
    (surface->projected ? glEnable : glDisable)(GL_TEXTURE_GEN_S);
    (surface->projected ? glEnable : glDisable)(GL_TEXTURE_GEN_T);
    glTexGenfv(GL_S, GL_EYE_PLANE, surface->projection[0]);
    glTexGenfv(GL_T, GL_EYE_PLANE, surface->projection[1]);
    const float repeat = surface->projected ? 1 : surface->repeat;
    glMatrixMode(GL_TEXTURE);
    glLoadIdentity();
    glScalef(repeat, -repeat, 1); /* the top row came first */
    glMatrixMode(GL_MODELVIEW);
}

/* `rows` are the top three of a matrix. */
static void multiply_by(const float rows[12]) {
    float columns[16] = {[15] = 1};
    for (int i = 0; i < 12; i++) {
        columns[i % 4 * 4 + i / 4] = rows[i];
    }
    glMultMatrixf(columns);
}

static void draw_part(mm_shape *shape, const mm_part *part, const float rows[12]) {
    const mm_mesh *mesh = mm_shape_mesh(shape, part->mesh, MM_DETAIL_FULL);
    if (!mesh || part->mesh.kind == MM_UNIT_SPRITE) {
        return;
    }
    const mm_vertex *posed = mm_shape_posed_vertices(shape);
    const mm_vertex *vertices = posed ? posed : mm_mesh_vertices(mesh);
    const float *color = part->surface.color;
    set_surface(&part->surface);
    glPushMatrix();
    multiply_by(rows);
    multiply_by((const float *)part->matrix);
    glBegin(GL_TRIANGLES);
    uint32_t corners[3];
    for (size_t i = 0; mm_mesh_part_triangle(mesh, part->number, i / 3, corners); i++) {
        const mm_vertex *vertex = &vertices[corners[i % 3]];
        const uint8_t *own = vertex->color;
        glColor4d(color[0] * (own[0] / 255.0), color[1] * (own[1] / 255.0),
                  color[2] * (own[2] / 255.0), color[3] * (own[3] / 255.0));
        glNormal3fv(vertex->normal);
        glTexCoord2fv(vertex->uv);
        glVertex3fv(vertex->position);
    }
    glEnd();
    glPopMatrix();
}

static void draw_shapes(const mm_frame *frame, mm_shape *shape) {
    for (size_t i = 0; i < mm_frame_run_count(frame); i++) {
        const mm_draw_run *run = mm_frame_run(frame, i);
        for (size_t draw = 0; mm_shape_read(shape, run, draw); draw++) {
            for (size_t part = 0; part < mm_shape_part_count(shape); part++) {
                draw_part(shape, mm_shape_part(shape, part), mm_run_matrices(run) + 12 * draw);
            }
        }
    }
}

static bool save(const char *path, int width, int height) {
    FILE *file = fopen(path, "wb");
    uint8_t *row = malloc(3 * (size_t)width + 3);
    bool ok = file && row && fprintf(file, "P6 %d %d 255\n", width, height) > 0;
    for (int y = height - 1; ok && y >= 0; y--) {
        glReadPixels(0, y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
        ok = fwrite(row, 3, (size_t)width, file) == (size_t)width;
    }
    free(row);
    ok = file && fclose(file) == 0 && ok;
    if (!ok) {
        perror(path);
    }
    return ok;
}

static bool play(GLFWwindow *window, mm_world *world, mm_shape *shape, const char *out,
                 mm_report *report) {
    const GLenum on[] = {GL_DEPTH_TEST, GL_LIGHT0,     GL_COLOR_MATERIAL,
                         GL_NORMALIZE,  GL_TEXTURE_2D, GL_BLEND};
    for (size_t i = 0; i < sizeof on / sizeof *on; i++) {
        glEnable(on[i]);
    }
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
    glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
    for (; !glfwWindowShouldClose(window); glfwPollEvents()) {
        const mm_frame *frame = mm_world_draw(world, out ? 0 : glfwGetTime(), report);
        if (!frame) {
            return false;
        }
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        set_scene(frame, (double)width / fmax(height, 1));
        draw_shapes(frame, shape);
        if (out) {
            return save(out, width, height);
        }
        glfwSwapBuffers(window);
    }
    return true;
}

int main(int argc, char **argv) {
    GLFWwindow *window =
        argc > 1 && glfwInit() ? glfwCreateWindow(640, 360, "draw", NULL, NULL) : NULL;
    if (!window) {
        fputs(argc > 1 ? "draw: cannot open a window\n" : "usage: draw FILE.mmb [OUT.ppm]\n",
              stderr);
        return 2;
    }
    glfwMakeContextCurrent(window);
    mm_report *report = mm_report_new();
    mm_program *program = report ? load(argv[1], report) : NULL;
    mm_world *world = program ? mm_world_new(program, 0, NULL) : NULL;
    mm_shape *shape = world ? mm_shape_new(program) : NULL;
    if (shape) {
        upload_textures(program);
    }
    const bool ok = shape && play(window, world, shape, argv[2], report);
    fputs(report ? mm_report_text(report) : "", stderr);
    mm_shape_free(shape);
    mm_world_free(world);
    mm_program_free(program);
    mm_report_free(report);
    glfwTerminate();
    return !ok;
}

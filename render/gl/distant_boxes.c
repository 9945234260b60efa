/* Plain boxes of a few pixels, as box.vert draws them. */
#include "render/gl/passes.h"
#include "render/scene/sieve.h"
#include "vm/base/mask.h"

enum {
    CORNERS = 7,
    /* llvmpipe sets triangles aside until it is flushed. This many boxes' still fit the cache. */
    BOXES_PER_FLUSH = 512
};

static const mm_vertex VERTICES[CORNERS] = {
    {.position = {0.5F, 0.5F, 0.5F}},
    {.position = {-0.5F, 0.5F, 0.5F}},
    {.position = {0.5F, -0.5F, 0.5F}},
    {.position = {0.5F, 0.5F, -0.5F}},
    {.position = {0.5F, -0.5F, -0.5F}, .normal = {1, 0, 0}},
    {.position = {-0.5F, 0.5F, -0.5F}, .normal = {0, 1, 0}},
    {.position = {-0.5F, -0.5F, 0.5F}, .normal = {0, 0, 1}},
};
static const uint32_t TRIANGLES[MM_BOX_TRIANGLES][3] = {{0, 2, 4}, {3, 0, 4}, {0, 3, 5},
                                                        {1, 0, 5}, {0, 1, 6}, {2, 0, 6}};

mm_gl_indices mm_bind_box_front(const mm_picture *picture) {
    const mm_gl_arrays front = {VERTICES, CORNERS, (const uint32_t *)TRIANGLES,
                                .index_count = sizeof TRIANGLES / sizeof(uint32_t)};
    mm_gl_bind_arrays(picture->gl, &picture->renderer->meshes.box_front, &front);
    return (mm_gl_indices){0, front.index_count, MM_BOX_TRIANGLES};
}

/* ---- For llvmpipe: only the triangles that show, and with no instancing, which is slow there */

/* A corner, with its own copy of its box's instance. */
typedef struct loose_vertex {
    unsigned char instance[MM_PLAIN_INSTANCE];
    float position[3];
    float normal[3];
} loose_vertex;

typedef struct loose_boxes {
    loose_vertex vertices[BOXES_PER_FLUSH * CORNERS];
    uint32_t indices[BOXES_PER_FLUSH * MM_BOX_TRIANGLES * 3];
    uint32_t vertex_count;
    size_t index_count;
} loose_boxes;

static void add_box(loose_boxes *to, const unsigned char *instance, unsigned triangles) {
    unsigned corners = 0;
    MM_EACH_LANE (i, triangles) {
        corners |= 1U << TRIANGLES[i][0] | 1U << TRIANGLES[i][1] | 1U << TRIANGLES[i][2];
    }
    uint32_t numbers[CORNERS] = {0};
    MM_EACH_LANE (corner, corners) {
        loose_vertex *vertex = &to->vertices[to->vertex_count];
        numbers[corner] = to->vertex_count++;
        memcpy(vertex->instance, instance, sizeof vertex->instance);
        memcpy(vertex->position, VERTICES[corner].position, sizeof vertex->position);
        memcpy(vertex->normal, VERTICES[corner].normal, sizeof vertex->normal);
    }
    MM_EACH_LANE (i, triangles) {
        for (size_t k = 0; k < 3; k++) {
            to->indices[to->index_count++] = numbers[TRIANGLES[i][k]];
        }
    }
}

static void bind_loose_boxes(const mm_gl *gl, mm_gl_buffers *buffers) {
    const size_t size = sizeof(loose_vertex);
    mm_gl_bind_buffers(gl, buffers);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof((loose_boxes *)0)->vertices, NULL, GL_STREAM_DRAW);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof((loose_boxes *)0)->indices, NULL,
                   GL_STREAM_DRAW);
    mm_gl_point_at(gl, 0, 3, GL_FLOAT, size, offsetof(loose_vertex, position));
    mm_gl_point_at(gl, 1, 3, GL_FLOAT, size, offsetof(loose_vertex, normal));
    for (GLuint i = 0; mm_instance_attributes[i].offset < offsetof(mm_instance, paint.repeat);
         i++) {
        const mm_instance_attribute *attribute = &mm_instance_attributes[i];
        mm_gl_point_at(gl, MM_VERTEX_ATTRIBUTES + i, attribute->count, attribute->type, size,
                       attribute->offset);
    }
}

/* False if the host cancels. */
static bool send(const mm_picture *picture, const loose_boxes *boxes, size_t box_count) {
    const mm_gl *gl = picture->gl;
    mm_renderer *renderer = picture->renderer;
    const size_t triangles = boxes->index_count / 3;
    gl->BufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(boxes->vertex_count * sizeof(loose_vertex)),
                      boxes->vertices);
    gl->BufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0,
                      (GLsizeiptr)(boxes->index_count * sizeof(uint32_t)), boxes->indices);
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)boxes->index_count, GL_UNSIGNED_INT, NULL, 1);
    gl->Flush();
    renderer->statistics.draw_calls++;
    renderer->statistics.triangles += triangles;
    return mm_slices_spend(gl, &renderer->slices, (double)triangles, box_count);
}

bool mm_draw_sieved_boxes(const mm_picture *picture, const mm_instance_batch *batch) {
    loose_boxes *boxes = malloc(sizeof *boxes);
    if (!boxes) {
        return mm_report_no_memory(picture->report);
    }
    const mm_sieve sieve = mm_sieve_of(picture->scene);
    const float handedness = batch->variant & MM_VARIANT_MIRRORED ? -1 : 1;
    bind_loose_boxes(picture->gl, &picture->renderer->meshes.loose_boxes);
    bool ok = true;
    for (const mm_instance_block *block = batch->first; block; block = block->next) {
        for (size_t at = 0; ok && at < block->size;) {
            size_t count = 0;
            boxes->vertex_count = 0;
            boxes->index_count = 0;
            for (; count < BOXES_PER_FLUSH && at < block->size; count++, at += batch->stride) {
                const unsigned char *instance = block->bytes + at;
                add_box(boxes, instance, mm_sieve_box(&sieve, (const void *)instance, handedness));
            }
            ok = send(picture, boxes, count);
        }
    }
    free(boxes);
    return ok;
}

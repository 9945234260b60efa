/* Batches of instances, to OpenGL's buffer and then to draw calls. */
#include "render/gl/passes.h"

static const double PIXEL_WORK = 0.25; /* shading a pixel, beside setting up a triangle */

/* A slice may end after any multiple of this many indices. That is whole lines and triangles, and a
 * strip's next triangle then faces the same way as its first. */
enum {
    INDEX_STEP = 6
};

enum {
    FEWEST_TO_SIEVE = 2000
};

const mm_instance_attribute mm_instance_attributes[MM_INSTANCE_ATTRIBUTES] = {
    {4, GL_FLOAT, offsetof(mm_instance, matrix.row[0])},
    {4, GL_FLOAT, offsetof(mm_instance, matrix.row[1])},
    {4, GL_FLOAT, offsetof(mm_instance, matrix.row[2])},
    {4, GL_UNSIGNED_SHORT, offsetof(mm_instance, paint.color)},
    {4, GL_UNSIGNED_BYTE, offsetof(mm_instance, paint.metallic)},
    {2, GL_FLOAT, offsetof(mm_instance, paint.repeat)}, /* and the pose, if it has one */
    {4, GL_FLOAT, offsetof(mm_instance, projection[0])},
    {4, GL_FLOAT, offsetof(mm_instance, projection[1])},
};

static void upload_batches(const mm_gl *gl, const mm_batch_list *batches) {
    for (size_t i = 0; i < batches->count; i++) {
        size_t offset = batches->items[i].offset;
        for (const mm_instance_block *block = batches->items[i].first; block && offset != SIZE_MAX;
             block = block->next) {
            gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)block->size,
                              block->bytes);
            offset += block->size;
        }
    }
}

void mm_upload_instances(const mm_picture *picture) {
    const mm_gl *gl = picture->gl;
    mm_renderer *renderer = picture->renderer;
    const mm_scene *scene = picture->scene;
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
    /* New storage would cost a software renderer a page fault for every 64 instances. */
    if (scene->instance_bytes > renderer->instance_capacity) {
        renderer->instance_capacity = scene->instance_bytes + scene->instance_bytes / 4;
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)renderer->instance_capacity, NULL,
                       GL_STREAM_DRAW);
    }
    upload_batches(gl, &scene->draw_list.solids);
    upload_batches(gl, &scene->draw_list.see_through.batches);
    for (size_t i = 0; i < MM_MOST_SHADOW_MAPS; i++) {
        upload_batches(gl, &scene->casters[i]);
    }
    if (scene->draw_list.poses.count > 0) {
        gl->ActiveTexture(GL_TEXTURE0 + MM_UNIT_OF_POSES);
        mm_gl_upload_texels(gl, &renderer->pose_texture, &scene->draw_list.poses);
    }
    const mm_triangle_order *order = &scene->draw_list.see_through.triangles;
    if (order->indices.count > 0) {
        gl->BindVertexArray(renderer->empty_array);
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->sorted_index_buffer);
        gl->BufferData(GL_ELEMENT_ARRAY_BUFFER,
                       (GLsizeiptr)(order->indices.count * sizeof(uint32_t)), order->indices.items,
                       GL_STREAM_DRAW);
    }
}

void mm_point_at_instances(const mm_gl *gl, GLuint attribute, GLint count, GLenum type,
                           size_t stride, size_t offset) {
    mm_gl_point_at(gl, attribute, count, type, stride, offset);
    gl->VertexAttribDivisor(attribute, 1);
}

static void point_at_batch(const mm_picture *picture, const mm_instance_batch *batch,
                           size_t first) {
    picture->gl->BindBuffer(GL_ARRAY_BUFFER, picture->renderer->instance_buffer);
    for (GLuint i = 0;
         i < MM_INSTANCE_ATTRIBUTES && mm_instance_attributes[i].offset < batch->stride; i++) {
        const mm_instance_attribute *attribute = &mm_instance_attributes[i];
        const bool is_cut = attribute->offset + sizeof(float) == batch->stride;
        mm_point_at_instances(picture->gl, MM_VERTEX_ATTRIBUTES + i, is_cut ? 1 : attribute->count,
                              attribute->type, batch->stride,
                              batch->offset + first * batch->stride + attribute->offset);
    }
}

/* Whole instances where they fit in a slice, and otherwise a stretch of one instance's indices. */
static bool draw_in_slices(const mm_picture *picture, const mm_instance_batch *batch, GLenum mode,
                           size_t first_index, size_t index_count) {
    mm_slices *slices = &picture->renderer->slices;
    const double pixels = (double)picture->scene->width * picture->scene->height;
    const double work =
        (double)index_count / 3 + PIXEL_WORK * pixels * batch->coverage / (double)batch->count;
    const size_t steps = (index_count + INDEX_STEP - 1) / INDEX_STEP;
    const size_t overlap = mode == GL_TRIANGLE_STRIP ? 2 : 0;
    for (size_t done = 0, step = 0; done < batch->count && steps > 0;) {
        const bool whole = step == 0 && work <= slices->size;
        const size_t instances = whole ? mm_slices_fit(slices, batch->count - done, work) : 1;
        const size_t taken =
            whole ? steps : mm_slices_fit(slices, steps - step, work / (double)steps);
        const size_t left = index_count - INDEX_STEP * step;
        const size_t wanted = INDEX_STEP * taken + overlap;
        point_at_batch(picture, batch, done);
        picture->gl->DrawElementsInstanced(
            mode, (GLsizei)(wanted < left ? wanted : left), GL_UNSIGNED_INT,
            mm_gl_offset((first_index + INDEX_STEP * step) * sizeof(uint32_t)), (GLsizei)instances);
        picture->renderer->statistics.draw_calls++;
        step = (step + taken) % steps;
        const size_t finished = step == 0 ? instances : 0;
        done += finished;
        if (!mm_slices_spend(picture->gl, slices,
                             work * (double)(instances * taken) / (double)steps, finished)) {
            return false;
        }
    }
    return true;
}

/* Seen from above, a terrain's slopes that face the light can shade nothing that those which face
 * away do not, so a shadow map takes only the latter. */
static void set_culling(const mm_gl *gl, const mm_instance_batch *batch, mm_pass pass) {
    const bool backs_only = pass == MM_PASS_CASTERS && batch->info->sides == MM_SIDES_TERRAIN;
    mm_gl_switch(gl, GL_CULL_FACE, !(batch->variant & (MM_VARIANT_TWO_SIDED | MM_VARIANT_DISTANT)));
    gl->FrontFace(batch->variant & MM_VARIANT_MIRRORED ? GL_CW : GL_CCW);
    gl->CullFace(backs_only ? GL_FRONT : GL_BACK);
}

static mm_detail detail_of(const mm_instance_batch *batch) {
    return (mm_detail)(batch->variant & MM_VARIANT_DETAIL);
}

static bool draw_outline(const mm_picture *picture, const mm_instance_batch *batch, mm_pass pass) {
    mm_gl_indices indices;
    if (!mm_gl_bind_outline(picture->gl, &picture->renderer->meshes, batch->info, detail_of(batch),
                            pass == MM_PASS_NORMALS, &indices)) {
        return mm_report_no_memory(picture->report);
    }
    return draw_in_slices(picture, batch, GL_LINES, indices.first, indices.count);
}

static bool draw_surface(const mm_picture *picture, const mm_instance_batch *batch, mm_pass pass) {
    static const GLenum MODES[] = {
        [MM_TRIANGLES] = GL_TRIANGLES, [MM_LINES] = GL_LINES, [MM_POINTS] = GL_POINTS};
    const mm_gl *gl = picture->gl;
    mm_renderer *renderer = picture->renderer;
    const mm_batch_key_info *info = batch->info;
    set_culling(gl, batch, pass);
    mm_gl_indices indices;
    if (batch->variant & MM_VARIANT_DISTANT) {
        if (renderer->is_llvmpipe && pass == MM_PASS_SOLIDS && batch->count >= FEWEST_TO_SIEVE) {
            return mm_draw_sieved_boxes(picture, batch);
        }
        indices = mm_bind_box_front(picture);
    } else if (!mm_gl_bind_mesh(gl, &renderer->meshes, info, detail_of(batch), &indices)) {
        return mm_report_no_memory(picture->report);
    }
    if (batch->sorted_indices != MM_NO_INDEX) {
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->sorted_index_buffer);
        indices.first = batch->sorted_indices;
    }
    renderer->statistics.triangles += batch->count * indices.triangles;
    return draw_in_slices(picture, batch,
                          info->is_terrain ? GL_TRIANGLE_STRIP : MODES[info->primitive],
                          indices.first, indices.count);
}

bool mm_draw_batches(const mm_picture *picture, const mm_batch_list *batches, mm_pass pass) {
    const bool is_outline = pass == MM_PASS_WIRES || pass == MM_PASS_NORMALS;
    /* Pushed back a little, a surface neither shades itself nor hides its own wireframe. */
    mm_gl_switch(picture->gl, GL_POLYGON_OFFSET_FILL,
                 pass == MM_PASS_CASTERS ||
                     (pass == MM_PASS_SOLIDS && picture->options->wireframe));
    picture->gl->PolygonOffset(1, pass == MM_PASS_CASTERS ? 4 : 2);
    bool ok = true;
    for (size_t i = 0; ok && i < batches->count; i++) {
        const mm_instance_batch *batch = &batches->items[i];
        if (!(batch->variant & MM_VARIANT_UNSEEN)) {
            ok = mm_use_material(picture, batch, pass) &&
                 (is_outline ? draw_outline : draw_surface)(picture, batch, pass);
        }
    }
    picture->gl->Disable(GL_CULL_FACE);
    picture->gl->Disable(GL_POLYGON_OFFSET_FILL);
    return ok;
}

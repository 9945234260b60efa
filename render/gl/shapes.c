/* The passes that draw the draw list's items, as instances. */
#include "render/gl/passes.h"
#include "vm/geometry/mesh.h"

static const float WIRE_COLOR[4] = {0.02F, 0.02F, 0.03F, 0.6F};
static const float NORMAL_COLOR[4] = {0.2F, 0.85F, 1, 1};
static const double PIXEL_WORK = 0.25; /* shading a pixel, beside setting up a triangle */

typedef enum pass {
    CASTERS,
    SOLIDS,
    SEE_THROUGH,
    WIRES,
    NORMALS
} pass;

/* As shape.vert takes it. */
typedef struct instance {
    mm_affine matrix;
    mm_instance_material material;
} instance;

void *mm_stage_instances(const mm_picture *picture, size_t size) {
    mm_renderer *renderer = picture->renderer;
    return mm_array_reserve(&renderer->staging, size) ? renderer->staging.items : NULL;
}

void mm_send_instances(const mm_picture *picture, size_t size) {
    const mm_renderer *renderer = picture->renderer;
    picture->gl->BindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
    picture->gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, renderer->staging.items,
                            GL_STREAM_DRAW);
}

void mm_point_at_instances(const mm_gl *gl, GLuint attribute, GLint floats, size_t stride,
                           size_t offset) {
    gl->EnableVertexAttribArray(attribute);
    gl->VertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                            mm_gl_offset(offset));
    gl->VertexAttribDivisor(attribute, 1);
}

static bool upload_instances(const mm_picture *picture) {
    const mm_draw_list *draw_list = &picture->renderer->draw_list;
    const mm_batches *batches = &picture->renderer->batches;
    instance *instances = mm_stage_instances(picture, batches->order.count * sizeof(instance));
    if (!instances) {
        return mm_report_no_memory(picture->report);
    }
    for (size_t i = 0; i < batches->order.count; i++) {
        const mm_item *item = &draw_list->items.items[batches->order.items[i]];
        instances[i] = (instance){item->matrix, draw_list->materials.items[item->material]};
    }
    mm_send_instances(picture, batches->order.count * sizeof(instance));
    return true;
}

static unsigned texture_features(const mm_batch_key *key) {
    if (key->texture == MM_NO_INDEX) {
        return 0;
    }
    return MM_FEATURE_TEXTURED | (key->traits & MM_TRAIT_PROJECTED ? MM_FEATURE_PROJECTED : 0U);
}

static unsigned shading_features(const mm_picture *picture, const mm_batch_key *key, pass which) {
    if (which == CASTERS) {
        return MM_FEATURE_FLAT | MM_FEATURE_CUT_OUT | texture_features(key);
    }
    unsigned features = picture->features;
    if (key->mesh.kind == MM_UNIT_SPRITE) {
        features = (features & MM_FEATURE_FOGGY) | MM_FEATURE_SPRITE;
    }
    if (key->traits & MM_TRAIT_SEE_THROUGH) {
        features |= which == SOLIDS ? MM_FEATURE_CUT_OUT : MM_FEATURE_BLENDED;
    }
    return features | texture_features(key) |
           (key->traits & MM_TRAIT_SHINY ? MM_FEATURE_SHINY : 0U);
}

static bool use_tint(const mm_picture *picture, pass which) {
    const mm_shader_program *program = mm_picture_use(
        picture, MM_SHADER_TINTED_SHAPE, which == NORMALS ? MM_FEATURE_WHISKERS : MM_FEATURE_FLAT);
    if (program) {
        picture->gl->Uniform4fv(program->tint, 1, which == NORMALS ? NORMAL_COLOR : WIRE_COLOR);
    }
    return program != NULL;
}

static bool use_key(const mm_picture *picture, const mm_batch_key *key, pass which) {
    const bool plain_caster = which == CASTERS && !(key->traits & MM_TRAIT_SEE_THROUGH);
    if (plain_caster || which == WIRES || which == NORMALS) {
        return use_tint(picture, which);
    }
    return mm_picture_use(picture, MM_SHADER_SHAPE, shading_features(picture, key, which)) &&
           (key->texture == MM_NO_INDEX || mm_picture_bind_texture(picture, key->texture));
}

static void draw_indices(const mm_picture *picture, GLenum mode, size_t first, size_t count,
                         size_t instances) {
    picture->gl->DrawElementsInstanced(mode, (GLsizei)count, GL_UNSIGNED_INT,
                                       mm_gl_offset(first * sizeof(uint32_t)), (GLsizei)instances);
    picture->renderer->statistics.draw_calls++;
}

static void point_at_instance(const mm_picture *picture, size_t first) {
    picture->gl->BindBuffer(GL_ARRAY_BUFFER, picture->renderer->instance_buffer);
    for (GLuint i = 0; i < sizeof(instance) / sizeof(float[4]); i++) {
        mm_point_at_instances(picture->gl, MM_VERTEX_ATTRIBUTES + i, 4, sizeof(instance),
                              first * sizeof(instance) + i * sizeof(float[4]));
    }
}

/* Whole instances where they fit in a slice, and otherwise a stretch of one instance's indices. */
static bool draw_in_slices(const mm_picture *picture, const mm_item_batch *batch, GLenum mode,
                           const mm_mesh_part *part) {
    enum {
        STEP = 6
    }; /* whole lines and triangles, and a strip's next triangle faces the same way */
    mm_slices *slices = &picture->renderer->slices;
    const double pixels = (double)picture->options->width * picture->options->height;
    const double work =
        part->index_count / 3.0 + PIXEL_WORK * pixels * batch->coverage / batch->count;
    const size_t steps = (part->index_count + STEP - 1) / STEP;
    const size_t overlap = mode == GL_TRIANGLE_STRIP ? 2 : 0;
    for (size_t done = 0, step = 0; done < batch->count && steps > 0;) {
        const bool whole = step == 0 && work <= slices->size;
        const size_t instances = whole ? mm_slices_fit(slices, batch->count - done, work) : 1;
        const size_t taken =
            whole ? steps : mm_slices_fit(slices, steps - step, work / (double)steps);
        const size_t left = part->index_count - STEP * step;
        const size_t wanted = STEP * taken + overlap;
        point_at_instance(picture, batch->first + done);
        draw_indices(picture, mode, part->first_index + STEP * step, wanted < left ? wanted : left,
                     instances);
        step = (step + taken) % steps;
        done += step == 0 ? instances : 0;
        if (!mm_slices_spend(picture->gl, slices,
                             work * (double)(instances * taken) / (double)steps, done,
                             batch->count)) {
            return false;
        }
    }
    return true;
}

static bool draw_batch(const mm_picture *picture, const mm_item_batch *batch, pass which) {
    const mm_gl *gl = picture->gl;
    mm_renderer *renderer = picture->renderer;
    const mm_batch_key *key =
        &renderer->draw_list.batch_keys.list.items[batch->style.batch_key].key;
    const bool outline = which == WIRES || which == NORMALS;
    const mm_mesh *mesh = (outline ? mm_gl_bind_outline : mm_gl_bind_mesh)(
        gl, &renderer->assets, key->mesh, (mm_detail)batch->style.detail);
    if (!mesh) {
        return mm_report_no_memory(picture->report);
    }
    if (!use_key(picture, key, which)) {
        return false;
    }
    if (outline) {
        return draw_in_slices(picture, batch, GL_LINES,
                              &mesh->parts.items[2 * key->part + (which == NORMALS)]);
    }
    const mm_mesh_part *part = &mesh->parts.items[key->part];
    gl->FrontFace(batch->style.mirrored ? GL_CW : GL_CCW);
    mm_gl_switch(gl, GL_CULL_FACE, !batch->style.two_sided);
    renderer->statistics.triangles += batch->count * mm_part_triangle_count(mesh, part);
    return draw_in_slices(picture, batch,
                          mesh->terrain.cells > 0 ? GL_TRIANGLE_STRIP : GL_TRIANGLES, part);
}

/* `batched` is the result of making the renderer's batches. */
static bool draw_pass(const mm_picture *picture, bool batched, pass which) {
    const mm_batches *batches = &picture->renderer->batches;
    if (!batched) {
        return mm_report_no_memory(picture->report);
    }
    bool ok = batches->list.count == 0 || upload_instances(picture);
    for (size_t i = 0; ok && i < batches->list.count; i++) {
        ok = draw_batch(picture, &batches->list.items[i], which);
    }
    picture->gl->Disable(GL_CULL_FACE);
    return ok;
}

bool mm_draw_casters(const mm_picture *picture, const mm_shadows *shadows, unsigned cascade) {
    mm_renderer *r = picture->renderer;
    picture->gl->Enable(GL_POLYGON_OFFSET_FILL);
    picture->gl->PolygonOffset(1, 4);
    const bool ok =
        draw_pass(picture, mm_batch_casters(&r->batches, &r->draw_list, shadows, cascade), CASTERS);
    picture->gl->Disable(GL_POLYGON_OFFSET_FILL);
    return ok;
}

bool mm_draw_solids(const mm_picture *picture) {
    mm_renderer *r = picture->renderer;
    mm_gl_switch(picture->gl, GL_POLYGON_OFFSET_FILL, picture->options->wireframe);
    picture->gl->PolygonOffset(1, 2);
    const bool ok =
        draw_pass(picture, mm_batch_seen(&r->batches, &r->draw_list, MM_TRAIT_SOLID), SOLIDS);
    picture->gl->Disable(GL_POLYGON_OFFSET_FILL);
    return ok;
}

bool mm_draw_see_through(const mm_picture *picture) {
    mm_renderer *r = picture->renderer;
    return !(r->draw_list.traits & MM_TRAIT_SEE_THROUGH) ||
           draw_pass(picture, mm_batch_see_through(&r->batches, &r->draw_list, &picture->eye),
                     SEE_THROUGH);
}

bool mm_draw_structure(const mm_picture *picture) {
    mm_renderer *r = picture->renderer;
    const mm_render_options *options = picture->options;
    if (!options->wireframe && !options->normals) {
        return true;
    }
    const bool batched =
        mm_batch_seen(&r->batches, &r->draw_list, MM_TRAIT_SOLID | MM_TRAIT_SEE_THROUGH);
    const bool ok = !options->wireframe || draw_pass(picture, batched, WIRES);
    return ok && (!options->normals || draw_pass(picture, batched, NORMALS));
}

bool mm_needs_sky(const mm_picture *picture) {
    const mm_sky *sky = picture->frame->sky;
    if (!sky || picture->options->clear_background) {
        return false;
    }
    bool varies = sky->texture != MM_NO_INDEX || picture->frame->fog;
    for (int i = 0; i < 3; i++) {
        varies = varies || sky->zenith[i] != sky->horizon[i];
    }
    return varies;
}

bool mm_draw_sky(const mm_picture *picture) {
    const mm_sky *sky = picture->frame->sky;
    if (!mm_needs_sky(picture)) {
        return true;
    }
    const bool textured = sky->texture != MM_NO_INDEX;
    const mm_mesh *dome =
        mm_gl_bind_mesh(picture->gl, &picture->renderer->assets, (mm_mesh_key){MM_UNIT_SPHERE, 0},
                        textured ? MM_DETAIL_FULL : MM_DETAIL_LEAST);
    if (!dome) {
        return mm_report_no_memory(picture->report);
    }
    const unsigned features =
        (picture->features & MM_FEATURE_FOGGY) | (textured ? MM_FEATURE_TEXTURED : 0U);
    if (!mm_picture_use(picture, MM_SHADER_SKY, features) ||
        (textured && !mm_picture_bind_texture(picture, sky->texture))) {
        return false;
    }
    picture->gl->DepthFunc(GL_LEQUAL);
    draw_indices(picture, GL_TRIANGLES, 0, dome->indices.count, 1);
    picture->gl->DepthFunc(GL_LESS);
    return true;
}

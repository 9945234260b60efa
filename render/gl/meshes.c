#include "render/gl/meshes.h"

#include "render/gl/shaders.h"
#include "render/gl/textures.h"
#include "render/scene/outline.h"

bool mm_gl_meshes_open(mm_gl_meshes *meshes, const mm_program *program, mm_geometry *geometry) {
    const size_t count = program ? program->meshes.count : 0;
    meshes->models = calloc(count + 1, sizeof *meshes->models);
    meshes->model_count = meshes->models ? count : 0;
    meshes->geometry = geometry;
    return meshes->models != NULL;
}

static void delete_buffers(const mm_gl *gl, const mm_gl_buffers *buffers) {
    if (buffers->vertex_array) {
        gl->DeleteVertexArrays(1, &buffers->vertex_array);
        gl->DeleteBuffers(1, &buffers->vertices);
        gl->DeleteBuffers(1, &buffers->indices);
    }
}

static void delete_meshes(const mm_gl *gl, mm_gl_mesh *meshes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t posed = 0; posed < 2; posed++) {
            delete_buffers(gl, &meshes[i].surface[posed]);
            delete_buffers(gl, &meshes[i].lines[posed]);
        }
        if (meshes[i].morphs) {
            gl->DeleteTextures(1, &meshes[i].morphs);
        }
        mm_mesh_free(&meshes[i].outline);
        meshes[i] = (mm_gl_mesh){0};
    }
}

void mm_gl_meshes_close(const mm_gl *gl, mm_gl_meshes *meshes) {
    for (size_t kind = 0; kind < MM_COUNT_OF(meshes->units); kind++) {
        delete_meshes(gl, meshes->units[kind], MM_DETAIL_COUNT);
    }
    delete_meshes(gl, meshes->coins, MM_KEPT_COINS);
    delete_meshes(gl, meshes->models, meshes->model_count);
    delete_buffers(gl, &meshes->box_front);
    delete_meshes(gl, meshes->moving.items, meshes->moving.count);
    free(meshes->moving.items);
    free(meshes->models);
    *meshes = (mm_gl_meshes){.uploads = meshes->uploads};
}

bool mm_gl_meshes_start_frame(const mm_gl *gl, mm_gl_meshes *meshes, size_t moving_count) {
    delete_meshes(gl, meshes->moving.items, meshes->moving.count);
    meshes->moving.count = 0;
    bool ok = true;
    while (ok && meshes->moving.count < moving_count) {
        ok = mm_array_push(&meshes->moving, (mm_gl_mesh){0});
    }
    return ok;
}

/* OpenGL 3.3 and WebGL2 have no common way to restart a strip. So each row of a terrain ends with
 * its last vertex again, and is joined to the next by triangles of no area. */
static void join_strips(const mm_gl *gl, const mm_mesh *mesh) {
    for (size_t i = 1; i < mesh->indices.count; i++) {
        if (mesh->indices.items[i] == MM_NO_INDEX) {
            gl->BufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)(i * sizeof(uint32_t)),
                              sizeof(uint32_t), &mesh->indices.items[i - 1]);
        }
    }
}

static void point_at(const mm_gl *gl, GLuint attribute, GLint count, GLenum type, size_t stride,
                     size_t offset) {
    gl->EnableVertexAttribArray(attribute);
    gl->VertexAttribPointer(attribute, count, type, type != GL_FLOAT, (GLsizei)stride,
                            mm_gl_offset(offset));
}

/* As many copies as fill `size`, since an outline has each vertex twice. */
static void upload_rig_vertices(const mm_gl *gl, const mm_rig *rig, size_t offset, size_t size) {
    const size_t stride = sizeof(mm_rig_vertex);
    for (size_t done = 0; done < size; done += rig->vertices.count * stride) {
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)(offset + done),
                          (GLsizeiptr)(rig->vertices.count * stride), rig->vertices.items);
    }
    point_at(gl, 0, 3, GL_FLOAT, stride, offset + offsetof(mm_rig_vertex, position));
    point_at(gl, 1, 3, GL_FLOAT, stride, offset + offsetof(mm_rig_vertex, normal));
    point_at(gl, 6, 4, GL_UNSIGNED_SHORT, stride, offset + offsetof(mm_rig_vertex, bindings));
    point_at(gl, 7, 4, GL_FLOAT, stride, offset + offsetof(mm_rig_vertex, weights));
}

/* One buffer holds the vertices, then any second coordinates, then the tangents or, if a rig is
 * given, its vertices. A posed model's normal map does without tangents. */
static void upload_vertices(const mm_gl *gl, const mm_mesh *mesh, const mm_rig *rig) {
    const size_t plain = mesh->vertices.count * sizeof(mm_vertex);
    const size_t uvs = mesh->second_uvs.count * sizeof(mm_uv);
    const size_t rest = rig ? mesh->vertices.count * sizeof(mm_rig_vertex)
                            : mesh->tangents.count * sizeof(mm_tangent);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(plain + uvs + rest), NULL, GL_STATIC_DRAW);
    gl->BufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)plain, mesh->vertices.items);
    point_at(gl, 0, 3, GL_FLOAT, sizeof(mm_vertex), offsetof(mm_vertex, position));
    point_at(gl, 1, 3, GL_FLOAT, sizeof(mm_vertex), offsetof(mm_vertex, normal));
    point_at(gl, 2, 2, GL_FLOAT, sizeof(mm_vertex), offsetof(mm_vertex, uv));
    point_at(gl, 3, 4, GL_UNSIGNED_BYTE, sizeof(mm_vertex), offsetof(mm_vertex, color));
    if (uvs > 0) {
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)plain, (GLsizeiptr)uvs,
                          mesh->second_uvs.items);
        point_at(gl, 4, 2, GL_FLOAT, sizeof(mm_uv), plain);
    }
    if (rig) {
        upload_rig_vertices(gl, rig, plain + uvs, rest);
    } else if (rest > 0) {
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)(plain + uvs), (GLsizeiptr)rest,
                          mesh->tangents.items);
        point_at(gl, 5, 4, GL_FLOAT, sizeof(mm_tangent), plain + uvs);
    }
}

static void upload_mesh(const mm_gl *gl, mm_gl_buffers *to, const mm_mesh *mesh,
                        const mm_rig *rig) {
    gl->GenVertexArrays(1, &to->vertex_array);
    gl->GenBuffers(1, &to->vertices);
    gl->GenBuffers(1, &to->indices);
    gl->BindVertexArray(to->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, to->vertices);
    upload_vertices(gl, mesh, rig);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, to->indices);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->indices.count * sizeof(uint32_t)),
                   mesh->indices.items, GL_STATIC_DRAW);
    if (mesh->terrain.cells > 0) {
        join_strips(gl, mesh);
    }
}

/* The last draw may have put sorted indices in the place of its own. */
static void bind(const mm_gl *gl, const mm_gl_buffers *buffers) {
    gl->BindVertexArray(buffers->vertex_array);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices);
}

/* Coins of different sides may share a place, and then turn each other out. */
static mm_gl_mesh *place_of(const mm_gl *gl, mm_gl_meshes *meshes, const mm_batch_key_info *info,
                            mm_detail detail) {
    if (info->moving != MM_NO_INDEX) {
        return &meshes->moving.items[info->moving];
    }
    const mm_mesh_key key = info->key.mesh;
    mm_gl_mesh *place = key.kind == MM_PROGRAM_MESH ? &meshes->models[key.number]
                        : key.kind == MM_UNIT_COIN  ? &meshes->coins[key.number % MM_KEPT_COINS]
                                                    : &meshes->units[key.kind][detail];
    if (place->number != key.number) {
        delete_meshes(gl, place, 1);
        place->number = key.number;
    }
    return place;
}

static const mm_mesh *mesh_of(const mm_gl_meshes *meshes, const mm_batch_key_info *info,
                              mm_detail detail) {
    return info->model ? info->model : mm_geometry_mesh(meshes->geometry, info->key.mesh, detail);
}

static const mm_rig *rig_of(const mm_batch_key_info *info) {
    return info->key.traits & MM_TRAIT_POSED ? info->model->rig : NULL;
}

static bool bind_morphs(const mm_gl *gl, mm_gl_mesh *kept, const mm_rig *rig) {
    if (!rig || rig->morphs.count == 0) {
        return true;
    }
    gl->ActiveTexture(GL_TEXTURE0 + MM_UNIT_OF_MORPHS);
    if (kept->morphs) {
        gl->BindTexture(GL_TEXTURE_2D, kept->morphs);
        return true;
    }
    mm_texels texels = {0};
    const bool made = mm_texels_of_morphs(&texels, rig);
    if (made) {
        mm_gl_upload_texels(gl, &kept->morphs, &texels);
    }
    free(texels.items);
    return made;
}

const mm_mesh *mm_gl_bind_mesh(const mm_gl *gl, mm_gl_meshes *meshes, const mm_batch_key_info *info,
                               mm_detail detail) {
    const mm_mesh *mesh = mesh_of(meshes, info, detail);
    const mm_rig *rig = rig_of(info);
    mm_gl_mesh *kept = place_of(gl, meshes, info, detail);
    mm_gl_buffers *buffers = &kept->surface[rig != NULL];
    if (!mesh || !bind_morphs(gl, kept, rig)) {
        return NULL;
    }
    if (!buffers->vertex_array) {
        upload_mesh(gl, buffers, mesh, rig);
        meshes->uploads += info->model && info->moving == MM_NO_INDEX;
    }
    bind(gl, buffers);
    return mesh;
}

const mm_mesh *mm_gl_bind_outline(const mm_gl *gl, mm_gl_meshes *meshes,
                                  const mm_batch_key_info *info, mm_detail detail) {
    const mm_rig *rig = rig_of(info);
    mm_gl_mesh *kept = place_of(gl, meshes, info, detail);
    mm_gl_buffers *buffers = &kept->lines[rig != NULL];
    if (!buffers->vertex_array) {
        const mm_mesh *mesh = mesh_of(meshes, info, detail);
        mm_mesh outline;
        if (!mesh || !mm_outline_build(mesh, &outline)) {
            return NULL;
        }
        upload_mesh(gl, buffers, &outline, rig);
        free(outline.vertices.items);
        free(outline.indices.items);
        free(kept->outline.parts.items);
        kept->outline.parts = outline.parts;
    }
    bind(gl, buffers);
    return bind_morphs(gl, kept, rig) ? &kept->outline : NULL;
}

const mm_mesh *mm_gl_bind_box_front(const mm_gl *gl, mm_gl_meshes *meshes) {
    static const mm_vertex VERTICES[] = {
        {.position = {0.5F, 0.5F, 0.5F}},
        {.position = {-0.5F, 0.5F, 0.5F}},
        {.position = {0.5F, -0.5F, 0.5F}},
        {.position = {0.5F, 0.5F, -0.5F}},
        {.position = {0.5F, -0.5F, -0.5F}, .normal = {1, 0, 0}},
        {.position = {-0.5F, 0.5F, -0.5F}, .normal = {0, 1, 0}},
        {.position = {-0.5F, -0.5F, 0.5F}, .normal = {0, 0, 1}},
    };
    static const uint32_t INDICES[] = {0, 2, 4, 3, 0, 4, 0, 3, 5, 1, 0, 5, 0, 1, 6, 2, 0, 6};
    static const mm_mesh_part PART = {.index_count = MM_COUNT_OF(INDICES)};
    static const mm_mesh FRONT = {.vertices = {(mm_vertex *)VERTICES, MM_COUNT_OF(VERTICES), 0},
                                  .indices = {(uint32_t *)INDICES, MM_COUNT_OF(INDICES), 0},
                                  .parts = {(mm_mesh_part *)&PART, 1, 0}};
    if (!meshes->box_front.vertex_array) {
        upload_mesh(gl, &meshes->box_front, &FRONT, NULL);
    }
    bind(gl, &meshes->box_front);
    return &FRONT;
}

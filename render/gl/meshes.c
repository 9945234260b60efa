#include "render/gl/meshes.h"

#include "render/gl/shaders.h"
#include "render/gl/textures.h"
#include "render/scene/outline.h"

bool mm_gl_meshes_open(mm_gl_meshes *meshes, const mm_program *program, mm_shape *shape) {
    const size_t count = program ? mm_program_mesh_count(program) : 0;
    meshes->models = calloc(count + 1, sizeof *meshes->models);
    meshes->model_count = meshes->models ? count : 0;
    meshes->shape = shape;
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
        free(meshes[i].line_starts);
        meshes[i] = (mm_gl_mesh){0};
    }
}

void mm_gl_meshes_close(const mm_gl *gl, mm_gl_meshes *meshes) {
    for (size_t kind = 0; kind < MM_COUNT_OF(meshes->units); kind++) {
        delete_meshes(gl, meshes->units[kind], MM_DETAIL_FULL + 1);
    }
    delete_meshes(gl, meshes->coins, MM_KEPT_COINS);
    delete_meshes(gl, meshes->models, meshes->model_count);
    delete_buffers(gl, &meshes->box_front);
    delete_buffers(gl, &meshes->loose_boxes);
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
static void join_strips(const mm_gl *gl, const mm_gl_arrays *from) {
    for (size_t i = 1; i < from->index_count; i++) {
        if (from->indices[i] == MM_NO_INDEX) {
            gl->BufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)(i * sizeof(uint32_t)),
                              sizeof(uint32_t), &from->indices[i - 1]);
        }
    }
}

/* As many copies as fill `size`, since an outline has each vertex twice. */
static void upload_rig_vertices(const mm_gl *gl, const mm_mesh *mesh, size_t offset, size_t size) {
    const size_t stride = sizeof(mm_rig_vertex);
    const size_t once = mm_mesh_vertex_count(mesh) * stride;
    for (size_t done = 0; done < size; done += once) {
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)(offset + done), (GLsizeiptr)once,
                          mm_mesh_rig_vertices(mesh));
    }
    mm_gl_point_at(gl, 0, 3, GL_FLOAT, stride, offset + offsetof(mm_rig_vertex, position));
    mm_gl_point_at(gl, 1, 3, GL_FLOAT, stride, offset + offsetof(mm_rig_vertex, normal));
    mm_gl_point_at(gl, 6, 4, GL_UNSIGNED_SHORT, stride, offset + offsetof(mm_rig_vertex, bindings));
    mm_gl_point_at(gl, 7, 4, GL_FLOAT, stride, offset + offsetof(mm_rig_vertex, weights));
}

/* One buffer holds the vertices, then any second coordinates, then the tangents or the rig
 * vertices. A posed model's normal map does without tangents. */
static void upload_vertices(const mm_gl *gl, const mm_gl_arrays *from) {
    const size_t plain = from->vertex_count * sizeof(mm_vertex);
    const size_t uvs = from->second_uvs ? from->vertex_count * sizeof(float[2]) : 0;
    const size_t rest = from->posed      ? from->vertex_count * sizeof(mm_rig_vertex)
                        : from->tangents ? from->vertex_count * sizeof(float[4])
                                         : 0;
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(plain + uvs + rest), NULL, GL_STATIC_DRAW);
    gl->BufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)plain, from->vertices);
    mm_gl_point_at(gl, 0, 3, GL_FLOAT, sizeof(mm_vertex), offsetof(mm_vertex, position));
    mm_gl_point_at(gl, 1, 3, GL_FLOAT, sizeof(mm_vertex), offsetof(mm_vertex, normal));
    mm_gl_point_at(gl, 2, 2, GL_FLOAT, sizeof(mm_vertex), offsetof(mm_vertex, uv));
    mm_gl_point_at(gl, 3, 4, GL_UNSIGNED_BYTE, sizeof(mm_vertex), offsetof(mm_vertex, color));
    if (uvs > 0) {
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)plain, (GLsizeiptr)uvs, from->second_uvs);
        mm_gl_point_at(gl, 4, 2, GL_FLOAT, sizeof(float[2]), plain);
    }
    if (from->posed) {
        upload_rig_vertices(gl, from->posed, plain + uvs, rest);
    } else if (rest > 0) {
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)(plain + uvs), (GLsizeiptr)rest,
                          from->tangents);
        mm_gl_point_at(gl, 5, 4, GL_FLOAT, sizeof(float[4]), plain + uvs);
    }
}

void mm_gl_bind_buffers(const mm_gl *gl, mm_gl_buffers *buffers) {
    if (!buffers->vertex_array) {
        gl->GenVertexArrays(1, &buffers->vertex_array);
        gl->GenBuffers(1, &buffers->vertices);
        gl->GenBuffers(1, &buffers->indices);
    }
    gl->BindVertexArray(buffers->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffers->vertices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER,
                   buffers->indices); /* a draw may have put others there */
}

bool mm_gl_bind_arrays(const mm_gl *gl, mm_gl_buffers *buffers, const mm_gl_arrays *from) {
    const bool is_new = !buffers->vertex_array;
    mm_gl_bind_buffers(gl, buffers);
    if (is_new) {
        upload_vertices(gl, from);
        gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(from->index_count * sizeof(uint32_t)),
                       from->indices, GL_STATIC_DRAW);
    }
    return is_new;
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
    return info->model ? info->model : mm_shape_mesh(meshes->shape, info->key.mesh, detail);
}

static const mm_mesh *posed_model(const mm_batch_key_info *info) {
    return info->key.traits & MM_TRAIT_POSED ? info->model : NULL;
}

static bool bind_morphs(const mm_gl *gl, mm_gl_mesh *kept, const mm_mesh *posed) {
    if (!posed || mm_mesh_morph_count(posed) == 0) {
        return true;
    }
    gl->ActiveTexture(GL_TEXTURE0 + MM_UNIT_OF_MORPHS);
    if (kept->morphs) {
        gl->BindTexture(GL_TEXTURE_2D, kept->morphs);
        return true;
    }
    mm_texels texels = {0};
    const bool made = mm_texels_of_morphs(&texels, posed);
    if (made) {
        mm_gl_upload_texels(gl, &kept->morphs, &texels);
    }
    free(texels.items);
    return made;
}

bool mm_gl_bind_mesh(const mm_gl *gl, mm_gl_meshes *meshes, const mm_batch_key_info *info,
                     mm_detail detail, mm_gl_indices *indices) {
    const mm_mesh *mesh = mesh_of(meshes, info, detail);
    const mm_mesh *posed = posed_model(info);
    mm_gl_mesh *kept = place_of(gl, meshes, info, detail);
    mm_gl_buffers *buffers = &kept->surface[posed != NULL];
    if (!mesh || !bind_morphs(gl, kept, posed)) {
        return false;
    }
    mm_gl_arrays from = {.vertices = mm_mesh_vertices(mesh),
                         .vertex_count = mm_mesh_vertex_count(mesh),
                         .second_uvs = mm_mesh_second_uvs(mesh),
                         .tangents = mm_mesh_tangents(mesh),
                         .posed = posed};
    from.indices = mm_mesh_indices(mesh, &from.index_count);
    if (mm_gl_bind_arrays(gl, buffers, &from)) {
        if (info->is_terrain) {
            join_strips(gl, &from);
        }
        meshes->uploads += info->key.mesh.kind == MM_PROGRAM_MESH;
    }
    indices->triangles = mm_mesh_part_triangle_count(mesh, info->key.part);
    return mm_mesh_part_indices(mesh, info->key.part, &indices->first, &indices->count);
}

static bool upload_outline(const mm_gl *gl, mm_gl_mesh *kept, const mm_mesh *mesh,
                           const mm_mesh *posed) {
    mm_outline outline = {0};
    const bool built = mm_outline_build(mesh, &outline);
    if (built) {
        mm_gl_bind_arrays(gl, &kept->lines[posed != NULL],
                          &(mm_gl_arrays){outline.vertices.items, outline.vertices.count,
                                          outline.indices.items, outline.indices.count,
                                          .posed = posed});
    }
    free(outline.vertices.items);
    free(outline.indices.items);
    free(built ? kept->line_starts : outline.starts.items);
    kept->line_starts = built ? outline.starts.items : kept->line_starts;
    return built;
}

bool mm_gl_bind_outline(const mm_gl *gl, mm_gl_meshes *meshes, const mm_batch_key_info *info,
                        mm_detail detail, bool whiskers, mm_gl_indices *indices) {
    const mm_mesh *mesh = mesh_of(meshes, info, detail);
    const mm_mesh *posed = posed_model(info);
    mm_gl_mesh *kept = place_of(gl, meshes, info, detail);
    mm_gl_buffers *buffers = &kept->lines[posed != NULL];
    if (!mesh || (!buffers->vertex_array && !upload_outline(gl, kept, mesh, posed))) {
        return false;
    }
    mm_gl_bind_buffers(gl, buffers);
    const size_t count = 6 * mm_mesh_part_triangle_count(mesh, info->key.part);
    *indices =
        (mm_gl_indices){kept->line_starts[info->key.part] + (whiskers ? count : 0), count, 0};
    return bind_morphs(gl, kept, posed);
}

#include "render/gl/assets.h"

#include "render/scene/outline.h"

bool mm_gl_assets_open(mm_gl_assets *assets, const mm_program *program) {
    const size_t mesh_count = program ? program->meshes.count : 0;
    const size_t texture_count = program ? program->textures.count : 0;
    mm_geometry *geometry = mm_geometry_new(program);
    mm_gl_mesh *meshes = calloc(mesh_count + 1, sizeof *meshes);
    GLuint *textures = calloc(texture_count + 1, sizeof *textures);
    if (!geometry || !meshes || !textures) {
        mm_geometry_free(geometry);
        free(meshes);
        free(textures);
        return false;
    }
    assets->program = program;
    assets->geometry = geometry;
    assets->meshes = meshes;
    assets->mesh_count = mesh_count;
    assets->textures = textures;
    assets->texture_count = texture_count;
    return true;
}

static void delete_buffers(const mm_gl *gl, const mm_gl_buffers *buffers) {
    if (buffers->vertex_array) {
        gl->DeleteVertexArrays(1, &buffers->vertex_array);
        gl->DeleteBuffers(2, buffers->buffers);
    }
}

static void delete_meshes(const mm_gl *gl, mm_gl_mesh *meshes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        delete_buffers(gl, &meshes[i].triangles);
        delete_buffers(gl, &meshes[i].lines);
        mm_mesh_free(&meshes[i].outline);
        meshes[i] = (mm_gl_mesh){0};
    }
}

void mm_gl_assets_close(const mm_gl *gl, mm_gl_assets *assets) {
    for (size_t kind = 0; kind < MM_COUNT_OF(assets->units); kind++) {
        delete_meshes(gl, assets->units[kind], MM_DETAIL_COUNT);
    }
    delete_meshes(gl, assets->coins, MM_KEPT_COINS);
    delete_meshes(gl, assets->meshes, assets->mesh_count);
    for (size_t i = 0; i < assets->texture_count; i++) {
        gl->DeleteTextures(1, &assets->textures[i]);
    }
    mm_geometry_free(assets->geometry);
    free(assets->meshes);
    free(assets->textures);
    *assets = (mm_gl_assets){.mesh_uploads = assets->mesh_uploads,
                             .texture_uploads = assets->texture_uploads};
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

static void upload_mesh(const mm_gl *gl, mm_gl_buffers *to, const mm_mesh *mesh) {
    static const struct {
        GLint size;
        GLenum type;
        size_t offset;
    } ATTRIBUTES[MM_VERTEX_ATTRIBUTES] = {
        {3, GL_FLOAT, offsetof(mm_vertex, position)},
        {3, GL_FLOAT, offsetof(mm_vertex, normal)},
        {2, GL_FLOAT, offsetof(mm_vertex, uv)},
        {4, GL_UNSIGNED_BYTE, offsetof(mm_vertex, color)},
    };
    gl->GenVertexArrays(1, &to->vertex_array);
    gl->GenBuffers(2, to->buffers);
    gl->BindVertexArray(to->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, to->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertices.count * sizeof(mm_vertex)),
                   mesh->vertices.items, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, to->buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->indices.count * sizeof(uint32_t)),
                   mesh->indices.items, GL_STATIC_DRAW);
    if (mesh->terrain.cells > 0) {
        join_strips(gl, mesh);
    }
    for (GLuint i = 0; i < MM_VERTEX_ATTRIBUTES; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, ATTRIBUTES[i].size, ATTRIBUTES[i].type,
                                ATTRIBUTES[i].type != GL_FLOAT, sizeof(mm_vertex),
                                mm_gl_offset(ATTRIBUTES[i].offset));
    }
}

/* Coins of different sides may share a place, and then turn each other out. */
static mm_gl_mesh *place_of(const mm_gl *gl, mm_gl_assets *assets, mm_mesh_key key,
                            mm_detail detail) {
    mm_gl_mesh *place = key.kind == MM_PROGRAM_MESH ? &assets->meshes[key.number]
                        : key.kind == MM_UNIT_COIN  ? &assets->coins[key.number % MM_KEPT_COINS]
                                                    : &assets->units[key.kind][detail];
    if (place->number != key.number) {
        delete_meshes(gl, place, 1);
        place->number = key.number;
    }
    return place;
}

const mm_mesh *mm_gl_bind_mesh(const mm_gl *gl, mm_gl_assets *assets, mm_mesh_key key,
                               mm_detail detail) {
    const mm_mesh *mesh = mm_geometry_mesh(assets->geometry, key, detail);
    mm_gl_mesh *kept = place_of(gl, assets, key, detail);
    if (mesh && !kept->triangles.vertex_array) {
        upload_mesh(gl, &kept->triangles, mesh);
        assets->mesh_uploads += key.kind == MM_PROGRAM_MESH;
    }
    gl->BindVertexArray(kept->triangles.vertex_array);
    return mesh;
}

const mm_mesh *mm_gl_bind_outline(const mm_gl *gl, mm_gl_assets *assets, mm_mesh_key key,
                                  mm_detail detail) {
    mm_gl_mesh *kept = place_of(gl, assets, key, detail);
    if (!kept->lines.vertex_array) {
        const mm_mesh *mesh = mm_geometry_mesh(assets->geometry, key, detail);
        mm_mesh outline;
        if (!mesh || !mm_outline_build(mesh, &outline)) {
            return NULL;
        }
        upload_mesh(gl, &kept->lines, &outline);
        free(outline.vertices.items);
        free(outline.indices.items);
        kept->outline = (mm_mesh){.parts = outline.parts};
    }
    gl->BindVertexArray(kept->lines.vertex_array);
    return &kept->outline;
}

/* Filtering straight alpha would let the colour of clear texels bleed into their neighbours. */
static uint8_t *premultiplied(const mm_texture *texture) {
    const size_t size = (size_t)4 * texture->width * texture->height;
    uint8_t *pixels = malloc(size);
    for (size_t i = 0; pixels && i < size; i += 4) {
        const uint8_t *from = texture->pixels + i;
        for (size_t c = 0; c < 3; c++) {
            pixels[i + c] = (uint8_t)((from[c] * from[3] + UINT8_MAX / 2) / UINT8_MAX);
        }
        pixels[i + 3] = from[3];
    }
    return pixels;
}

static bool upload_texture(const mm_gl *gl, GLuint *name, const mm_texture *texture,
                           mm_report *report) {
    GLint most = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (texture->width > (uint32_t)most || texture->height > (uint32_t)most) {
        return mm_report_error(report, NULL,
                               "the texture '%s' is %ux%u, and this OpenGL takes %d a side at most",
                               texture->name, texture->width, texture->height, most);
    }
    uint8_t *pixels = premultiplied(texture);
    if (!pixels) {
        return mm_report_no_memory(report);
    }
    gl->GenTextures(1, name);
    gl->BindTexture(GL_TEXTURE_2D, *name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)texture->width, (GLsizei)texture->height, 0,
                   GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    free(pixels);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return true;
}

bool mm_gl_bind_texture(const mm_gl *gl, mm_gl_assets *assets, uint32_t texture,
                        mm_report *report) {
    GLuint *name = &assets->textures[texture];
    if (!*name) {
        if (!upload_texture(gl, name, &assets->program->textures.items[texture], report)) {
            return false;
        }
        assets->texture_uploads++;
    }
    gl->BindTexture(GL_TEXTURE_2D, *name);
    return true;
}

/* Looks as glTF's meshes, materials and textures. Whatever is the same is shared. */
#include "formats/export/gltf_parts.h"
#include "vm/geometry/culling.h"
#include "vm/geometry/mesh.h"
#include "vm/maths/maths.h"

#include <math.h>
#include <string.h>

typedef enum shared_kind {
    POSITIONS,
    NORMALS,
    COLORS,
    UVS,
    INDICES,
    CULLING,
    TEXTURE,
    MATERIAL,
    MESH
} shared_kind;

/* What decides a shared object. It has no padding, and so can be compared as bytes. */
typedef struct shared_key {
    uint32_t kind;
    uint32_t numbers[3];
    float values[9];
} shared_key;

/* A part of a look. */
typedef struct primitive {
    uint32_t part;
    uint32_t material;
    uint32_t uvs; /* or MM_NO_INDEX */
} primitive;

typedef struct mesh_writer {
    mm_gltf *gltf;
    const mm_exporter *exporter;
    mm_names shared; /* from keys to indices in the document, or for SIDES to 0 or 1 */
    MM_ARRAY(primitive) primitives;
    mm_buffer mesh_key;
    const mm_appearance *appearance; /* the one being added, with its mesh */
    const mm_mesh *mesh;
} mesh_writer;

float mm_linear_from_srgb(double value) {
    return (float)(value <= 0.04045 ? value / 12.92 : mm_pow((value + 0.055) / 1.055, 2.4));
}

static uint32_t recall(const mesh_writer *to, const shared_key *key) {
    return mm_names_find(&to->shared, key, sizeof *key);
}

static uint32_t remember(mesh_writer *to, const void *key, size_t size, uint32_t index) {
    const void *kept = mm_arena_copy(&to->gltf->arena, key, size);
    to->gltf->failed |= !kept || !mm_names_put(&to->shared, kept, size, index);
    return index;
}

static shared_key key_in_mesh(const mesh_writer *to, shared_kind kind, uint32_t part) {
    return (shared_key){.kind = kind,
                        .numbers = {to->appearance->mesh.kind, to->appearance->mesh.number, part}};
}

/* ---- Materials ---- */

static uint32_t texture_for(mesh_writer *to, uint32_t texture) {
    const shared_key key = {.kind = TEXTURE, .numbers = {texture}};
    const uint32_t known = recall(to, &key);
    if (known != MM_NO_INDEX) {
        return known;
    }
    mm_gltf *gltf = to->gltf;
    const mm_program *program = to->exporter->program;
    mm_buffer png = {0};
    const void *kept = mm_encode_texture(program, texture, &png)
                           ? mm_arena_copy(&gltf->arena, png.bytes, png.size)
                           : NULL;
    gltf->failed |= !kept;
    mm_gltf_append(gltf, (mm_gltf_span){kept, png.size, false});
    mm_buffer_free(&png);

    cJSON *image = cJSON_CreateObject();
    const bool is_own = texture < program->textures.count;
    mm_gltf_put_text(gltf, image, "name", is_own ? program->textures.items[texture].name : "disc");
    mm_gltf_put_text(gltf, image, "mimeType", "image/png");
    mm_gltf_put_whole(gltf, image, "bufferView", mm_gltf_end_view(gltf, MM_GLTF_NO_TARGET));
    cJSON *object = cJSON_CreateObject();
    mm_gltf_put_whole(gltf, object, "source", mm_gltf_add(gltf, MM_GLTF_IMAGES, image));
    return remember(to, &key, sizeof key, mm_gltf_add(gltf, MM_GLTF_TEXTURES, object));
}

static void put_texture(mesh_writer *to, cJSON *parent, const char *key, uint32_t texture) {
    if (texture != MM_NO_INDEX) {
        cJSON *info = mm_gltf_put(to->gltf, parent, key, cJSON_CreateObject());
        mm_gltf_put_whole(to->gltf, info, "index", texture_for(to, texture));
    }
}

static void put_glow(mesh_writer *to, cJSON *material, const mm_surface *surface,
                     const float color[3]) {
    const float share = fminf(surface->glow, 1);
    const float emitted[3] = {color[0] * share, color[1] * share, color[2] * share};
    if (emitted[0] + emitted[1] + emitted[2] == 0) {
        return;
    }
    mm_gltf_put_floats(to->gltf, material, "emissiveFactor", emitted, 3);
    put_texture(to, material, "emissiveTexture", surface->texture);
    if (surface->glow > 1) {
        cJSON *strength = mm_gltf_extend(to->gltf, material, MM_GLTF_EMISSIVE_STRENGTH);
        mm_gltf_put_float(to->gltf, strength, "emissiveStrength", surface->glow);
    }
}

static bool is_open(mesh_writer *to, uint32_t part, bool see_through) {
    shared_key key = key_in_mesh(to, CULLING, part);
    key.values[0] = see_through;
    const uint32_t known = recall(to, &key);
    if (known != MM_NO_INDEX) {
        return known;
    }
    const mm_culling culling =
        mm_culling_of(to->appearance->mesh.kind, to->mesh, part, see_through);
    return remember(to, &key, sizeof key, culling.is_open);
}

static uint32_t material_for(mesh_writer *to, uint32_t part, const mm_surface *surface) {
    const bool is_unlit = to->appearance->mesh.kind == MM_UNIT_SPRITE;
    const bool is_two_sided = is_unlit || is_open(to, part, surface->see_through);
    const float *srgb = surface->color;
    const shared_key key = {
        MATERIAL,
        {surface->texture, surface->see_through, 2U * is_unlit + is_two_sided},
        {srgb[0], srgb[1], srgb[2], srgb[3], surface->metallic, surface->roughness, surface->glow}};
    const uint32_t known = recall(to, &key);
    if (known != MM_NO_INDEX) {
        return known;
    }
    mm_gltf *gltf = to->gltf;
    const float color[4] = {mm_linear_from_srgb(srgb[0]), mm_linear_from_srgb(srgb[1]),
                            mm_linear_from_srgb(srgb[2]), srgb[3]};
    cJSON *material = cJSON_CreateObject();
    cJSON *base = mm_gltf_put(gltf, material, "pbrMetallicRoughness", cJSON_CreateObject());
    mm_gltf_put_floats(gltf, base, "baseColorFactor", color, 4);
    put_texture(to, base, "baseColorTexture", surface->texture);
    mm_gltf_put_float(gltf, base, "metallicFactor", surface->metallic);
    mm_gltf_put_float(gltf, base, "roughnessFactor", surface->roughness);
    mm_gltf_put(gltf, material, "doubleSided", cJSON_CreateBool(is_two_sided));
    if (surface->see_through) {
        mm_gltf_put_text(gltf, material, "alphaMode", "BLEND");
    }
    if (is_unlit) {
        mm_gltf_extend(gltf, material, MM_GLTF_UNLIT);
    } else {
        put_glow(to, material, surface, color);
    }
    return remember(to, &key, sizeof key, mm_gltf_add(gltf, MM_GLTF_MATERIALS, material));
}

/* ---- Vertices and indices ---- */

static void read_attribute(const mesh_writer *to, shared_kind kind, const mm_surface *surface,
                           const mm_vertex *vertex, float *out) {
    if (kind == POSITIONS) {
        memcpy(out, vertex->position, sizeof vertex->position);
    } else if (kind == NORMALS) {
        mm_vector normal = mm_vertex_normal(vertex);
        const bool is_sound = mm_vector_normalise(&normal); /* a loaded .mmb's need not be */
        for (int axis = 0; axis < 3; axis++) {
            out[axis] = (float)(is_sound ? mm_vector_part(normal, axis) : axis == 1);
        }
    } else if (kind == COLORS) {
        for (int i = 0; i < 4; i++) {
            const double value = vertex->color[i] / (double)UINT8_MAX;
            out[i] = i < 3 ? mm_linear_from_srgb(value) : (float)value;
        }
    } else {
        mm_appearance_uv(to->appearance, surface, vertex, out);
        out[1] = 1 - out[1]; /* glTF counts from the top */
    }
}

/* `surface` is needed only for texture coordinates. */
static uint32_t attribute_for(mesh_writer *to, shared_kind kind, const mm_surface *surface) {
    static const size_t widths[] = {[POSITIONS] = 3, [NORMALS] = 3, [COLORS] = 4, [UVS] = 2};
    shared_key key = key_in_mesh(to, kind, kind == UVS && surface->projected);
    if (kind == UVS && surface->projected) {
        memcpy(key.values, to->appearance->paint.projection,
               sizeof to->appearance->paint.projection);
    } else if (kind == UVS) {
        key.values[0] = surface->repeat;
    }
    const uint32_t known = recall(to, &key);
    const size_t count = to->mesh->vertices.count;
    const size_t width = widths[kind];
    float *values = known == MM_NO_INDEX ? mm_gltf_keep(to->gltf, count, 4 * width) : NULL;
    if (!values) {
        return known;
    }
    float low[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float high[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        read_attribute(to, kind, surface, &to->mesh->vertices.items[i], &values[i * width]);
        for (size_t j = 0; j < width; j++) {
            low[j] = fminf(low[j], values[i * width + j]);
            high[j] = fmaxf(high[j], values[i * width + j]);
        }
    }
    mm_gltf_append(to->gltf, (mm_gltf_span){values, 4 * count * width, true});
    const uint32_t accessor = mm_gltf_add_accessor(
        to->gltf, (mm_gltf_accessor){0, count, width, kind == POSITIONS ? low : NULL, high});
    mm_gltf_end_view(to->gltf, MM_GLTF_VERTICES);
    return remember(to, &key, sizeof key, accessor);
}

static uint32_t indices_for(mesh_writer *to, uint32_t part) {
    const shared_key key = key_in_mesh(to, INDICES, part);
    const uint32_t known = recall(to, &key);
    const mm_mesh_part *own = &to->mesh->parts.items[part];
    const size_t count = 3 * mm_part_triangle_count(to->mesh, own);
    uint32_t *indices = known == MM_NO_INDEX ? mm_gltf_keep(to->gltf, count, 4) : NULL;
    if (!indices) {
        return known;
    }
    for (size_t i = 0; i < count; i += 3) {
        mm_part_triangle(to->mesh, own, i / 3, &indices[i]);
    }
    mm_gltf_append(to->gltf, (mm_gltf_span){indices, 4 * count, true});
    const uint32_t accessor = mm_gltf_add_accessor(to->gltf, (mm_gltf_accessor){.count = count});
    mm_gltf_end_view(to->gltf, MM_GLTF_INDICES);
    return remember(to, &key, sizeof key, accessor);
}

/* ---- Meshes ---- */

/* three.js numbers the uses of a mesh "box" as box_1 and so on, and would then animate one of those
 * in place of a node called "box 1". So the name ends in a word of its own. */
static void put_mesh_name(const mesh_writer *to, cJSON *mesh) {
    static const char *const names[MM_PROGRAM_MESH] = {
        [MM_UNIT_BOX] = "box",     [MM_UNIT_SPHERE] = "sphere", [MM_UNIT_CYLINDER] = "cylinder",
        [MM_UNIT_CONE] = "cone",   [MM_UNIT_PLANE] = "plane",   [MM_UNIT_SPRITE] = "sprite",
        [MM_UNIT_ROD_CAP] = "cap", [MM_UNIT_ROD_TUBE] = "tube", [MM_UNIT_COIN] = "coin"};
    const mm_mesh_kind kind = to->appearance->mesh.kind;
    mm_buffer name = {0};
    mm_buffer_printf(&name, "%s mesh", kind == MM_PROGRAM_MESH ? to->mesh->name : names[kind]);
    to->gltf->failed |= name.failed;
    mm_gltf_put_text(to->gltf, mesh, "name", mm_buffer_text(&name));
    mm_buffer_free(&name);
}

static uint32_t add_mesh(mesh_writer *to) {
    mm_gltf *gltf = to->gltf;
    const bool has_colors = mm_mesh_has_colors(to->mesh);
    cJSON *mesh = cJSON_CreateObject();
    put_mesh_name(to, mesh);
    cJSON *primitives = mm_gltf_put(gltf, mesh, "primitives", cJSON_CreateArray());
    for (size_t i = 0; i < to->primitives.count; i++) {
        const primitive *own = &to->primitives.items[i];
        cJSON *object = mm_gltf_put(gltf, primitives, NULL, cJSON_CreateObject());
        cJSON *attributes = mm_gltf_put(gltf, object, "attributes", cJSON_CreateObject());
        mm_gltf_put_whole(gltf, attributes, "POSITION", attribute_for(to, POSITIONS, NULL));
        mm_gltf_put_whole(gltf, attributes, "NORMAL", attribute_for(to, NORMALS, NULL));
        if (has_colors) {
            mm_gltf_put_whole(gltf, attributes, "COLOR_0", attribute_for(to, COLORS, NULL));
        }
        if (own->uvs != MM_NO_INDEX) {
            mm_gltf_put_whole(gltf, attributes, "TEXCOORD_0", own->uvs);
        }
        mm_gltf_put_whole(gltf, object, "indices", indices_for(to, own->part));
        mm_gltf_put_whole(gltf, object, "material", own->material);
    }
    return mm_gltf_add(gltf, MM_GLTF_MESHES, mesh);
}

static void find_primitives(mesh_writer *to) {
    to->primitives.count = 0;
    for (uint32_t part = 0; part < to->mesh->parts.count; part++) {
        if (mm_part_triangle_count(to->mesh, &to->mesh->parts.items[part]) > 0) {
            const mm_surface surface = mm_appearance_surface(to->exporter, to->appearance, part);
            primitive found = {part, material_for(to, part, &surface), MM_NO_INDEX};
            if (surface.texture != MM_NO_INDEX) {
                found.uvs = attribute_for(to, UVS, &surface);
            }
            to->gltf->failed |= !mm_array_push(&to->primitives, found);
        }
    }
}

static uint32_t mesh_for(mesh_writer *to, const mm_appearance *appearance) {
    to->appearance = appearance;
    to->mesh = mm_geometry_mesh(to->exporter->geometry, appearance->mesh, MM_DETAIL_FULL);
    if (!to->mesh) {
        to->gltf->failed = true;
        return MM_NO_INDEX;
    }
    find_primitives(to);
    if (to->primitives.count == 0) {
        return MM_NO_INDEX;
    }
    mm_buffer *key = &to->mesh_key;
    const shared_key start = key_in_mesh(to, MESH, 0);
    mm_buffer_clear(key);
    mm_buffer_append(key, &start, sizeof start);
    mm_buffer_append(key, to->primitives.items, to->primitives.count * sizeof(primitive));
    if (key->failed) {
        to->gltf->failed = true;
        return MM_NO_INDEX;
    }
    const uint32_t known = mm_names_find(&to->shared, key->bytes, key->size);
    return known != MM_NO_INDEX ? known : remember(to, key->bytes, key->size, add_mesh(to));
}

void mm_gltf_add_meshes(mm_gltf *gltf, mm_baked_animation *baked, const mm_exporter *exporter) {
    mesh_writer to = {.gltf = gltf, .exporter = exporter};
    for (size_t i = 0; i < baked->nodes.count && !gltf->failed; i++) {
        const mm_variants *variants = &baked->nodes.items[i].variants;
        for (uint32_t j = 0; j < variants->variant_count; j++) {
            variants->items[j].gltf_mesh = mesh_for(&to, &variants->items[j].appearance);
        }
    }
    mm_names_free(&to.shared);
    mm_buffer_free(&to.mesh_key);
    free(to.primitives.items);
}

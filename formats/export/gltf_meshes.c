/* Appearances as glTF's meshes. Whatever is the same is shared. */
#include "formats/export/gltf_parts.h"

#include <math.h>
#include <string.h>

/* What decides something of one mesh. It has no padding, and so can be compared as bytes. */
typedef struct shared_key {
    uint32_t kind;
    uint32_t numbers[3];
    float values[8];
} shared_key;

/* A part of a mesh, with its material and the accessors that depend on that, or MM_NO_INDEX. */
typedef struct primitive {
    uint32_t part;
    uint32_t material;
    uint32_t uvs;
    uint32_t second_uvs;
    uint32_t tangents;
} primitive;

typedef struct mesh_writer {
    mm_gltf *gltf;
    mm_exporter *exporter;
    MM_ARRAY(primitive) primitives;
    mm_buffer mesh_key;
    const mm_appearance *appearance; /* the one being added, with its mesh and its draw */
    mm_export_mesh mesh;
    uint32_t pc;
} mesh_writer;

static bool is_posed(const mm_appearance *appearance) {
    return appearance->deformation && appearance->deformation->model;
}

/* A model in a pose has other vertices than at rest, and each block has its own. */
static shared_key key_in_mesh(const mesh_writer *to, mm_shared_kind kind, uint32_t part) {
    const mm_appearance *appearance = to->appearance;
    const uint32_t number =
        appearance->moving ? appearance->deformation->number : appearance->mesh.number;
    return (shared_key){
        .kind = kind, .numbers = {2 * appearance->mesh.kind + is_posed(appearance), number, part}};
}

/* As the renderer has it: a model shows its backs, unless it is see-through and closed. */
static bool shows_backs(mesh_writer *to, uint32_t part, const mm_surface *surface) {
    const mm_mesh_kind kind = to->appearance->mesh.kind;
    if (kind != MM_PROGRAM_MESH && kind != MM_FRAME_MESH) {
        return kind == MM_UNIT_PLANE || kind == MM_UNIT_SPRITE;
    }
    if (surface->single_sided || !surface->see_through) {
        return !surface->single_sided;
    }
    const shared_key key = key_in_mesh(to, MM_SHARED_CLOSED, part);
    const uint32_t known = mm_gltf_recall(to->gltf, &key, sizeof key);
    return !(known != MM_NO_INDEX
                 ? known
                 : mm_gltf_remember(to->gltf, &key, sizeof key,
                                    mm_mesh_part_is_closed(to->mesh.source, part, NULL)));
}

/* ---- Vertices and indices ---- */

/* A loaded .mmb's directions need not be of length 1. */
static void write_direction(const float *parts, float *out) {
    mm_vector direction = mm_vector_of(parts);
    const bool is_sound = mm_vector_normalise(&direction);
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = (float)(is_sound ? mm_vector_part(direction, axis) : axis == 1);
    }
}

/* glTF counts v from the top. */
static void read_attribute(const mesh_writer *to, mm_shared_kind kind, const mm_surface *surface,
                           size_t index, float *out) {
    const mm_vertex *vertex = &to->mesh.vertices[index];
    const mm_mesh *mesh = to->mesh.source;
    const mm_rig_vertex *rig = is_posed(to->appearance) ? mm_mesh_rig_vertices(mesh) : NULL;
    if (kind == MM_SHARED_POSITIONS) {
        memcpy(out, rig ? rig[index].position : vertex->position, sizeof vertex->position);
    } else if (kind == MM_SHARED_NORMALS) {
        write_direction(rig ? rig[index].normal : vertex->normal, out);
    } else if (kind == MM_SHARED_TANGENTS) {
        write_direction(&mm_mesh_tangents(mesh)[4 * index], out);
        out[3] = mm_mesh_tangents(mesh)[4 * index + 3] < 0 ? -1 : 1;
    } else if (kind == MM_SHARED_SECOND_UVS) {
        out[0] = mm_mesh_second_uvs(mesh)[2 * index];
        out[1] = 1 - mm_mesh_second_uvs(mesh)[2 * index + 1];
    } else if (kind == MM_SHARED_COLORS) {
        for (int i = 0; i < 4; i++) {
            const double value = vertex->color[i] / (double)UINT8_MAX;
            out[i] = i < 3 ? mm_linear_from_srgb(value) : (float)value;
        }
    } else {
        mm_surface_uv(surface, vertex, out);
        out[1] = 1 - out[1];
    }
}

/* `surface` is needed only for texture coordinates. */
static uint32_t attribute_for(mesh_writer *to, mm_shared_kind kind, const mm_surface *surface) {
    static const size_t widths[] = {
        [MM_SHARED_POSITIONS] = 3, [MM_SHARED_NORMALS] = 3,    [MM_SHARED_COLORS] = 4,
        [MM_SHARED_UVS] = 2,       [MM_SHARED_SECOND_UVS] = 2, [MM_SHARED_TANGENTS] = 4};
    shared_key key = key_in_mesh(to, kind, kind == MM_SHARED_UVS && surface->projected);
    if (kind == MM_SHARED_UVS && surface->projected) {
        memcpy(key.values, surface->projection, sizeof surface->projection);
    } else if (kind == MM_SHARED_UVS) {
        key.values[0] = surface->repeat;
    }
    const uint32_t known = mm_gltf_recall(to->gltf, &key, sizeof key);
    const size_t count = to->mesh.vertex_count;
    const size_t width = widths[kind];
    float *values = known == MM_NO_INDEX ? mm_gltf_keep(to->gltf, count, 4 * width) : NULL;
    if (!values) {
        return known;
    }
    for (size_t i = 0; i < count; i++) {
        read_attribute(to, kind, surface, i, &values[i * width]);
    }
    const uint32_t accessor =
        mm_gltf_add_attribute(to->gltf, values, count, width, kind == MM_SHARED_POSITIONS);
    return mm_gltf_remember(to->gltf, &key, sizeof key, accessor);
}

static size_t index_count(const mesh_writer *to, uint32_t part) {
    size_t first = 0;
    size_t count = 0;
    mm_mesh_part_indices(to->mesh.source, part, &first, &count);
    return mm_mesh_is_terrain(to->mesh.source)
               ? 3 * mm_mesh_part_triangle_count(to->mesh.source, part)
               : count;
}

static const uint32_t *first_index(const mm_mesh *mesh, uint32_t part) {
    size_t first = 0;
    size_t count = 0;
    mm_mesh_part_indices(mesh, part, &first, &count);
    return mm_mesh_indices(mesh, &count) + first;
}

static uint32_t indices_for(mesh_writer *to, uint32_t part) {
    const shared_key key = key_in_mesh(to, MM_SHARED_INDICES, part);
    const uint32_t known = mm_gltf_recall(to->gltf, &key, sizeof key);
    const mm_mesh *mesh = to->mesh.source;
    const size_t count = index_count(to, part);
    uint32_t *indices = known == MM_NO_INDEX ? mm_gltf_keep(to->gltf, count, 4) : NULL;
    if (!indices) {
        return known;
    }
    if (mm_mesh_is_terrain(mesh)) {
        for (size_t i = 0; i < count; i += 3) {
            mm_mesh_part_triangle(mesh, part, i / 3, &indices[i]);
        }
    } else {
        memcpy(indices, first_index(mesh, part), 4 * count);
    }
    mm_gltf_append(to->gltf, (mm_gltf_span){indices, 4 * count, true});
    const uint32_t accessor = mm_gltf_add_accessor(to->gltf, (mm_gltf_accessor){.count = count});
    mm_gltf_end_view(to->gltf, MM_GLTF_INDICES);
    return mm_gltf_remember(to->gltf, &key, sizeof key, accessor);
}

/* ---- Meshes ---- */

/* three.js numbers the uses of a mesh "box" as box_1 and so on, and would then animate one of those
 * in place of a node called "box 1". So the name ends in a word of its own. */
static void put_mesh_name(const mesh_writer *to, cJSON *mesh) {
    static const char *const names[] = {
        [MM_UNIT_BOX] = "box",     [MM_UNIT_SPHERE] = "sphere", [MM_UNIT_CYLINDER] = "cylinder",
        [MM_UNIT_CONE] = "cone",   [MM_UNIT_PLANE] = "plane",   [MM_UNIT_SPRITE] = "sprite",
        [MM_UNIT_ROD_CAP] = "cap", [MM_UNIT_ROD_TUBE] = "tube", [MM_UNIT_COIN] = "coin"};
    const mm_mesh_kind kind = to->appearance->mesh.kind;
    mm_buffer name = {0};
    const char *own = kind == MM_FRAME_MESH ? mm_program_op(to->exporter->program, to->pc)
                                            : mm_mesh_name(to->mesh.source);
    mm_buffer_printf(&name, "%s mesh", kind < MM_COUNT_OF(names) ? names[kind] : own);
    to->gltf->failed |= name.failed;
    mm_gltf_put_text(to->gltf, mesh, "name", mm_buffer_text(&name));
    mm_buffer_free(&name);
}

static void put_attribute(mm_gltf *gltf, cJSON *attributes, const char *name, uint32_t accessor) {
    if (accessor != MM_NO_INDEX) {
        mm_gltf_put_whole(gltf, attributes, name, accessor);
    }
}

static uint32_t add_mesh(mesh_writer *to) {
    mm_gltf *gltf = to->gltf;
    const bool has_colors = mm_mesh_has_colors(&to->mesh);
    cJSON *mesh = cJSON_CreateObject();
    const mm_deformation *deformation = to->appearance->deformation;
    put_mesh_name(to, mesh);
    if (deformation) {
        mm_gltf_put_target_names(gltf, mesh, deformation);
    }
    cJSON *primitives = mm_gltf_put(gltf, mesh, "primitives", cJSON_CreateArray());
    for (size_t i = 0; i < to->primitives.count; i++) {
        const primitive *own = &to->primitives.items[i];
        cJSON *object = mm_gltf_put(gltf, primitives, NULL, cJSON_CreateObject());
        cJSON *attributes = mm_gltf_put(gltf, object, "attributes", cJSON_CreateObject());
        mm_gltf_put_whole(gltf, attributes, "POSITION",
                          attribute_for(to, MM_SHARED_POSITIONS, NULL));
        mm_gltf_put_whole(gltf, attributes, "NORMAL", attribute_for(to, MM_SHARED_NORMALS, NULL));
        if (has_colors) {
            mm_gltf_put_whole(gltf, attributes, "COLOR_0",
                              attribute_for(to, MM_SHARED_COLORS, NULL));
        }
        put_attribute(gltf, attributes, "TEXCOORD_0", own->uvs);
        put_attribute(gltf, attributes, "TEXCOORD_1", own->second_uvs);
        put_attribute(gltf, attributes, "TANGENT", own->tangents);
        if (deformation) {
            mm_gltf_put_deformation(gltf, object, attributes, deformation);
        }
        const mm_primitive mode = to->appearance->surfaces[own->part].primitive;
        if (mode != MM_TRIANGLES) {
            mm_gltf_put_whole(gltf, object, "mode", mode == MM_LINES);
        }
        mm_gltf_put_whole(gltf, object, "indices", indices_for(to, own->part));
        mm_gltf_put_whole(gltf, object, "material", own->material);
    }
    return mm_gltf_add(gltf, MM_GLTF_MESHES, mesh);
}

static bool reads_second_uvs(const mm_surface *surface) {
    bool reads = false;
    for (mm_map_kind kind = 0; kind < MM_MAP_COUNT; kind++) {
        reads |= mm_surface_has_map(surface, kind) && surface->material->maps[kind].second_uv;
    }
    return reads;
}

/* A part comes from one primitive of a file, so all of its vertices have tangents or none has. */
static bool has_tangents(const mm_mesh *mesh, uint32_t part) {
    const float *tangents = mm_mesh_tangents(mesh);
    return tangents && tangents[4 * (size_t)*first_index(mesh, part) + 3] != 0;
}

static primitive primitive_of(mesh_writer *to, uint32_t part) {
    const mm_surface surface = to->appearance->surfaces[part];
    const mm_gltf_material material = {&surface, shows_backs(to, part, &surface), to->pc};
    primitive found = {part, mm_gltf_add_material(to->gltf, to->exporter, material), MM_NO_INDEX,
                       MM_NO_INDEX, MM_NO_INDEX};
    if (mm_surface_has_uvs(&surface)) {
        found.uvs = attribute_for(to, MM_SHARED_UVS, &surface);
    }
    if (reads_second_uvs(&surface)) {
        found.second_uvs = attribute_for(to, MM_SHARED_SECOND_UVS, NULL);
    }
    if (mm_surface_has_map(&surface, MM_MAP_NORMAL) && !to->appearance->deformation &&
        has_tangents(to->mesh.source, part)) {
        found.tangents = attribute_for(to, MM_SHARED_TANGENTS, NULL);
    }
    return found;
}

static void find_primitives(mesh_writer *to) {
    to->primitives.count = 0;
    for (uint32_t part = 0; part < to->appearance->part_count; part++) {
        if (index_count(to, part) > 0) {
            const primitive found = primitive_of(to, part);
            to->gltf->failed |= !mm_array_push(&to->primitives, found);
        }
    }
}

static uint32_t mesh_for(mesh_writer *to, const mm_appearance *appearance) {
    to->appearance = appearance;
    const mm_mesh *moving = appearance->moving;
    if (moving) {
        to->mesh = (mm_export_mesh){moving, mm_mesh_vertices(moving), mm_mesh_vertex_count(moving)};
    } else if (!mm_exporter_mesh(to->exporter, appearance->mesh, &to->mesh)) {
        to->gltf->failed = true;
        return MM_NO_INDEX;
    }
    find_primitives(to);
    if (to->primitives.count == 0) {
        return MM_NO_INDEX;
    }
    mm_buffer *key = &to->mesh_key;
    const shared_key start = key_in_mesh(to, MM_SHARED_MESH, 0);
    mm_buffer_clear(key);
    mm_buffer_append(key, &start, sizeof start);
    mm_buffer_append(key, to->primitives.items, to->primitives.count * sizeof(primitive));
    if (key->failed) {
        to->gltf->failed = true;
        return MM_NO_INDEX;
    }
    const uint32_t known = mm_gltf_recall(to->gltf, key->bytes, key->size);
    return known != MM_NO_INDEX ? known
                                : mm_gltf_remember(to->gltf, key->bytes, key->size, add_mesh(to));
}

void mm_gltf_add_meshes(mm_gltf *gltf, mm_baked_animation *baked, mm_exporter *exporter) {
    mesh_writer to = {.gltf = gltf, .exporter = exporter};
    for (size_t i = 0; i < baked->nodes.count && !gltf->failed; i++) {
        const mm_variants *variants = &baked->nodes.items[i].variants;
        to.pc = baked->nodes.items[i].pc;
        mm_gltf_step(gltf, exporter, i, baked->nodes.count);
        for (uint32_t j = 0; j < variants->variant_count; j++) {
            variants->items[j].gltf_mesh = mesh_for(&to, &variants->items[j].appearance);
        }
    }
    mm_buffer_free(&to.mesh_key);
    free(to.primitives.items);
}

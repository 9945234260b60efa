#include "formats/import/models/model.h"

#include "formats/import/models/rig.h"
#include "vm/base/number.h"

#include <float.h>
#include <math.h>

enum {
    MOST_OMISSIONS_NAMED = 12,
    FACES_BETWEEN_PROGRESS = 1 << 14
};

/* ---- For the readers ---- */

void *mm_model_room(mm_model *model, uint64_t count, size_t item_size) {
    const uint64_t most = model->asset.importer->budget->limits->most[MM_LIMIT_ASSETS];
    if (count > (most - model->decoded_bytes) / item_size) {
        mm_asset_pass_limit(&model->asset, MM_LIMIT_ASSETS);
        return NULL;
    }
    model->decoded_bytes += count * item_size;
    void *room =
        count <= SIZE_MAX ? mm_arena_zeroed(&model->arena, (size_t)count, item_size) : NULL;
    if (!room) {
        mm_asset_no_memory(&model->asset);
    }
    return room;
}

const char *mm_model_copy_text(mm_model *model, mm_span text) {
    const char *copy = mm_arena_copy(&model->arena, text.at, text.size);
    if (!copy) {
        mm_asset_no_memory(&model->asset);
    }
    return copy;
}

bool mm_model_omit(mm_model *model, const char *format, ...) {
    mm_buffer what = {0};
    va_list arguments;
    va_start(arguments, format);
    mm_buffer_vprintf(&what, format, arguments);
    va_end(arguments);
    bool noted = !what.failed;
    if (noted && mm_names_find(&model->omissions, what.bytes, what.size) == MM_NO_INDEX) {
        if (model->omissions.count < MOST_OMISSIONS_NAMED) {
            mm_buffer_printf(&model->omission_list, "%s%s", model->omissions.count > 0 ? "; " : "",
                             what.bytes);
        }
        const char *key = mm_arena_copy(&model->arena, what.bytes, what.size);
        noted = key && mm_names_put(&model->omissions, key, what.size, 0) &&
                !model->omission_list.failed;
    }
    mm_buffer_free(&what);
    return noted || mm_asset_no_memory(&model->asset);
}

bool mm_model_builder_failed(const mm_model *model) {
    return mm_asset_fail(&model->asset, "%s", model->builder.fault.text);
}

bool mm_model_go_on(mm_model *model) {
    return ++model->face_count % FACES_BETWEEN_PROGRESS != 0 ||
           mm_progress_step(&model->asset.importer->progress, 0, 0);
}

bool mm_model_face(mm_model *model, mm_model_material *material, mm_primitive primitive,
                   bool has_normals) {
    mm_mesh_part part = material->part;
    part.primitive = primitive;
    if (primitive != MM_TRIANGLES && !has_normals &&
        !mm_model_unlit_material(model, material, &part.material)) {
        return false;
    }
    return (mm_builder_face(&model->builder, &part) || mm_model_builder_failed(model)) &&
           mm_model_go_on(model);
}

static bool fits_float(double number) {
    return fabs(number) <= FLT_MAX;
}

static double texture_coordinate(const float row[3], const double uv[2]) {
    const double value = row[0] * uv[0] + row[1] * uv[1] + row[2];
    return fits_float(value) ? value : 0;
}

bool mm_model_make_corner(const mm_model *model, const mm_model_material *material,
                          const mm_model_vertex *vertex, mm_corner *corner) {
    const mm_vector position = vertex->position;
    if (!fits_float(position.x) || !fits_float(position.y) || !fits_float(position.z)) {
        return mm_asset_fail(&model->asset, "a vertex's position is not a finite number");
    }
    mm_vector normal = vertex->normal;
    if (!mm_vector_normalise(&normal)) {
        normal = (mm_vector){0, 0, 0};
    }
    *corner = (mm_corner){mm_vertex_make(position, normal,
                                         texture_coordinate(material->uv_transform[0], vertex->uv),
                                         texture_coordinate(material->uv_transform[1], vertex->uv)),
                          vertex->second_uv, vertex->tangent, 0};
    memcpy(corner->vertex.color, vertex->color, sizeof vertex->color);
    if (material->is_opaque) {
        corner->vertex.color[3] = UINT8_MAX;
    }
    if (material->second_set == material->first_set) {
        corner->second_uv = (mm_uv){{(float)vertex->uv[0], (float)vertex->uv[1]}};
    }
    for (size_t i = 0; i < 2; i++) {
        corner->second_uv.at[i] = isfinite(corner->second_uv.at[i]) ? corner->second_uv.at[i] : 0;
    }
    return true;
}

bool mm_model_corner(mm_model *model, const mm_model_material *material,
                     const mm_model_vertex *vertex) {
    mm_corner corner;
    return mm_model_make_corner(model, material, vertex, &corner) &&
           (mm_builder_corner(&model->builder, &corner) || mm_model_builder_failed(model));
}

/* ---- From a file to a mesh ---- */

static bool read_collada(mm_model *model) {
    return mm_read_with_assimp(model, ".dae", "COLLADA");
}

static bool read_fbx(mm_model *model) {
    return mm_read_with_assimp(model, ".fbx", "FBX");
}

static const struct {
    const char *ending;
    bool (*read)(mm_model *model);
} readers[] = {{".obj", mm_read_obj}, {".gltf", mm_read_gltf}, {".glb", mm_read_gltf},
               {".stl", mm_read_stl}, {".ply", mm_read_ply},   {".dae", read_collada},
               {".fbx", read_fbx}};

bool mm_model_read(mm_model *model, mm_asset asset) {
    model->asset = asset;
    model->builder.budget = asset.importer->budget;
    model->builder.smoothing = MM_SMOOTH_BY_ANGLE;
    if (!mm_asset_read(&asset, &model->bytes) || !mm_model_add_material(model)) {
        return false;
    }
    if (model->wants_only_motion && mm_span_ends_with(mm_span_of_text(asset.path), ".bvh")) {
        return mm_read_capture(model);
    }
    for (size_t i = 0; i < MM_COUNT_OF(readers); i++) {
        if (mm_span_ends_with(mm_span_of_text(asset.path), readers[i].ending)) {
            return readers[i].read(model);
        }
    }
    return mm_asset_fail(
        &asset, model->wants_only_motion
                    ? "a clip must come from a .bvh, .gltf, .glb, .dae or .fbx file"
                    : "a mesh must be a .obj, .gltf, .glb, .stl or .ply file, or a .dae or .fbx");
}

void mm_model_free(mm_model *model) {
    mm_buffer_free(&model->bytes);
    mm_arena_free(&model->arena);
    free(model->pictures.items);
    free(model->materials.items);
    free(model->placed.items);
    mm_builder_free(&model->builder);
    mm_names_free(&model->pictures_by_path);
    mm_names_free(&model->masked_textures);
    mm_names_free(&model->omissions);
    mm_buffer_free(&model->omission_list);
    *model = (mm_model){0};
}

static void warn_of_omissions(const mm_model *model) {
    const mm_asset *asset = &model->asset;
    const size_t count = model->omissions.count;
    if (count > MOST_OMISSIONS_NAMED) {
        mm_asset_warn(asset, "'%s' is drawn without %s; and %zu more things", asset->path,
                      model->omission_list.bytes, count - MOST_OMISSIONS_NAMED);
    } else if (count > 0) {
        mm_asset_warn(asset, "'%s' is drawn without %s", asset->path, model->omission_list.bytes);
    }
}

/* Surveys and maps put models millions of units out, where floats lie half a unit apart. */
static void warn_if_far(const mm_model *model, const mm_mesh *mesh) {
    float reach = 0;
    float size = 0;
    for (int axis = 0; axis < 3; axis++) {
        reach = fmaxf(reach, fmaxf(fabsf(mesh->low[axis]), fabsf(mesh->high[axis])));
        size = fmaxf(size, mesh->high[axis] - mesh->low[axis]);
    }
    const double spacing = reach - nextafterf(reach, 0);
    if (reach >= 1000 && spacing > size / 2000) {
        mm_asset_warn(&model->asset,
                      "'%s' lies %s from its origin, where positions are rounded to the nearest "
                      "%s, and so it loses its shape; move it to the origin in a modeller",
                      model->asset.path, mm_number_short(reach).text,
                      mm_number_short(spacing).text);
    }
}

static bool finish(mm_model *model, mm_mesh *mesh) {
    mm_buffer_free(&model->bytes);
    if (!mm_builder_finish(&model->builder, mesh)) {
        return mm_model_builder_failed(model);
    }
    if (mesh->parts.count == 0) {
        mm_mesh_free(mesh);
        return mm_asset_fail(&model->asset, "it has no faces");
    }
    if (model->scene.node_count > 0 && !(mesh->rig = mm_model_make_rig(model, mesh))) {
        mm_mesh_free(mesh);
        return false;
    }
    free(mesh->sources.items);
    memset(&mesh->sources, 0, sizeof mesh->sources);
    warn_of_omissions(model);
    warn_if_far(model, mesh);
    return true;
}

bool mm_import_mesh(const mm_importer *importer, const char *path, mm_location where,
                    mm_mesh *mesh) {
    *mesh = (mm_mesh){0};
    mm_model model = {0};
    const bool done =
        mm_model_read(&model, (mm_asset){.importer = importer, .path = path, .where = where}) &&
        finish(&model, mesh);
    mm_model_free(&model);
    return done;
}

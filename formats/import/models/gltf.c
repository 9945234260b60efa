/* glTF and GLB files: the container, the version and the extensions. */
#include "formats/import/models/gltf.h"

#include "formats/import/image.h"

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

#ifdef MM_WITH_DRACO
#define READS_DRACO true
#else
#define READS_DRACO false
#endif

#ifdef MM_WITH_MESHOPT
#define READS_MESHOPT true
#else
#define READS_MESHOPT false
#endif

bool mm_gltf_has(const mm_gltf_reader *gltf, const char *what, uint32_t index, size_t count) {
    return index < count || mm_asset_fail(&gltf->model->asset,
                                          "the file is damaged: it uses %s %d, and has only %zu",
                                          what, (int)(int32_t)index, count);
}

uint32_t mm_gltf_find_attribute(mm_gltf_attributes list, const char *name) {
    for (size_t i = 0; i < list.count; i++) {
        if (strcmp(list.items[i].name, name) == 0) {
            return list.items[i].index;
        }
    }
    return MM_GLTF_NONE;
}

/* ---- Extensions ---- */

/* By the way that extensions are named, these leave the shapes as they are. */
static bool is_only_about_looks(const char *extension) {
    static const char *const topics[] = {"_materials_", "_texture_",   "_lights_",
                                         "_technique",  "_animation_", "_xmp"};
    for (size_t i = 0; i < MM_COUNT_OF(topics); i++) {
        if (strstr(extension, topics[i])) {
            return true;
        }
    }
    return false;
}

static bool check_extension(mm_model *model, const char *name, bool is_required) {
    /* Compressed data that is not required has a plain copy, and nothing is lost. */
    const struct {
        const char *name;
        bool is_read;
        const char *library;
    } known[] = {{"KHR_mesh_quantization", true, NULL},
                 {"EXT_mesh_gpu_instancing", true, NULL},
                 {"KHR_texture_transform", true, NULL},
                 {"KHR_materials_unlit", true, NULL},
                 {"KHR_materials_emissive_strength", true, NULL},
                 {"KHR_draco_mesh_compression", READS_DRACO || !is_required, "Draco"},
                 {"EXT_meshopt_compression", READS_MESHOPT || !is_required, "meshoptimizer"},
                 {"EXT_texture_webp", mm_reads_webp || !is_required, "libwebp"}};
    size_t i = 0;
    while (i < MM_COUNT_OF(known) && strcmp(known[i].name, name) != 0) {
        i++;
    }
    const int shown = mm_span_shown_size(mm_span_of_text(name));
    if (i < MM_COUNT_OF(known)) {
        return known[i].is_read ||
               (is_only_about_looks(name)
                    ? mm_model_omit(model, "%s, since this build of Motion Machine has no %s", name,
                                    known[i].library)
                    : mm_asset_fail(&model->asset,
                                    "it needs %s, and this build of Motion Machine has no %s; "
                                    "save the model without compression",
                                    name, known[i].library));
    }
    if (is_required && !is_only_about_looks(name)) {
        return mm_asset_fail(&model->asset,
                             "it needs the extension %.*s, which Motion Machine does not read",
                             shown, name);
    }
    return mm_model_omit(model, "%.*s", shown, name);
}

static bool check_extensions(mm_model *model, mm_gltf_texts names, bool are_required) {
    for (size_t i = 0; i < names.count; i++) {
        if (!check_extension(model, names.items[i], are_required)) {
            return false;
        }
    }
    return true;
}

/* ---- The file ---- */

static uint64_t take_u32(mm_span *rest) {
    return mm_span_whole(mm_span_take(rest, 4), MM_LITTLE_ENDIAN);
}

/* A GLB has a chunk of JSON, and then usually one of bytes. */
static bool split_glb(const mm_model *model, mm_span *json, mm_span *binary) {
    mm_span rest = mm_span_of(&model->bytes);
    mm_span_take(&rest, 8);
    const uint64_t size = take_u32(&rest);
    if (size > model->bytes.size || size < GLB_HEADER_SIZE + CHUNK_HEADER_SIZE) {
        return mm_asset_fail(&model->asset, "the file is cut short");
    }
    rest.size = (size_t)size - GLB_HEADER_SIZE;
    while (rest.size >= CHUNK_HEADER_SIZE && !binary->at) {
        const uint64_t length = take_u32(&rest);
        const mm_span type = mm_span_take(&rest, 4);
        if (length > rest.size) {
            return mm_asset_fail(&model->asset, "the file is cut short: a chunk runs past its end");
        }
        const mm_span chunk = mm_span_take(&rest, (size_t)length);
        mm_span_take(&rest, (size_t)(-length % 4));
        if (!json->at) {
            *json = chunk;
        } else if (memcmp(type.at, "BIN", 4) == 0) {
            *binary = chunk;
        }
    }
    return true;
}

static bool read_document(mm_gltf_reader *gltf) {
    mm_model *model = gltf->model;
    const mm_gltf_document *document = gltf->document;
    if (document->version[0] > '2') {
        return mm_asset_fail(&model->asset, "it is of a later version of glTF than 2");
    }
    if (document->fault) {
        return mm_asset_fail(&model->asset, "%s", document->fault);
    }
    const bool read =
        check_extensions(model, document->extensions_required, true) &&
        check_extensions(model, document->extensions_used, false) &&
        (gltf->files = mm_model_room(model, document->buffers.count, sizeof(mm_buffer))) != NULL &&
        (gltf->views = mm_model_room(model, document->views.count, sizeof(mm_span))) != NULL &&
        (gltf->attributes =
             mm_model_room(model, document->accessors.count, sizeof(mm_attribute))) != NULL &&
        mm_gltf_read_materials(gltf) && mm_gltf_read_scene(gltf) && mm_model_add_scene(model);
    for (size_t i = 0; gltf->files && i < document->buffers.count; i++) {
        mm_buffer_free(&gltf->files[i]);
    }
    return read;
}

bool mm_read_gltf(mm_model *model) {
    mm_gltf_reader gltf = {.model = model};
    mm_span json = {0};
    const bool is_glb = strncmp(mm_buffer_text(&model->bytes), "glTF", 4) == 0;
    if (is_glb && model->bytes.size > 4 && model->bytes.bytes[4] == 1) {
        return mm_read_with_assimp(model, ".glb", "glTF 1");
    }
    if (is_glb ? !split_glb(model, &json, &gltf.binary)
               : !mm_asset_decode_text(&model->asset, "a glTF file", &model->bytes)) {
        return false;
    }
    json = mm_span_trim(is_glb ? json : mm_span_of(&model->bytes));
    if (json.size == 0 || *json.at != '{') {
        return mm_asset_fail(&model->asset, "it is not a glTF file");
    }
    mm_gltf_document *document = mm_gltf_parse(json.at, json.size);
    gltf.document = document;
    const bool read = !document                     ? mm_asset_no_memory(&model->asset)
                      : document->version[0] == '1' ? mm_read_with_assimp(model, ".gltf", "glTF 1")
                                                    : read_document(&gltf);
    mm_gltf_document_free(document);
    return read;
}

/* assimp never touches the disk. It sees the tidied bytes under a fixed name, and a glTF's buffers
 * as we find them. */
#include "formats/import/model.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <string.h>

static const struct {
    const char *alias; /* assimp chooses its reader by the ending */
    bool (*prepare)(mm_model *model);
} formats[] = {
    [MM_MODEL_OBJ] = {"model.obj", mm_prepare_obj},
    [MM_MODEL_GLTF] = {"model.gltf", mm_prepare_gltf},
    [MM_MODEL_GLB] = {"model.glb", mm_prepare_gltf},
    [MM_MODEL_STL] = {"model.stl", mm_prepare_stl},
    [MM_MODEL_PLY] = {"model.ply", mm_prepare_ply},
};

typedef struct open_file {
    struct aiFile hooks;
    mm_buffer owned; /* empty for the model itself */
    mm_span bytes;
    size_t position;
    struct open_file *earlier;
} open_file;

typedef struct file_system {
    mm_model *model;
    open_file *latest; /* assimp does not close a file that it finds too short */
    bool failed;       /* and the cause is reported */
} file_system;

static size_t read_file(struct aiFile *hooks, char *into, size_t size, size_t count) {
    open_file *file = (open_file *)hooks;
    const size_t left = size > 0 ? (file->bytes.size - file->position) / size : 0;
    const size_t taken = count < left ? count : left;
    if (taken > 0) {
        memcpy(into, file->bytes.at + file->position, taken * size);
        file->position += taken * size;
    }
    return taken;
}

static size_t tell_position(struct aiFile *hooks) {
    return ((open_file *)hooks)->position;
}

static size_t tell_size(struct aiFile *hooks) {
    return ((open_file *)hooks)->bytes.size;
}

static enum aiReturn seek(struct aiFile *hooks, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)hooks;
    const size_t from = origin == aiOrigin_SET   ? 0
                        : origin == aiOrigin_CUR ? file->position
                                                 : file->bytes.size;
    if (from + offset > file->bytes.size) { /* a step back wraps round */
        return aiReturn_FAILURE;
    }
    file->position = from + offset;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *hooks, struct aiFile *file) {
    (void)hooks;
    mm_buffer_free(&((open_file *)file)->owned);
}

static bool read_buffer(mm_model *model, const char *uri, mm_buffer *bytes) {
    const mm_asset buffer = {model->asset.importer, mm_find_uri(model, uri), model->asset.where};
    return buffer.path && mm_asset_read(&buffer, bytes);
}

static struct aiFile *open_named(struct aiFileIO *hooks, const char *name, const char *mode) {
    (void)mode;
    file_system *files = (file_system *)hooks->UserData;
    mm_model *model = files->model;
    const bool is_model = strcmp(name, formats[model->format].alias) == 0;
    if (files->failed || (!is_model && !mm_model_is_gltf(model))) {
        return NULL;
    }
    open_file *file = mm_arena_zeroed(&model->arena, 1, sizeof *file);
    if (!file) {
        mm_asset_no_memory(&model->asset);
        files->failed = true;
        return NULL;
    }
    file->earlier = files->latest;
    files->latest = file;
    if (!is_model && !read_buffer(model, name, &file->owned)) {
        files->failed = true;
        return NULL;
    }
    file->hooks = (struct aiFile){.ReadProc = read_file,
                                  .TellProc = tell_position,
                                  .FileSizeProc = tell_size,
                                  .SeekProc = seek};
    file->bytes = mm_span_of(is_model ? &model->bytes : &file->owned);
    return &file->hooks;
}

static bool parse(mm_model *model, mm_mesh *mesh) {
    file_system files = {.model = model};
    struct aiFileIO hooks = {open_named, close_file, (char *)&files};
    const char *alias = formats[model->format].alias;
    const struct aiScene *scene = aiImportFileEx(alias, 0, &hooks);
    for (open_file *file = files.latest; file; file = file->earlier) {
        mm_buffer_free(&file->owned);
    }
    mm_buffer_free(&model->bytes);
    if (!scene && !files.failed) {
        const char *cause = aiGetErrorString();
        return *cause == '\0' || strstr(cause, alias)
                   ? mm_asset_fail(&model->asset, "the file is damaged or cut short")
                   : mm_asset_fail(&model->asset, "the file is damaged or cut short (%s)", cause);
    }
    const bool done = !files.failed && mm_scene_to_mesh(model, scene, mesh);
    aiReleaseImport(scene);
    return done;
}

static bool prepare(mm_model *model) {
    const mm_span path = {model->asset.path, strlen(model->asset.path)};
    for (size_t format = 0; format < MM_COUNT_OF(formats); format++) {
        if (mm_span_ends_with(path, strchr(formats[format].alias, '.'))) {
            model->format = (mm_model_format)format;
            return formats[format].prepare(model);
        }
    }
    return mm_asset_fail(&model->asset, "a mesh must be a .obj, .gltf, .glb, .stl or .ply file");
}

bool mm_import_mesh(const mm_importer *importer, const char *path, mm_location where,
                    mm_mesh *mesh) {
    *mesh = (mm_mesh){0};
    mm_model model = {.asset = {importer, path, where}};
    const bool done =
        mm_asset_read(&model.asset, &model.bytes) && prepare(&model) && parse(&model, mesh);
    mm_buffer_free(&model.bytes);
    mm_arena_free(&model.arena);
    free(model.library.items);
    mm_names_free(&model.library_names);
    mm_names_free(&model.pictures);
    return done;
}

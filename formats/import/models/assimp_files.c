/* Running assimp, which never touches the disk: it sees the model's bytes under a fixed name, and
 * the buffers of a glTF 1 as the importer's host has them. */
#include "formats/import/models/gltf.h"

#ifdef MM_WITH_ASSIMP

#include "formats/import/models/assimp_scene.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdio.h>

typedef struct open_file {
    struct aiFile hooks;
    mm_buffer owned; /* empty for the model itself */
    mm_span bytes;
    size_t position;
    struct open_file *earlier;
} open_file;

typedef struct file_system {
    mm_model *model;
    char alias[16];    /* assimp chooses its reader by the ending */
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
    mm_asset buffer = model->asset;
    buffer.path = mm_gltf_find_uri(model, uri);
    return buffer.path && mm_asset_read(&buffer, bytes);
}

static struct aiFile *open_named(struct aiFileIO *hooks, const char *name, const char *mode) {
    (void)mode;
    file_system *files = (file_system *)hooks->UserData;
    mm_model *model = files->model;
    const bool is_model = strcmp(name, files->alias) == 0;
    if (files->failed || (!is_model && !strstr(files->alias, ".gl"))) {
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

bool mm_read_with_assimp(mm_model *model, const char *ending, const char *what) {
    file_system files = {.model = model};
    snprintf(files.alias, sizeof files.alias, "model%s", ending);
    struct aiFileIO hooks = {open_named, close_file, (char *)&files};
    const struct aiScene *scene = aiImportFileEx(
        files.alias,
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType, &hooks);
    for (open_file *file = files.latest; file; file = file->earlier) {
        mm_buffer_free(&file->owned);
    }
    if (!scene && !files.failed) {
        const char *cause = aiGetErrorString();
        return *cause == '\0' || strstr(cause, files.alias)
                   ? mm_asset_fail(&model->asset, "it is not %s, or is damaged or cut short", what)
                   : mm_asset_fail(&model->asset, "it is not %s, or is damaged or cut short (%.*s)",
                                   what, mm_span_shown_size(mm_span_of_text(cause)), cause);
    }
    const bool done = !files.failed && mm_assimp_read_materials(model, scene) &&
                      mm_assimp_read_scene(model, scene) && mm_model_add_scene(model);
    aiReleaseImport(scene);
    return done;
}

#else

bool mm_read_with_assimp(mm_model *model, const char *ending, const char *what) {
    (void)ending;
    return mm_asset_fail(&model->asset,
                         "%s is read through assimp, which this build of Motion Machine lacks; "
                         "save the model as glTF 2",
                         what);
}

#endif

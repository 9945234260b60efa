#include "formats/import/asset.h"

#include "vm/base/text.h"

#include <errno.h>
#include <string.h>

bool mm_asset_fail(const mm_asset *asset, const char *format, ...) {
    mm_buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    mm_buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    if (asset->is_optional && !cause.failed) {
        mm_asset_warn(asset, "cannot load '%s': %s; the model is drawn without it", asset->path,
                      mm_buffer_text(&cause));
    } else {
        mm_report_at(asset->importer->report, MM_SEVERITY_ERROR, asset->where,
                     "cannot load '%s': %s", asset->path,
                     cause.failed ? "out of memory" : mm_buffer_text(&cause));
    }
    mm_buffer_free(&cause);
    return false;
}

void mm_asset_warn(const mm_asset *asset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mm_report_vat(asset->importer->report, MM_SEVERITY_WARNING, asset->where, format, arguments);
    va_end(arguments);
}

bool mm_asset_pass_limit(const mm_asset *asset, mm_limit limit) {
    return mm_asset_fail(asset, "%s",
                         mm_limit_message(asset->importer->budget->limits, limit).text);
}

bool mm_asset_no_memory(const mm_asset *asset) {
    return mm_report_no_memory(asset->importer->report);
}

static void announce(const mm_importer *importer, const char *path) {
    if (importer->observer) {
        importer->observer(path, importer->user);
    }
}

bool mm_asset_read(const mm_asset *asset, mm_buffer *bytes) {
    const mm_importer *importer = asset->importer;
    announce(importer, asset->path);
    const mm_limits *limits = importer->budget->limits;
    const int cause =
        mm_files_read(importer->files, asset->path, limits->most[MM_LIMIT_ASSETS], bytes);
    if (cause != 0 && cause != ENOMEM && asset->is_optional) {
        return mm_asset_fail(asset, "%s", strerror(cause));
    }
    return cause == 0 || mm_report_unread(importer->report, asset->where, asset->path, cause,
                                          limits, MM_LIMIT_ASSETS);
}

bool mm_asset_decode_text(const mm_asset *asset, const char *what, mm_buffer *bytes) {
    mm_buffer text = {0};
    const bool decoded = mm_text_decode(mm_buffer_text(bytes), bytes->size, NULL, &text, NULL);
    mm_buffer_free(bytes);
    *bytes = text;
    if (text.failed) {
        return mm_asset_no_memory(asset);
    }
    return decoded || mm_asset_fail(asset, "it is not %s, or is damaged", what);
}

static const char *resolve(const mm_asset *asset, const char *written, mm_arena *arena) {
    char *path = written ? mm_files_resolve(asset->importer->files, asset->path, written) : NULL;
    const char *kept = path ? mm_arena_copy(arena, path, strlen(path)) : NULL;
    free(path);
    if (!kept) {
        mm_asset_no_memory(asset);
    }
    return kept;
}

const char *mm_asset_find(const mm_asset *asset, mm_span written, mm_arena *arena) {
    if (written.size > 2 && written.at[0] == '"' && written.at[written.size - 1] == '"') {
        written = (mm_span){written.at + 1, written.size - 2};
    }
    const char *name = mm_arena_copy(arena, written.at, written.size);
    const char *path = resolve(asset, name, arena);
    if (!path || mm_files_exist(asset->importer->files, path)) {
        return path;
    }
    const char *beside = resolve(asset, mm_path_base_name(name), arena);
    return !beside || mm_files_exist(asset->importer->files, beside) ? beside : path;
}

bool mm_asset_lacks(const mm_asset *asset, const char *path) {
    if (mm_files_exist(asset->importer->files, path)) {
        return false;
    }
    announce(asset->importer, path);
    mm_asset_warn(asset, "cannot find '%s', which '%s' needs; it is drawn without that file", path,
                  asset->path);
    return true;
}
